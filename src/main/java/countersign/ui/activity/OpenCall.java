package countersign.ui.activity;

import static java.util.Objects.requireNonNullElse;

import countersign.agent.rules.OwnRule;
import countersign.call.ToolCall;
import countersign.history.calls.CallDetail;
import countersign.text.Json;
import countersign.ui.code.Listing;
import countersign.ui.reading.Edits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The selected call, with what has become of each rule that it names, and the agent's own rules that probably let it run. */
record OpenCall(CallDetail detail, Map<Long, RuleStatus> statuses, List<OwnRule> ownRules) {

    /** A shell call's command, an edit's diff, or else the whole input. */
    Listing listing() {
        return Edits.diff(new ToolCall(detail.call().tool(), detail.input()), Path.of(detail.cwd()))
                .orElseGet(() -> Listing.plain(requireNonNullElse(command(), Json.pretty(detail.input()))));
    }

    /** The part of the input that {@link #listing} leaves out; empty if there is none. */
    String otherFields() {
        return command() != null && detail.input() instanceof ObjectNode input && input.size() > 1
                ? Json.compact(input.deepCopy().without("command"))
                : "";
    }

    private @Nullable String command() {
        return ToolCall.isShellTool(detail.call().tool())
                ? detail.input().path("command").stringValue(null)
                : null;
    }
}
