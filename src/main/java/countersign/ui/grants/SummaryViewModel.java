package countersign.ui.grants;

import countersign.editor.Snapshot;
import countersign.editor.Summary;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The rules on show in sentences, kept up to date while they are wanted. */
final class SummaryViewModel {
    /** Whether the summary stands in the list's place. */
    final BooleanProperty wanted = new SimpleBooleanProperty();

    /** Null while it is being worked out. */
    final ObjectProperty<@Nullable Summary> summary = new SimpleObjectProperty<>();

    private record Summarized(Snapshot snapshot, Summary summary) {}

    private final GrantsViewModel grants;
    private final Loader<Summarized> loader;
    private @Nullable Summarized last;

    SummaryViewModel(Tasks tasks, GrantsViewModel grants) {
        this.grants = grants;
        this.loader = new Loader<>(tasks, this::present, grants.problem::set);
        grants.snapshot.subscribe(_ -> refresh());
        wanted.subscribe(_ -> refresh());
    }

    private void refresh() {
        Snapshot shown = grants.snapshot.get();
        if (shown == null || !wanted.get()) {
            last = null;
            loader.abandon();
            summary.set(null);
            return;
        }
        Summarized earlier = last;
        loader.load(() -> earlier != null && shown.saysTheSameAs(earlier.snapshot())
                ? earlier
                : new Summarized(shown, Summary.of(shown)));
    }

    private void present(Summarized loaded) {
        last = loaded;
        summary.set(loaded.summary());
    }
}
