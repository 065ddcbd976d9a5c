package countersign.editor;

import static java.util.Objects.requireNonNull;

import countersign.advice.Flag;
import countersign.advice.Reach;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One sentence of a {@link Summary}, about rules of one place that are alike.
 *
 * @param quotes whether the sentence ends with the rules themselves; otherwise it says all that its one rule does
 */
public record Statement(Tone tone, EffectKind effect, String text, List<Item> items, boolean quotes) {
    /** In the order in which they are told. */
    public enum Tone {
        DANGER,
        ALLOWED,
        REFUSED,
        ESCALATED,
        /** Grants that a refusal overrides, or that can never match. */
        IDLE
    }

    private enum Form {
        ANYTHING,
        EFFECT,
        EFFECT_AT,
        FOLDER,
        JOINED_FOLDER,
        COMMAND,
        CALL,
        TOOL,
        OTHER
    }

    private record Key(Tone tone, Form form, EffectKind effect) {}

    private static final Comparator<Key> ORDER =
            Comparator.comparing(Key::tone).thenComparing(Key::form).thenComparing(Key::effect);

    /** {@code items} are in force. Touches the disk. */
    static List<Statement> about(Snapshot snapshot, List<Item> items) {
        Map<Key, List<Item>> groups = new TreeMap<>(ORDER);
        items.forEach(item -> groups.computeIfAbsent(key(snapshot, item), _ -> new ArrayList<>())
                .add(item));
        return groups.entrySet().stream()
                .map(group -> of(group.getKey(), group.getValue()))
                .toList();
    }

    static boolean isIdle(Item item) {
        return item.flags().stream()
                .anyMatch(flag -> flag.kind() == Flag.Kind.SHADOWED || flag.kind() == Flag.Kind.BROKEN);
    }

    /** The most used first, since only the first few are shown. */
    static List<Item> byUse(List<Item> items) {
        return items.stream()
                .sorted(Comparator.comparingLong(Item::uses).reversed())
                .toList();
    }

    public long uses() {
        return items.stream().mapToLong(Item::uses).sum();
    }

    private static Key key(Snapshot snapshot, Item item) {
        if (item.side() != Side.ALLOW || isIdle(item)) {
            Tone tone = switch (item.side()) {
                case ALLOW -> Tone.IDLE;
                case DENY -> Tone.REFUSED;
                case ESCALATE -> Tone.ESCALATED;
            };
            return new Key(tone, Form.OTHER, EffectKind.RUN);
        }
        Reach reach = snapshot.reach(item).orElseThrow();
        if (reach.anything()) {
            return new Key(Tone.DANGER, Form.ANYTHING, EffectKind.RUN);
        }
        Entry entry = requireNonNull(item.grant()).entry();
        Form form = switch (entry.type()) {
            case EFFECT -> entry.path() == null && entry.host() == null ? Form.EFFECT : Form.EFFECT_AT;
            case PATH -> entry.matcher() == Entry.Match.PROJECT ? Form.JOINED_FOLDER : Form.FOLDER;
            case SHELL -> Form.COMMAND;
            case CALL -> Form.CALL;
            case TOOL, MCP_TOOL -> Form.TOOL;
        };
        return new Key(reach.main().isDanger() ? Tone.DANGER : Tone.ALLOWED, form, reach.main());
    }

    private static Statement of(Key key, List<Item> items) {
        int count = items.size();
        boolean unknown = key.effect() == EffectKind.RUN;
        String does = Words.capital(EntryText.does(key.effect()));
        String text = switch (key.form()) {
            case ANYTHING -> "Does practically anything, through";
            case EFFECT ->
                EntryText.meaning(requireNonNull(items.getFirst().grant()).entry(), Side.ALLOW);
            case EFFECT_AT -> does + (key.effect() == EffectKind.FETCH ? " from" : " at");
            case FOLDER -> "Edits files inside";
            case JOINED_FOLDER -> "Uses the project's grants also in";
            case COMMAND ->
                (unknown ? "Runs " : does + " with ") + Words.count(count, unknown ? "other command" : "command");
            case CALL -> (unknown ? "Repeats " : does + " with ") + Words.count(count, "exact call");
            case TOOL -> (unknown ? "Uses " : does + " with ") + Words.count(count, "tool") + ", whatever the input";
            case OTHER ->
                switch (key.tone()) {
                    case REFUSED -> "Is refused, whatever else is granted";
                    case ESCALATED -> "Has to ask, whatever else is granted";
                    default -> "Gains nothing by " + Words.count(count, "overridden or broken grant");
                };
        };
        return new Statement(key.tone(), key.effect(), text, byUse(items), key.form() != Form.EFFECT);
    }
}
