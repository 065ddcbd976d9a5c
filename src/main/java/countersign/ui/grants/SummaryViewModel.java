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

    private record Told(Snapshot snapshot, Summary summary) {}

    private final GrantsViewModel grants;
    private final Loader<Told> loader;
    private @Nullable Told told;

    SummaryViewModel(Tasks tasks, GrantsViewModel grants) {
        this.grants = grants;
        this.loader = new Loader<>(tasks, this::present, grants.problem::set);
        grants.snapshot.subscribe(_ -> refresh());
        wanted.subscribe(_ -> refresh());
    }

    private void refresh() {
        Snapshot shown = grants.snapshot.get();
        if (shown == null || !wanted.get()) {
            told = null;
            loader.abandon();
            summary.set(null);
            return;
        }
        Told earlier = told;
        loader.load(() -> earlier != null && shown.saysTheSameAs(earlier.snapshot())
                ? earlier
                : new Told(shown, Summary.of(shown)));
    }

    private void present(Told loaded) {
        told = loaded;
        summary.set(loaded.summary());
    }
}
