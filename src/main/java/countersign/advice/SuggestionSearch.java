package countersign.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.policy.RuleSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Picks, again and again, the entries that spare the most calls for each entry. What the calls' cards would offer as
 * Similar gives the candidates and their order; the policy itself gives every count.
 */
final class SuggestionSearch {
    private static final int MAX_SUGGESTIONS = 20;
    /** Bounds the work where candidate after candidate has to be turned down. */
    private static final int MAX_TRIES = 200;
    /** A grant for one call spares nothing that its card would not. */
    private static final int LEAST_CALLS = 2;
    /** A call that did ask the person counts for this many that an agent ran unasked. */
    private static final int PROMPT_WEIGHT = 5;

    private static final double WORTH_APART = 0.25;
    private static final int EXAMPLES = 3;

    private final List<CallGroup> refused;
    private final Set<CallGroup> left = new LinkedHashSet<>();
    private final Map<CallGroup, List<Entry>> needs = new LinkedHashMap<>();
    private final List<CallGroup> spared = new ArrayList<>();
    private final List<Suggestions.Withheld> withheld = new ArrayList<>();
    private final Set<Entry> chosen = new LinkedHashSet<>();
    private final Set<Set<Entry>> turnedDown = new HashSet<>();

    SuggestionSearch(Suggestible suggestible, List<CallGroup> open, List<CallGroup> refused) {
        this.refused = refused;
        Map<Entry, Set<Path>> projects = new HashMap<>();
        for (CallGroup call : open) {
            if (call.canBeSpared()) {
                List<Entry> entries = call.needs();
                left.add(call);
                needs.put(call, entries);
                entries.forEach(entry ->
                        projects.computeIfAbsent(entry, _ -> new HashSet<>()).add(call.project()));
            }
        }
        projects.entrySet().removeIf(each -> !suggestible.test(each.getKey(), each.getValue()));
        needs.values()
                .removeIf(entries -> entries.isEmpty() || !projects.keySet().containsAll(entries));
    }

    List<Suggestion> all() {
        List<Suggestion> found = new ArrayList<>();
        for (int tries = 0; tries < MAX_TRIES && found.size() < MAX_SUGGESTIONS; tries++) {
            Optional<Set<Entry>> best = best();
            if (best.isEmpty()) {
                break;
            }
            take(best.get()).ifPresentOrElse(found::add, () -> turnedDown.add(best.get()));
        }
        found.sort(Comparator.comparingDouble(each -> -weight(each.gain())));
        return found;
    }

    List<Suggestions.Withheld> withheld() {
        return withheld;
    }

    /** The calls that all the suggestions cover together. */
    List<CallGroup> spared() {
        return spared;
    }

    /** More entries never allow less, so what holds for these holds for any few of them. */
    Optional<CallGroup> refusedCallAllowedBy(Collection<Entry> entries) {
        RuleSet allowing = RuleSet.of(Origin.PROJECT, Side.ALLOW, entries);
        RuleSet refusing = RuleSet.of(Origin.PROJECT, Side.DENY, entries);
        return refused.stream()
                .filter(call -> call.isAllowedWith(allowing) || call.mayBeAbout(refusing))
                .findFirst();
    }

    private Optional<Set<Entry>> best() {
        Map<Set<Entry>, Tally> missing = new LinkedHashMap<>();
        needs.forEach((call, entries) -> {
            Set<Entry> rest = new LinkedHashSet<>(entries);
            rest.removeAll(chosen);
            if (!rest.isEmpty() && turnedDown.stream().noneMatch(rest::containsAll)) {
                missing.merge(rest, call.tally(), Tally::plus);
            }
        });
        Map<Set<Entry>, Double> worth = new LinkedHashMap<>();
        for (Set<Entry> candidate : missing.keySet()) {
            Tally gain = subsets(candidate).stream()
                    .map(subset -> missing.getOrDefault(subset, Tally.NONE))
                    .reduce(Tally.NONE, Tally::plus);
            if (gain.calls() >= LEAST_CALLS) {
                worth.put(candidate, weight(gain) / candidate.size());
            }
        }
        // Entries are tied together only where none of them is worth much by itself.
        return best(worth, _ -> true)
                .map(whole -> best(
                                worth,
                                part -> part.size() < whole.size()
                                        && whole.containsAll(part)
                                        && requireNonNull(worth.get(part))
                                                >= WORTH_APART * requireNonNull(worth.get(whole)))
                        .orElse(whole));
    }

    private static Optional<Set<Entry>> best(Map<Set<Entry>, Double> worth, Predicate<Set<Entry>> among) {
        return worth.entrySet().stream()
                .filter(each -> among.test(each.getKey()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private static double weight(Tally gain) {
        return gain.calls() + (PROMPT_WEIGHT - 1.0) * gain.prompts();
    }

    private Optional<Suggestion> take(Set<Entry> entries) {
        List<Entry> all = Stream.concat(chosen.stream(), entries.stream()).toList();
        Optional<CallGroup> objection = refusedCallAllowedBy(all);
        if (objection.isPresent()) {
            withheld.add(new Suggestions.Withheld(
                    List.copyOf(entries), objection.get().gist()));
            return Optional.empty();
        }
        RuleSet together = RuleSet.of(Origin.PROJECT, Side.ALLOW, all);
        List<CallGroup> gained =
                left.stream().filter(call -> call.isAllowedWith(together)).toList();
        Tally gain = Suggestions.sum(gained.stream());
        if (gain.calls() < LEAST_CALLS) {
            return Optional.empty();
        }
        chosen.addAll(entries);
        spared.addAll(gained);
        gained.forEach(left::remove);
        gained.forEach(needs::remove);
        RuleSet alone = RuleSet.of(Origin.PROJECT, Side.ALLOW, entries);
        return Optional.of(new Suggestion(
                List.copyOf(entries),
                gain,
                Suggestions.sum(gained.stream().filter(call -> call.isAllowedWith(alone)))
                        .calls(),
                examples(gained)));
    }

    private static List<String> examples(List<CallGroup> calls) {
        return calls.stream()
                .collect(groupingBy(
                        CallGroup::gist,
                        LinkedHashMap::new,
                        summingInt(call -> call.tally().calls())))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(EXAMPLES)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Similar has at most eight entries, and nearly always one or two. */
    private static List<Set<Entry>> subsets(Set<Entry> entries) {
        List<Set<Entry>> subsets = new ArrayList<>(List.of(Set.of()));
        for (Entry entry : entries) {
            for (Set<Entry> without : List.copyOf(subsets)) {
                Set<Entry> with = new HashSet<>(without);
                with.add(entry);
                subsets.add(with);
            }
        }
        return subsets;
    }
}
