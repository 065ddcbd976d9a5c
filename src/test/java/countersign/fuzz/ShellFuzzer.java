package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.policy.Verdict.Kind;
import countersign.shell.Word;
import java.util.List;
import java.util.regex.Pattern;

/** The input is a command, and after an arrow a pattern to try on it. */
public final class ShellFuzzer {
    private static final List<Entry> WHOLE_TOOL = List.of(Entry.of(Entry.Type.TOOL, Match.EXACT, "Bash"));
    private static final List<Entry> GRANTED = List.of(prefix("echo"), prefix("git"));
    private static final List<Entry> REFUSED = List.of(prefix("git push -f"));

    /** A second, much simpler reader: what bash takes as it stands, and what it then still acts on. */
    private static final Pattern INERT = Pattern.compile(
            "(?s)\\\\.|'[^']*+'|\"(?:[^\"\\\\$`]++|\\\\.|\\$(?![\\w{(\\[@*#?$!-]))*+\"|(?<![^ \t\n;&|])#[^\n]*+");

    private static final Pattern ACTIVE = Pattern.compile("[`()*?'\"]|\\$[\\w{\\[]|<<|[<>][ \t]*+[a-z]");

    private ShellFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String[] input = new String(data, UTF_8).split("→", 2);
        String command = input[0];
        Subject subject = shell(command);
        Promises.ofCall(subject);
        assertThat(Promises.shown(subject)).isEqualTo(command);

        if (Promises.decide(subject, GRANTED, List.of()) == Kind.ALLOW) {
            assertThat(subject.script().commands()).allSatisfy(each -> {
                assertThat(each.words()).allMatch(Word::isLiteral);
                assertThat(each.words().getFirst().value()).isIn("echo", "git", "cd");
            });
            if (!command.contains("\\\n") && !command.matches("(?s).*\\\\[ \t;&|]#.*")) {
                assertThat(INERT.matcher(command).replaceAll("_")).doesNotContainPattern(ACTIVE);
            }
        } else {
            assertThat(Promises.decide(subject, GRANTED, REFUSED)).isNotEqualTo(Kind.ALLOW);
        }
        if (Promises.decide(subject, WHOLE_TOOL, REFUSED) == Kind.DENY) {
            Subject wrapped = shell("sudo sh -c -- " + Word.literal(command).key());
            assertThat(Promises.decide(wrapped, WHOLE_TOOL, REFUSED)).isNotEqualTo(Kind.ALLOW);
        }
        if (input.length == 2 && !input[1].isBlank()) {
            for (Match matcher : List.of(Match.EXACT, Match.PREFIX, Match.GLOB)) {
                Promises.ofEntry(Entry.of(Entry.Type.SHELL, matcher, input[1]), subject);
            }
        }
    }

    private static Subject shell(String command) {
        return Promises.subject("Bash", "command", command);
    }

    private static Entry prefix(String words) {
        return Entry.of(Entry.Type.SHELL, Match.PREFIX, words);
    }
}
