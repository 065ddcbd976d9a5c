package countersign.ui.grants;

import countersign.advice.Replay;
import countersign.advice.Tidy;
import countersign.editor.Edit;
import countersign.editor.Previews;
import countersign.editor.Snapshot;
import countersign.grant.Entry;
import countersign.ui.common.Latest;
import countersign.ui.common.Tasks;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Tidy up: what it would store and drop, what that would change, and the person's say in it. */
final class TidyViewModel {
    /** What is on show, which is all that can be stored. {@code offered} has the declined entries too. */
    record Preview(
            Snapshot snapshot,
            Tidy tidy,
            Tidy.Plan offered,
            Set<Entry> declined,
            boolean dropsUnused,
            Tidy.Plan plan,
            Replay.Preview calls) {}

    final BooleanProperty open = new SimpleBooleanProperty();
    final ObjectProperty<@Nullable Preview> preview = new SimpleObjectProperty<>();

    /** While it is set, the preview is behind the person's choices and cannot be stored. */
    final BooleanProperty busy = new SimpleBooleanProperty();

    final StringProperty remark = new SimpleStringProperty("");

    private final Supplier<Previews> freshPreviews;
    private final GrantsViewModel grants;
    private final EditsViewModel edits;
    private final Latest loader;
    private Previews previews;

    TidyViewModel(Supplier<Previews> freshPreviews, Tasks tasks, GrantsViewModel grants, EditsViewModel edits) {
        this.freshPreviews = freshPreviews;
        this.previews = freshPreviews.get();
        this.grants = grants;
        this.edits = edits;
        this.loader = new Latest(tasks, remark::set);
        grants.context.subscribe(_ -> open.set(false));
    }

    void begin() {
        Snapshot shown = grants.snapshot.get();
        if (shown != null && shown.canTidy()) {
            previews = freshPreviews.get();
            preview.set(null);
            remark.set("");
            open.set(true);
            load(shown, shown::tidy, Set.of(), true);
        }
    }

    void toggle(Entry entry) {
        shown().ifPresent(now -> {
            Set<Entry> declined = new HashSet<>(now.declined());
            var _ = declined.add(entry) || declined.remove(entry);
            load(now.snapshot(), now::tidy, declined, now.dropsUnused());
        });
    }

    void toggleUnused() {
        shown().ifPresent(now -> load(now.snapshot(), now::tidy, now.declined(), !now.dropsUnused()));
    }

    void store() {
        Snapshot current = grants.snapshot.get();
        Preview now = shown().orElse(null);
        if (current == null || now == null || now.plan().dropped().isEmpty()) {
            return;
        }
        if (!current.hasRulesOf(now.snapshot())) {
            remark.set("The rules changed meanwhile, so nothing was stored. This is the new preview.");
            load(current, current::tidy, now.declined(), now.dropsUnused());
            return;
        }
        busy.set(true);
        edits.perform(_ -> Edit.tidy(now.snapshot(), now.plan()), List.of(), _ -> open.set(false));
    }

    private Optional<Preview> shown() {
        return Optional.ofNullable(preview.get()).filter(_ -> open.get() && !busy.get());
    }

    private void load(Snapshot snapshot, Supplier<Tidy> analysis, Set<Entry> declined, boolean dropsUnused) {
        Previews current = previews;
        busy.set(true);
        loader.load(
                () -> {
                    Tidy tidy = analysis.get();
                    Tidy.Plan plan = tidy.plan(declined, dropsUnused);
                    return new Preview(
                            snapshot,
                            tidy,
                            tidy.plan(Set.of(), true),
                            declined,
                            dropsUnused,
                            plan,
                            current.of(snapshot, Edit.tidy(snapshot, plan)));
                },
                this::present);
    }

    private void present(Preview loaded) {
        preview.set(loaded);
        busy.set(false);
    }
}
