package countersign.ui.grants;

import countersign.gate.Console;
import countersign.grant.Dialect;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.GrantRecords;
import countersign.match.Origin;
import countersign.match.Verdict;
import countersign.review.Edit;
import countersign.review.Editor;
import countersign.review.GrantContext;
import countersign.review.Item;
import countersign.review.Review;
import countersign.review.Step;
import countersign.review.Trials;
import countersign.text.BadInput;
import countersign.text.Visible;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The rules that apply in one context, the person's edits of them, and the way back. */
final class GrantsViewModel {
    /** What the last action came to. */
    record Status(String text, boolean warning) {
        static final Status NONE = new Status("", false);
    }

    private record Done(String what, List<Step> made) {}

    private record Applied(Editor.Result result, Review after, String remark) {}

    final ObjectProperty<@Nullable Review> review = new SimpleObjectProperty<>();
    final ObjectProperty<List<Item>> items = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<Item>> selected = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<GrantRecords.@Nullable Past> source = new SimpleObjectProperty<>();
    final ObjectProperty<Status> status = new SimpleObjectProperty<>(Status.NONE);
    final BooleanProperty canUndo = new SimpleBooleanProperty();
    final BooleanProperty undoFailed = new SimpleBooleanProperty();
    final StringProperty tried = new SimpleStringProperty("");
    final StringProperty verdict = new SimpleStringProperty("");

    private final Console console;
    private final Tasks tasks;
    private final Editor editor;
    private final Trials trials;
    private final Loader<Review> reviews;
    private final Loader<Optional<GrantRecords.Past>> sources;
    private final Loader<String> verdicts;
    private final Deque<Done> done = new ArrayDeque<>();
    private @Nullable GrantContext context;
    private Predicate<Item> wanted = _ -> false;

    GrantsViewModel(Console console, Tasks tasks) {
        this.console = console;
        this.tasks = tasks;
        this.editor = new Editor((store, changes) -> console.gate().edit(store, changes));
        this.trials = new Trials(console);
        this.reviews = new Loader<>(tasks, this::present, this::warn);
        this.sources = new Loader<>(tasks, found -> source.set(found.orElse(null)), this::warn);
        this.verdicts = new Loader<>(tasks, verdict::set, cause -> verdict.set("That is not a call: " + cause));
        tried.subscribe(this::tryCall);
        selected.subscribe(this::findSource);
    }

    void show(@Nullable GrantContext next) {
        if (!Objects.equals(next, context)) {
            context = next;
            done.clear();
            canUndo.set(false);
            undoFailed.set(false);
            status.set(Status.NONE);
            review.set(null);
            selected.set(List.of());
            items.set(List.of());
        }
        refresh();
    }

    void refresh() {
        GrantContext shown = context;
        Review earlier = review.get();
        if (shown != null) {
            reviews.load(() -> new Review(console, shown, earlier));
        }
    }

    /** Selects the first item that fits, now or as soon as one is loaded. */
    void select(Predicate<Item> which) {
        wanted = which;
        if (review.get() != null) {
            reselect();
        }
    }

    /** The selection, if all of it can be removed here; else nothing. */
    List<Item> removable() {
        Review shown = review.get();
        return shown != null && selected.get().stream().allMatch(item -> shown.canEdit(item.origin()))
                ? selected.get()
                : List.of();
    }

    Optional<Item> editable() {
        return removable().size() == 1 && removable().getFirst().member() instanceof Grant
                ? Optional.of(removable().getFirst())
                : Optional.empty();
    }

    boolean canAccept() {
        return !removable().isEmpty()
                && removable().stream().allMatch(item -> item.member() instanceof Member.Unaccepted);
    }

    /** Where the selection can be moved to. */
    Optional<Origin> moveTarget() {
        Review shown = review.get();
        List<Item> chosen = removable();
        if (shown == null || chosen.isEmpty()) {
            return Optional.empty();
        }
        Origin from = chosen.getFirst().origin();
        Origin to = from == Origin.PROJECT ? Origin.CONVERSATION : Origin.PROJECT;
        boolean alike = chosen.stream().allMatch(item -> item.origin() == from && item.member() instanceof Grant);
        return alike && shown.canEdit(to) ? Optional.of(to) : Optional.empty();
    }

    /** The allow grants of the main store and of the running turn. Refusals stay. */
    List<Item> allGrants() {
        GrantContext shown = context;
        return items.get().stream()
                .filter(item -> shown != null && (item.origin() == shown.main() || item.origin() == Origin.TURN))
                .filter(item -> item.side() == Side.ALLOW && item.member() instanceof Grant)
                .toList();
    }

    void remove(List<Item> chosen) {
        if (!chosen.isEmpty()) {
            perform(shown -> Edit.remove(shown, chosen), chosen, _ -> {});
        }
    }

    void accept() {
        List<Item> chosen = removable();
        if (canAccept()) {
            perform(shown -> Edit.accept(shown, chosen), List.of(), _ -> {});
        }
    }

    void move() {
        List<Item> chosen = removable();
        moveTarget().ifPresent(to -> perform(shown -> Edit.move(shown, chosen, to), List.of(), _ -> {}));
    }

    /** Builds the edit against what is on show and carries it out; {@code then} hears whether it all took effect. */
    void perform(Function<Review, Edit> build, List<Item> revoked, Consumer<Boolean> then) {
        Review shown = review.get();
        if (shown == null) {
            return;
        }
        Edit edit;
        try {
            edit = build.apply(shown);
        } catch (BadInput e) {
            warn(e.getMessage());
            then.accept(false);
            return;
        }
        write(shown, () -> editor.apply(edit), revoked, applied -> {
            if (applied.result().changedAnything()) {
                done.push(new Done(edit.done(), applied.result().made()));
            }
            report(applied, edit.done());
            then.accept(applied.result().failure() == null);
        });
    }

    void undo() {
        Review shown = review.get();
        Done last = shown == null ? null : done.poll();
        if (shown != null && last != null) {
            undoFailed.set(false);
            write(shown, () -> editor.undo(last.made()), List.of(), applied -> {
                Editor.Result result = applied.result();
                boolean mayYetWork = result.failure() != null && result.made().isEmpty() && !result.overtaken();
                if (mayYetWork) {
                    done.push(last);
                }
                report(
                        applied,
                        applied.result().changedAnything()
                                ? "Undone: " + last.what()
                                : "Nothing was left to undo: its turn has ended, or it was changed elsewhere.");
                undoFailed.set(mayYetWork);
            });
        }
    }

    /** Gives up on the undo that has just failed. */
    void skipUndo() {
        if (undoFailed.get()) {
            status.set(new Status("Left as it is: " + done.pop().what(), false));
            canUndo.set(!done.isEmpty());
            undoFailed.set(false);
        }
    }

    private void write(Review shown, Supplier<Editor.Result> work, List<Item> revoked, Consumer<Applied> then) {
        tasks.write(
                () -> {
                    Editor.Result result = work.get();
                    var after = new Review(console, shown.context(), shown);
                    return new Applied(
                            result,
                            after,
                            revoked.isEmpty()
                                    ? ""
                                    : trials.stillCovered(after, revoked).orElse(""));
                },
                applied -> {
                    if (shown.context().equals(context)) {
                        present(applied.after());
                        then.accept(applied);
                        // A read that began before the write may yet arrive, so another follows it.
                        refresh();
                    } else if (applied.result().failure() != null) {
                        console.notices().problem(applied.result().failure());
                    }
                },
                this::warn);
    }

    private void report(Applied applied, String success) {
        String failure = applied.result().failure();
        undoFailed.set(false);
        canUndo.set(!done.isEmpty());
        status.set(
                failure != null
                        ? new Status(failure, true)
                        : new Status(
                                (success + " " + applied.remark()).strip(),
                                !applied.remark().isEmpty()));
    }

    private void warn(String cause) {
        status.set(new Status(cause, true));
    }

    private void present(Review loaded) {
        if (!loaded.context().equals(context)) {
            return;
        }
        boolean changed = review.get() == null || !loaded.items().equals(items.get());
        review.set(loaded);
        if (changed) {
            items.set(loaded.items());
            reselect();
            tryCall();
        }
    }

    private void reselect() {
        Set<Object> keys = selected.get().stream().map(Item::key).collect(Collectors.toSet());
        selected.set(items.get().stream()
                .filter(wanted)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> keys.isEmpty()
                        ? List.of()
                        : items.get().stream()
                                .filter(item -> keys.contains(item.key()))
                                .toList()));
        wanted = _ -> false;
    }

    private void findSource() {
        List<Item> chosen = selected.get();
        source.set(null);
        sources.load(() -> chosen.size() == 1 && chosen.getFirst().use() != null
                ? new GrantRecords(console.database()).source(chosen.getFirst().ruleId())
                : Optional.empty());
    }

    private void tryCall() {
        Review shown = review.get();
        String typed = tried.get();
        verdicts.load(() -> {
            if (shown == null || typed.isBlank()) {
                return "";
            }
            Verdict found = trials.tryCall(shown, typed);
            return ItemText.outcome(found.kind()) + ". " + Visible.line(found.reason(), 400)
                    + (shown.context().dialect() == Dialect.GAUNT_SLOTH
                            ? " This is Countersign's matching; Gaunt Sloth's own may decide otherwise."
                            : "");
        });
    }
}
