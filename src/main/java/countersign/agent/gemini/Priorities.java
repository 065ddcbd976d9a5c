package countersign.agent.gemini;

import countersign.advice.Proposals;
import countersign.agent.rules.CommandRules;
import countersign.agent.rules.Overlap;
import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleMeaning;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** In Gemini CLI the highest priority wins, and here the strictest rule. So a refusal must leave out what outranks it. */
final class Priorities {
    private static final String WORD_END = "(?: |$)";

    private Priorities() {}

    static List<OwnRule> applied(List<OwnRule> rules) {
        List<OwnRule> milder = rules.stream()
                .filter(rule ->
                        rule.side() != Side.DENY && rule.meaning().caution().isEmpty())
                .toList();
        return rules.stream()
                .map(rule ->
                        rule.side() == Side.ALLOW || rule.entries().isEmpty() ? rule : rule.with(beneath(rule, milder)))
                .toList();
    }

    private static RuleMeaning beneath(OwnRule refusal, List<OwnRule> milder) {
        List<OwnRule> above = milder.stream()
                .filter(rule -> rule.priority() > refusal.priority() && rule.side() != refusal.side())
                .filter(rule -> Overlap.between(rule.entries(), refusal.entries()))
                .toList();
        if (above.isEmpty()) {
            return refusal.meaning();
        }
        List<Entry> left = new ArrayList<>();
        for (Entry entry : refusal.entries()) {
            List<Entry> exceptions = above.stream()
                    .flatMap(rule -> rule.entries().stream())
                    .filter(other -> Overlap.between(entry, other))
                    .toList();
            if (exceptions.stream()
                    .anyMatch(other -> Entries.subsumes(other, entry) || Proposals.isWholeShell(other))) {
                continue;
            }
            Entry rest = exceptions.isEmpty() ? entry : without(entry, exceptions);
            if (rest == null) {
                return above.stream().anyMatch(rule -> rule.side() == Side.ALLOW)
                        ? refusal.meaning()
                                .skipped("An allow of higher priority cuts into it, and no entry can leave that out.")
                        : refusal.meaning();
            }
            left.add(rest);
        }
        return left.isEmpty()
                ? refusal.meaning().skipped("A rule of higher priority decides all of its calls.")
                : new RuleMeaning(
                                left,
                                "",
                                refusal.meaning().note(),
                                refusal.meaning().caution())
                        .noting("It leaves out what rules of higher priority decide.");
    }

    /** Null if no entry can say it. */
    private static @Nullable Entry without(Entry entry, List<Entry> exceptions) {
        boolean command = Overlap.isCommand(entry);
        String whole = regexp(entry);
        List<String> parts = new ArrayList<>();
        for (Entry exception : exceptions) {
            String part = regexp(exception);
            if (part == null
                    || !(Objects.equals(entry.server(), exception.server())
                            || Entry.ANY_SERVER.equals(exception.server()))) {
                return null;
            }
            parts.add(part);
        }
        if (whole == null) {
            return null;
        }
        // The words come first, so that the entry is still known to be about that program.
        String head = entry.matcher() == Match.PREFIX ? CommandRules.escaped(entry.pattern()) : "";
        String start =
                parts.stream().allMatch(part -> part.startsWith(head + " ") && !part.contains("|" + head)) ? head : "";
        String others =
                parts.stream().map(part -> part.substring(start.length())).collect(Collectors.joining("|"));
        try {
            return new Entry(
                    command ? Entry.Type.SHELL : entry.type(),
                    Match.REGEXP,
                    "^" + start + "(?!" + others + ")" + whole.substring(start.length()),
                    Map.of(),
                    entry.server(),
                    null,
                    null);
        } catch (BadInput tooLong) {
            return null;
        }
    }

    /** What matches the entry's commands or names from their start. */
    private static @Nullable String regexp(Entry entry) {
        return Proposals.isWholeShell(entry)
                ? ""
                : switch (entry.matcher()) {
                    case PREFIX -> CommandRules.escaped(entry.pattern()) + WORD_END;
                    case EXACT, GLOB -> CommandRules.escaped(entry.pattern()).replace("\\*", ".*") + "$";
                    case REGEXP -> entry.pattern().substring(1);
                    default -> null;
                };
    }
}
