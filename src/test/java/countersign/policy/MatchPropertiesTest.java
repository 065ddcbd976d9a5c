package countersign.policy;

import static countersign.policy.Samples.*;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MatchPropertiesTest {
    @Provide
    Arbitrary<String> plain() {
        return Arbitraries.of("a", "b", "ab", "-c")
                .list()
                .ofMinSize(0)
                .ofMaxSize(3)
                .map(rest -> ("a " + String.join(" ", rest)).strip());
    }

    @Provide
    Arbitrary<String> wild() {
        return Arbitraries.of(
                        "a", "b", " ", " ", " ", "'", "\"", "\\", "\n", ";", "|", "$", "(", ")", "*", "~", "#", ">",
                        "=", "{", ",", "}", "é", "\r", "`", "sh ", "cd ", "-")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<Entry> entries() {
        Arbitrary<String> glob = Arbitraries.strings()
                .withChars("ab *")
                .ofMinLength(1)
                .ofMaxLength(5)
                .filter(text -> text.equals(text.strip()) && !text.contains("  "));
        Arbitrary<String> regexp = Arbitraries.of("^a b", "^a b?$", "^a a|b$", "^a (b|ab)", "b -c", "^a[ |]ab*");
        return Arbitraries.oneOf(
                plain().map(Samples::exact),
                plain().map(Samples::prefix),
                glob.map(Samples::glob),
                regexp.map(Samples::regexp));
    }

    @Provide
    Arbitrary<List<Rule>> rules() {
        return Combinators.combine(Arbitraries.of(Side.ALLOW, Side.ALLOW, Side.DENY, Side.ESCALATE), entries())
                .as((side, entry) -> new Rule(Origin.CONFIG, side, entry, null))
                .list()
                .ofMaxSize(6);
    }

    @Property(seed = "1", tries = 500)
    void orderAndLayersNeverMatter(
            @ForAll("rules") List<Rule> rules,
            @ForAll("plain") String start,
            @ForAll("wild") String rest,
            @ForAll Random random) {
        List<RuleSet> layers = new ArrayList<>(
                rules.stream().map(rule -> RuleSet.of(List.of(rule))).toList());
        Collections.shuffle(layers, random);
        Subject subject = shell(start + " " + rest);
        assertThat(POLICY.decide(subject, layers).kind()).isEqualTo(decide(subject, rules.toArray(Rule[]::new)));
    }

    @Property(seed = "2", tries = 1000)
    void theIndexAgreesWithAScan(@ForAll("rules") List<Rule> rules, @ForAll("plain") String command) {
        Verdict.Kind expected = Stream.of(Side.DENY, Side.ESCALATE, Side.ALLOW)
                .filter(side -> rules.stream().anyMatch(rule -> rule.side() == side && matches(rule.entry(), command)))
                .map(side -> Verdict.Kind.valueOf(side.name()))
                .findFirst()
                .orElse(Verdict.Kind.ASK);
        // The program is not known, so its arguments may be a command, and their order may not matter.
        List<String> words = List.of(command.split(" "));
        boolean mayBeHeld = expected != Verdict.Kind.DENY
                && rules.stream()
                        .filter(rule -> rule.side() != Side.ALLOW)
                        .map(Rule::entry)
                        .anyMatch(entry ->
                                words.containsAll(List.of(entry.pattern().split(" ")))
                                        || IntStream.range(1, words.size())
                                                .anyMatch(from -> matches(
                                                        entry, String.join(" ", words.subList(from, words.size())))));
        assertThat(decide(shell(command), rules.toArray(Rule[]::new)))
                .isIn(expected, mayBeHeld ? Verdict.Kind.ESCALATE : expected);
    }

    @Property(seed = "3", tries = 2000)
    void exactCoversItsOwnCallAndNoOther(@ForAll("wild") String command, @ForAll("wild") String extra) {
        Subject subject = shell(command);
        Entry entry = Proposals.exact(subject);
        assertThat(decide(subject, allow(entry))).isEqualTo(Verdict.Kind.ALLOW);
        assertThat(decide(subject, deny(entry))).isEqualTo(Verdict.Kind.DENY);
        assertThat(decide(shell("z " + extra + command), allow(entry))).isEqualTo(Verdict.Kind.ASK);
        assertThat(decide(shell(command + "z"), allow(entry))).isEqualTo(Verdict.Kind.ASK);
        assertThat(Entries.example(entry).map(call -> decide(at(PROJECT, call), allow(entry))))
                .contains(Verdict.Kind.ALLOW);
    }

    @Property(seed = "4", tries = 2000)
    void whatSubsumesAnEntryMatchesAllThatItDoes(
            @ForAll("entries") Entry wider, @ForAll("entries") Entry narrower, @ForAll("plain") String command) {
        if (Entries.subsumes(wider, narrower) && matches(narrower, command)) {
            assertThat(decide(shell(command), allow(wider))).isEqualTo(Verdict.Kind.ALLOW);
        }
    }

    private static boolean matches(Entry entry, String command) {
        String pattern = entry.pattern();
        if (entry.matcher() == Match.REGEXP) {
            return Pattern.compile(pattern).matcher(command).find();
        }
        return command.matches(pattern.replace("*", ".*") + (entry.matcher() == Match.PREFIX ? "( .*)?" : ""));
    }
}
