package countersign.advice;

import static java.util.Objects.requireNonNull;

import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.policy.Examination;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.policy.WiderRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the allow grants of one place could be fewer. It only ever drops allow grants and proposes entries without a danger,
 * so the refusals hold as before.
 *
 * @param unused grants that have allowed nothing for a long time
 * @param redundant grants that a rule which stays covers already
 * @param needs for each grant that could be replaced, the new entries that cover it together
 */
public record Tidy(List<Grant> unused, List<Grant> redundant, Map<Grant, Set<Entry>> needs) {
    /** What to store and what to drop. {@code replacing} gives each new entry the grants that it helps to replace. */
    public record Plan(Map<Entry, List<Grant>> replacing, List<Grant> dropped) {}

    /**
     * Touches the disk.
     *
     * @param rules all that apply at {@code place}, its own among them
     */
    public static Tidy of(Origin place, List<Rule> rules, Predicate<Rule> isUnused, Reaches reaches) {
        Predicate<Rule> isOwn = rule -> rule.origin() == place && rule.side() == Side.ALLOW;
        List<Rule> unused = rules.stream().filter(isOwn.and(isUnused)).toList();
        Set<Entry> gone = unused.stream().map(Rule::entry).collect(Collectors.toCollection(HashSet::new));
        Predicate<Rule> stays = rule -> !(isOwn.test(rule) && gone.contains(rule.entry()));
        // Only a rule that lasts at least as long can stand in for another.
        List<Rule> lasting = rules.stream()
                .filter(rule -> rule.side() != Side.ALLOW || rule.origin().compareTo(place) <= 0)
                .toList();

        List<Rule> redundant = new ArrayList<>();
        var wider = new WiderRules(lasting);
        for (Rule rule : lasting.stream().filter(isOwn.and(stays)).toList()) {
            if (wider.of(rule.entry()).stream()
                    .anyMatch(other -> other.side() == Side.ALLOW && !other.equals(rule) && stays.test(other))) {
                redundant.add(rule);
                gone.add(rule.entry());
            }
        }

        Predicate<Rule> isReplaceable = isOwn.and(stays)
                .and(rule -> isOrdinary(requireNonNull(rule.grant()), reaches)
                        && example(rule.entry()).isPresent());
        List<RuleSet> fixed = List.of(RuleSet.of(
                lasting.stream().filter(stays.and(isReplaceable.negate())).toList()));
        Map<Grant, Set<Entry>> needs = new LinkedHashMap<>();
        for (Rule rule : lasting.stream().filter(isReplaceable).toList()) {
            Examination call = reaches.examine(example(rule.entry()).orElseThrow());
            if (call.decide(fixed).kind() == Verdict.Kind.ALLOW) {
                // One call that is covered says nothing of the others that a prefix covers, unless by its effects.
                if (rule.entry().matcher() == Match.EXACT
                        || call.decide(fixed).rules().stream()
                                .allMatch(other -> other.entry().type() == Entry.Type.EFFECT)) {
                    redundant.add(rule);
                }
                continue;
            }
            List<Entry> cover = Similar.of(call, fixed).entries();
            if (!cover.isEmpty()
                    && !cover.contains(rule.entry())
                    && cover.stream().allMatch(entry -> isSafe(entry, reaches))) {
                needs.put(requireNonNull(rule.grant()), new LinkedHashSet<>(cover));
            }
        }
        Set<Entry> held = rules.stream().filter(isOwn).map(Rule::entry).collect(Collectors.toSet());
        // An entry that is there and going, as an unused one is, is not brought back as if it were new.
        needs.values().removeIf(cover -> cover.stream().anyMatch(held::contains));
        return new Tidy(grants(unused), grants(redundant), needs);
    }

    /** Without the entries that the person has declined, or any that would not stand for at least two grants. */
    public Plan plan(Set<Entry> declined, boolean dropUnused) {
        Map<Grant, Set<Entry>> left = new LinkedHashMap<>(needs);
        left.values().removeIf(cover -> cover.stream().anyMatch(declined::contains));
        Map<Entry, List<Grant>> replacing = new LinkedHashMap<>();
        do {
            replacing.clear();
            left.forEach((grant, cover) -> cover.forEach(entry ->
                    replacing.computeIfAbsent(entry, _ -> new ArrayList<>()).add(grant)));
        } while (left.values()
                .removeIf(cover -> cover.stream()
                        .anyMatch(entry -> requireNonNull(replacing.get(entry)).size() < 2)));
        if (replacing.size() >= left.size()) {
            replacing.clear();
            left.clear();
        }
        return new Plan(
                replacing,
                Stream.of(left.keySet(), redundant, dropUnused ? unused : List.<Grant>of())
                        .flatMap(Collection::stream)
                        .toList());
    }

    private static Optional<ToolCall> example(Entry entry) {
        return entry.matcher() == Match.PREFIX
                ? Optional.of(ToolCall.ofCommand(entry.pattern()))
                : Entries.example(entry);
    }

    private static boolean isOrdinary(Grant grant, Reaches reaches) {
        Reach reach = reaches.of(grant);
        return !reach.anything() && reach.dangers().isEmpty();
    }

    /** Never a whole tool, whose work is not known, nor another folder. */
    static boolean isSafe(Entry entry, Reaches reaches) {
        return (entry.type() == Entry.Type.SHELL
                        || (entry.type() == Entry.Type.EFFECT
                                && (entry.path() == null || entry.effect() == EffectKind.READ)))
                && reaches.width(entry, null).isEmpty()
                && isOrdinary(Grant.of(entry, Scope.SESSION, Instant.EPOCH), reaches);
    }

    private static List<Grant> grants(List<Rule> rules) {
        return rules.stream().map(rule -> requireNonNull(rule.grant())).toList();
    }
}
