package countersign.ui.grants;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.advice.Proposals;
import countersign.advice.Replay;
import countersign.call.Hint;
import countersign.editor.Edit;
import countersign.editor.Item;
import countersign.editor.Previews;
import countersign.editor.Snapshot;
import countersign.effect.EffectKind;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.text.BadInput;
import countersign.text.Visible;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** An entry being written: checked at each key press, and tried on the recorded calls before it is saved. */
final class FormViewModel {
    final BooleanProperty open = new SimpleBooleanProperty();

    /** Null while a new entry is being added. */
    final ObjectProperty<@Nullable Item> editing = new SimpleObjectProperty<>();

    final ObjectProperty<Origin> place = new SimpleObjectProperty<>(Origin.CONVERSATION);
    final ObjectProperty<Side> side = new SimpleObjectProperty<>(Side.ALLOW);
    final ObjectProperty<Entry.Type> type = new SimpleObjectProperty<>(Entry.Type.SHELL);
    final ObjectProperty<Match> matcher = new SimpleObjectProperty<>(Match.EXACT);
    final StringProperty pattern = new SimpleStringProperty("");
    final StringProperty server = new SimpleStringProperty("");
    final StringProperty path = new SimpleStringProperty("");
    final ObjectProperty<EffectKind> effect = new SimpleObjectProperty<>(EffectKind.READ);
    final StringProperty host = new SimpleStringProperty("");
    final Map<Hint, ObjectProperty<Optional<Boolean>>> hints = new EnumMap<>(Hint.class);
    final ObjectProperty<Optional<Boolean>> rate = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty reason = new SimpleStringProperty("");
    final BooleanProperty confirmed = new SimpleBooleanProperty();

    final StringProperty meaning = new SimpleStringProperty("");
    final StringProperty error = new SimpleStringProperty("");
    final BooleanProperty runsAnything = new SimpleBooleanProperty();
    final BooleanProperty valid = new SimpleBooleanProperty();
    final ObjectProperty<Replay.@Nullable Preview> preview = new SimpleObjectProperty<>();

    private final Supplier<Previews> freshPreviews;
    private final GrantsViewModel grants;
    private final EditsViewModel edits;
    private final Loader<Optional<Replay.Preview>> loader;

    /** Made anew each time the form opens, so that it has the latest calls. */
    private Previews previews;

    FormViewModel(Supplier<Previews> freshPreviews, Tasks tasks, GrantsViewModel grants, EditsViewModel edits) {
        this.freshPreviews = freshPreviews;
        this.grants = grants;
        this.edits = edits;
        this.previews = freshPreviews.get();
        this.loader = new Loader<>(tasks, found -> preview.set(found.orElse(null)), error::set);
        Stream.of(Hint.values()).forEach(hint -> hints.put(hint, new SimpleObjectProperty<>(Optional.empty())));
        type.subscribe(() -> matcher.set(
                matchers().contains(matcher.get()) ? matcher.get() : matchers().getFirst()));
        Stream.<ObservableValue<?>>concat(
                        Stream.of(open, place, side, type, matcher, pattern, effect, path, server, host, rate, reason),
                        hints.values().stream())
                .forEach(field -> field.addListener((_, _, _) -> check()));
        grants.snapshot.subscribe(snapshot -> open.set(open.get() && snapshot != null));
    }

    void add() {
        Snapshot snapshot = grants.snapshot.get();
        if (snapshot != null) {
            begin(null, snapshot.context().main(), Side.ALLOW, Entry.of(Entry.Type.SHELL, Match.EXACT, ""));
        }
    }

    void edit(Item item) {
        begin(item, item.origin(), item.side(), requireNonNull(item.grant()).entry());
    }

    List<Origin> places() {
        Snapshot snapshot = grants.snapshot.get();
        return Stream.of(Origin.CONVERSATION, Origin.PROJECT, Origin.USER, Origin.CONFIG)
                .filter(origin -> snapshot != null && snapshot.canEdit(origin))
                .toList();
    }

    List<Side> sides() {
        return place.get() == Origin.CONFIG ? List.of(Side.values()) : Side.granted();
    }

    List<Entry.Type> types() {
        return Stream.of(Entry.Type.values()).filter(dialect()::knows).toList();
    }

    List<Match> matchers() {
        return type.get().matchers().stream().filter(dialect()::knows).toList();
    }

    /** A danger can be refused, but not allowed. */
    List<EffectKind> effects() {
        return Stream.of(EffectKind.values())
                .filter(kind -> side.get() != Side.ALLOW || !kind.isDanger() || kind == effect.get())
                .toList();
    }

    boolean takesHost() {
        return type.get() == Entry.Type.EFFECT
                ? effect.get() == EffectKind.FETCH
                : type.get().takesHost();
    }

    boolean takesPath() {
        return type.get() == Entry.Type.EFFECT && effect.get().hasPlace();
    }

    Dialect dialect() {
        Snapshot snapshot = grants.snapshot.get();
        return snapshot == null ? Dialect.COUNTERSIGN : snapshot.context().dialect();
    }

    /** Only a stored refusal has room for one, and Gaunt Sloth would not send it. */
    boolean takesReason() {
        return side.get() == Side.DENY && place.get() != Origin.CONFIG && dialect() == Dialect.COUNTERSIGN;
    }

    void save() {
        if (!valid.get() || (runsAnything.get() && !confirmed.get())) {
            return;
        }
        Entry entry = entry();
        valid.set(false);
        edits.perform(this::asEdit, List.of(), saved -> {
            if (saved) {
                open.set(false);
                grants.select(item ->
                        item.member() instanceof Grant grant && grant.entry().equals(entry));
            } else {
                // The form stays open, so that nothing typed is lost.
                check();
                error.set(edits.status.get().text());
            }
        });
    }

    private void begin(@Nullable Item item, Origin origin, Side list, Entry entry) {
        previews = freshPreviews.get();
        editing.set(item);
        place.set(origin);
        side.set(list);
        type.set(entry.type());
        matcher.set(entry.matcher());
        pattern.set(entry.type() == Entry.Type.EFFECT ? "" : entry.pattern());
        effect.set(entry.type() == Entry.Type.EFFECT ? entry.effect() : EffectKind.READ);
        path.set(requireNonNullElse(entry.path(), ""));
        server.set(requireNonNullElse(entry.server(), ""));
        host.set(requireNonNullElse(entry.host(), ""));
        hints.forEach(
                (hint, value) -> value.set(Optional.ofNullable(entry.hints().get(hint))));
        rate.set(Optional.ofNullable(entry.rate()));
        reason.set(item == null ? "" : requireNonNull(item.grant()).reason());
        open.set(true);
    }

    private Entry entry() {
        if (type.get() == Entry.Type.EFFECT) {
            String bound = (takesHost() ? host : path).get().strip();
            return Entry.ofEffect(
                    effect.get(),
                    takesPath() && !bound.isEmpty() ? bound : null,
                    takesHost() && !bound.isEmpty() ? bound : null);
        }
        boolean byHint = matcher.get() == Match.HINT;
        Map<Hint, Boolean> chosen = new EnumMap<>(Hint.class);
        hints.forEach((hint, value) -> value.get().filter(_ -> byHint).ifPresent(wanted -> chosen.put(hint, wanted)));
        if (byHint ? chosen.isEmpty() : pattern.get().isEmpty()) {
            throw new BadInput(byHint ? "Choose at least one hint." : "");
        }
        String onHost = type.get().takesHost() ? host.get().strip() : "";

        return new Entry(
                type.get(),
                matcher.get(),
                byHint ? "" : pattern.get(),
                chosen,
                type.get() == Entry.Type.MCP_TOOL ? server.get().strip() : null,
                onHost.isEmpty() ? null : onHost,
                rate.get().orElse(null));
    }

    private Edit asEdit(Snapshot snapshot) {
        Item item = editing.get();
        if (item == null) {
            return Edit.add(snapshot, place.get(), side.get(), entry(), takesReason() ? reason.get() : "");
        }
        Grant before = requireNonNull(item.grant());
        if (entry().equals(before.entry()) && reason.get().equals(before.reason())) {
            throw new BadInput("");
        }
        return Edit.replace(snapshot, item, entry(), reason.get());
    }

    /** An empty error is a form that is not wrong, only not filled in yet. */
    private void check() {
        Snapshot snapshot = grants.snapshot.get();
        if (!open.get() || snapshot == null) {
            return;
        }
        confirmed.set(false);
        meaning.set("");
        try {
            Entry entry = entry();
            meaning.set(
                    GrantLabel.verb(side.get()) + " " + Visible.line(GrantLabel.lowerFirst(EntryText.of(entry)), 300)
                            + Optional.of(EntryText.meaning(entry, side.get()))
                                    .filter(text -> !text.isEmpty())
                                    .map(text -> ". " + Visible.line(text, 400))
                                    .orElse(""));
            Edit edit = asEdit(snapshot);
            runsAnything.set(side.get() == Side.ALLOW && Proposals.runsAnything(entry));
            error.set("");
            valid.set(true);
            Previews current = previews;
            loader.load(() -> Optional.of(current.of(snapshot, edit)));
        } catch (BadInput e) {
            runsAnything.set(false);
            error.set(Visible.line(e.getMessage(), 300));
            valid.set(false);
            loader.load(Optional::empty);
        }
    }
}
