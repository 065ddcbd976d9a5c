package countersign.ui.grants;

import countersign.editor.Edit;
import countersign.editor.Editor;
import countersign.editor.Item;
import countersign.editor.Snapshot;
import countersign.editor.Snapshots;
import countersign.editor.Step;
import countersign.editor.Trials;
import countersign.gate.Notices;
import countersign.policy.Origin;
import countersign.text.BadInput;
import countersign.ui.common.Tasks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The person's edits of the rules on show, what came of the last one, and the way back. */
final class EditsViewModel {
    /** What the last action came to. */
    record Status(String text, boolean warning) {
        static final Status NONE = new Status("", false);
    }

    private record Done(String what, List<Step> made) {}

    private record Applied(Editor.Result result, Arrangement.Listing after, String remark) {}

    final ObjectProperty<Status> status = new SimpleObjectProperty<>(Status.NONE);
    final BooleanProperty canUndo = new SimpleBooleanProperty();
    final BooleanProperty undoFailed = new SimpleBooleanProperty();

    private final Snapshots snapshots;
    private final Notices notices;
    private final Tasks tasks;
    private final GrantsViewModel grants;
    private final Editor editor;
    private final Trials trials;
    private final Deque<Done> done = new ArrayDeque<>();

    EditsViewModel(
            Editor editor, Snapshots snapshots, Trials trials, Notices notices, Tasks tasks, GrantsViewModel grants) {
        this.snapshots = snapshots;
        this.notices = notices;
        this.tasks = tasks;
        this.grants = grants;
        this.editor = editor;
        this.trials = trials;
        grants.context.subscribe(_ -> {
            done.clear();
            canUndo.set(false);
            undoFailed.set(false);
            status.set(Status.NONE);
        });
    }

    void remove(List<Item> chosen) {
        if (!chosen.isEmpty()) {
            perform(shown -> Edit.remove(shown, chosen), chosen, _ -> {});
        }
    }

    void accept() {
        List<Item> chosen = grants.removable();
        if (grants.canAccept()) {
            perform(shown -> Edit.accept(shown, chosen), List.of(), _ -> {});
        }
    }

    void restore() {
        perform(Edit::restore, List.of(), _ -> {});
    }

    void move() {
        grants.moveTarget().ifPresent(this::moveTo);
    }

    void moveTo(Origin to) {
        List<Item> chosen = grants.removable();
        if (grants.canMoveTo(to)) {
            perform(shown -> Edit.move(shown, chosen, to), List.of(), _ -> {});
        }
    }

    /** Builds the edit against what is on show and carries it out; {@code then} hears whether it all took effect. */
    void perform(Function<Snapshot, Edit> build, List<Item> revoked, Consumer<Boolean> then) {
        Snapshot shown = grants.snapshot.get();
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
        Snapshot shown = grants.snapshot.get();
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

    private void write(Snapshot shown, Supplier<Editor.Result> work, List<Item> revoked, Consumer<Applied> then) {
        Arrangement arrangement = grants.arrangement();
        List<Item> successors = grants.successors(revoked);
        tasks.write(
                () -> {
                    Editor.Result result = work.get();
                    Snapshot after = snapshots.take(shown.context(), shown);
                    return new Applied(
                            result,
                            arrangement.list(after),
                            revoked.isEmpty()
                                    ? ""
                                    : trials.stillCovered(after, revoked).orElse(""));
                },
                applied -> {
                    if (shown.context().equals(grants.context.get())) {
                        grants.present(applied.after(), successors);
                        then.accept(applied);
                        // A read that began before the write may yet arrive, so another follows it.
                        grants.refresh();
                    } else if (applied.result().failure() != null) {
                        notices.report(applied.result().failure());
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
}
