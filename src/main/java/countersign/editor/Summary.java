package countersign.editor;

import static java.util.Objects.requireNonNull;

import countersign.advice.Reach;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a conversation may do unasked, in sentences.
 *
 * @param headline all that is ordinary, from every place together
 * @param dangers also from every place, so that none is hidden in a section that is folded
 * @param sections the conversation's own first, even if it is empty; then each other place that has rules
 * @param notes what is in the lists but not in force, and why
 */
public record Summary(String headline, List<Statement> dangers, List<Section> sections, List<String> notes) {
    public record Section(Origin origin, int allows, int others, List<Statement> statements) {}

    /** Touches the disk. */
    public static Summary of(Snapshot snapshot) {
        if (!snapshot.isFlagged()) {
            return new Summary(
                    "Reading " + Words.count(snapshot.items().size(), "rule") + "…", List.of(), List.of(), List.of());
        }
        List<Item> inForce = snapshot.items().stream()
                .filter(item -> item.member() instanceof Grant)
                .toList();
        Map<Origin, List<Item>> places =
                new LinkedHashMap<>(Map.of(snapshot.context().main(), new ArrayList<>()));
        inForce.forEach(item ->
                places.computeIfAbsent(item.origin(), _ -> new ArrayList<>()).add(item));
        List<Section> sections = new ArrayList<>();
        places.forEach((origin, items) -> {
            int allows = (int)
                    items.stream().filter(item -> item.side() == Side.ALLOW).count();
            sections.add(new Section(origin, allows, items.size() - allows, Statement.about(snapshot, items)));
        });
        List<Item> working = inForce.stream()
                .filter(item -> item.side() == Side.ALLOW && !Statement.isIdle(item))
                .toList();
        return new Summary(headline(snapshot, working), dangers(snapshot, working), sections, notes(snapshot));
    }

    private static String headline(Snapshot snapshot, List<Item> working) {
        if (snapshot.doubt() != null) {
            return "For now, no grant allows it anything.";
        }
        if (working.isEmpty()) {
            return "No grant lets it do anything unasked.";
        }
        Set<EffectKind> effects = EnumSet.noneOf(EffectKind.class);
        Map<Entry.Type, Set<Entry>> named = new EnumMap<>(Entry.Type.class);
        for (Item item : working) {
            Entry entry = requireNonNull(item.grant()).entry();
            if (snapshot.reach(item).orElseThrow().anything()) {
                return "Without asking, it may do practically anything.";
            }
            if (entry.type() == Entry.Type.EFFECT || entry.matcher() == Entry.Match.SUBTREE) {
                effects.add(snapshot.reach(item).orElseThrow().main());
            } else {
                named.computeIfAbsent(
                                entry.type() == Entry.Type.MCP_TOOL ? Entry.Type.TOOL : entry.type(),
                                _ -> new HashSet<>())
                        .add(entry);
            }
        }
        List<String> parts =
                new ArrayList<>(effects.stream().map(EntryText::may).toList());
        named.forEach((type, entries) -> parts.add(
                switch (type) {
                    case SHELL -> "run " + Words.count(entries.size(), "named command");
                    case CALL -> "repeat " + Words.count(entries.size(), "exact call");
                    case PATH -> "work in " + Words.count(entries.size(), "other folder");
                    default -> "use " + Words.count(entries.size(), "tool");
                }));
        String last = parts.removeLast();
        return "Without asking, it may " + (parts.isEmpty() ? "" : String.join(", ", parts) + " and ") + last + ".";
    }

    /** A grant with several dangers stands under each. */
    private static List<Statement> dangers(Snapshot snapshot, List<Item> working) {
        Map<EffectKind, List<Item>> found = new EnumMap<>(EffectKind.class);
        for (Item item : working) {
            Reach reach = snapshot.reach(item).orElseThrow();
            (reach.anything() ? List.of(EffectKind.RUN) : reach.dangers())
                    .forEach(danger -> found.computeIfAbsent(danger, _ -> new ArrayList<>())
                            .add(item));
        }
        return found.entrySet().stream()
                .map(danger -> new Statement(
                        Statement.Tone.DANGER,
                        danger.getKey(),
                        "It may " + EntryText.may(danger.getKey()),
                        Statement.byUse(danger.getValue()),
                        true))
                .toList();
    }

    private static List<String> notes(Snapshot snapshot) {
        long waiting = snapshot.items().stream()
                .filter(item -> item.member() instanceof Member.Unaccepted)
                .count();
        return Stream.of(
                        Stream.ofNullable(snapshot.doubt()),
                        snapshot.problems().stream(),
                        Stream.of("The project's list has " + Words.count(waiting, "allow rule")
                                        + " from outside, not in force until you accept.")
                                .filter(_ -> waiting > 0))
                .flatMap(notes -> notes)
                .distinct()
                .toList();
    }
}
