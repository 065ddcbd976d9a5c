package countersign.ui.grants;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import countersign.advice.Flag;
import countersign.advice.Reach;
import countersign.editor.Item;
import countersign.editor.Snapshot;
import countersign.effect.EffectKind;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.text.Json;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which lines the editor lists, in which order and under which headings. */
record Arrangement(String filter, Order order, Grouping grouping) {

    /** Dangers first. */
    private static final List<EffectKind> EFFECTS = Stream.of(EffectKind.values())
            .sorted(Comparator.comparing(kind -> !kind.isDanger()))
            .toList();

    enum Order {
        STORED("As stored"),
        NEWEST("Newest"),
        MOST_USED("Most used"),
        LEAST_USED("Least used"),
        TEXT("A to Z");

        final String label;

        Order(String label) {
            this.label = label;
        }
    }

    enum Grouping {
        PLACE("By place"),
        EFFECT("By effect"),
        FLAG("By flag");

        final String label;

        Grouping(String label) {
            this.label = label;
        }
    }

    /** {@code headings} has one for the first line of each group, by the line's key. */
    record Listing(Snapshot snapshot, Arrangement arrangement, List<Item> items, Map<Object, String> headings) {}

    private record Group(int rank, String heading) {}

    boolean filters() {
        return !filter.isBlank();
    }

    /** Touches the disk. */
    Listing list(Snapshot snapshot) {
        List<String> words = List.of(filter.strip().toLowerCase(Locale.ROOT).split("\\s+"));
        Map<Group, List<Item>> groups = new LinkedHashMap<>();
        snapshot.items().stream()
                .filter(item -> !filters() || words.stream().allMatch(searchText(item)::contains))
                .forEach(item -> groups.computeIfAbsent(group(snapshot, item), _ -> new ArrayList<>())
                        .add(item));
        List<Item> items = new ArrayList<>();
        Map<Object, String> headings = new HashMap<>();
        groups.keySet().stream().sorted(Comparator.comparingInt(Group::rank)).forEach(group -> {
            List<Item> lines = sorted(requireNonNull(groups.get(group)));
            headings.put(lines.getFirst().key(), group.heading());
            items.addAll(lines);
        });
        return new Listing(snapshot, this, items, headings);
    }

    /** Keeps the lines if nothing changed, so that the window's thread need not compare thousands. */
    Listing listAgain(Snapshot snapshot, Listing earlier) {
        return equals(earlier.arrangement())
                        && snapshot.items().equals(earlier.snapshot().items())
                ? new Listing(snapshot, this, earlier.items(), earlier.headings())
                : list(snapshot);
    }

    private static String searchText(Item item) {
        return (GrantLabel.verb(item.side()) + " "
                        + (item.grant() == null
                                ? Json.compact(item.member().json())
                                : EntryText.of(requireNonNull(item.grant())))
                        + " "
                        + item.flags().stream().map(flag -> flag.kind().label()).collect(joining(" ")))
                .toLowerCase(Locale.ROOT);
    }

    private Group group(Snapshot snapshot, Item item) {
        return switch (grouping) {
            case PLACE ->
                new Group(0, ItemText.heading(item.origin(), snapshot.context().main()));
            case FLAG ->
                item.flags().stream()
                        .map(Flag::kind)
                        .min(Comparator.naturalOrder())
                        .map(kind -> new Group(List.of(Flag.Kind.values()).indexOf(kind), Words.capital(kind.label())))
                        .orElse(new Group(Integer.MAX_VALUE, "Not flagged"));
            case EFFECT ->
                item.side() != Side.ALLOW
                        ? new Group(Integer.MAX_VALUE, item.side() == Side.DENY ? "Refused" : "Escalated")
                        : snapshot.reach(item)
                                .map(Arrangement::group)
                                .orElse(new Group(Integer.MAX_VALUE, "Unreadable"));
        };
    }

    private static Group group(Reach reach) {
        EffectKind main = reach.main();
        return reach.anything()
                ? new Group(Integer.MIN_VALUE, "Does practically anything")
                : new Group(EFFECTS.indexOf(main), Words.capital(EntryText.does(main)));
    }

    private List<Item> sorted(List<Item> lines) {
        return switch (order) {
            case STORED -> lines;
            case NEWEST ->
                by(
                        lines,
                        item -> Optional.ofNullable(item.grant())
                                .map(Grant::grantedAt)
                                .map(at -> -at.getEpochSecond() - at.getNano() / 1e9)
                                .orElse(0.0));
            case MOST_USED -> by(lines, item -> -item.uses());
            case LEAST_USED -> by(lines, Item::uses);
            case TEXT ->
                by(
                        lines,
                        item -> Optional.ofNullable(item.grant())
                                .map(EntryText::subject)
                                .orElse("")
                                .toLowerCase(Locale.ROOT));
        };
    }

    /** Works each key out once, and not for each comparison. */
    private static <K extends Comparable<K>> List<Item> by(List<Item> lines, Function<Item, K> key) {
        return lines.stream()
                .map(item -> Map.entry(key.apply(item), item))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }
}
