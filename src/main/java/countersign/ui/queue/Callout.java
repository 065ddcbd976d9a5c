package countersign.ui.queue;

import countersign.call.Hints;
import countersign.call.ToolCall;
import countersign.gate.Pending;
import countersign.grant.EntryText;
import countersign.text.Json;
import java.util.ArrayList;
import java.util.List;

/** One fact about a call that stands above its text. */
record Callout(Level level, String label, String detail) {
    enum Level {
        CAUTION,
        NOTE
    }

    static List<Callout> of(Pending pending) {
        List<Callout> callouts = new ArrayList<>();
        ToolCall call = pending.call();
        if (call.command() != null) {
            call.effectiveInput().forEachEntry((field, value) -> {
                if (!field.equals("command")) {
                    callouts.add(new Callout(Level.CAUTION, field, Json.compact(value)));
                }
            });
        }
        Hints annotations = call.annotations();
        if (annotations != null) {
            callouts.add(new Callout(Level.NOTE, "The tool says it is", EntryText.of(annotations)));
        }
        return callouts;
    }
}
