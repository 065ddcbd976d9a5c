package countersign.ui.activity;

import countersign.gate.Console;
import countersign.history.CallFilter;
import countersign.history.CallPage;
import countersign.history.CallQueries;
import countersign.history.RecordedCall;
import countersign.text.Visible;
import countersign.ui.common.Loader;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import javafx.scene.Parent;
import javafx.scene.control.ListView;

/** Lists the recorded calls. */
public final class ActivityScreen implements Screen {
    private final ListView<RecordedCall> calls = new ListView<>();
    private final CallQueries queries;
    private final Loader<CallPage> loader;

    public ActivityScreen(Console console, Tasks tasks) {
        queries = new CallQueries(console.database());
        loader = tasks.loader(page -> calls.getItems().setAll(page.calls()));
        Nodes.cells(
                calls,
                call -> Nodes.label(call.decision().key() + " " + Visible.line(call.gist(), 300)),
                RecordedCall::tool);
    }

    public void open(long callId) {
        loader.load(() -> queries.page(CallFilter.ALL, callId + 1, 200));
    }

    public void open(CallFilter filter) {
        loader.load(() -> queries.page(filter, CallQueries.NEWEST, 200));
    }

    @Override
    public Parent root() {
        return calls;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            open(CallFilter.ALL);
        }
    }
}
