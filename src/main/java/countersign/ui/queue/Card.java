package countersign.ui.queue;

import countersign.call.ToolCall;
import countersign.gate.Pending;
import countersign.grant.Entry;
import countersign.match.Proposals;
import countersign.text.Json;
import countersign.ui.code.Listing;
import java.util.List;
import java.util.Map;

/**
 * What a card says of its call. It is worked out once, off the window's thread.
 *
 * @param callouts what the person must not miss, above the text
 * @param entries what each width would store
 */
record Card(Pending pending, Listing listing, List<Callout> callouts, Map<Width, List<Entry>> entries) {
    static Card of(Pending pending) {
        ToolCall call = pending.call();
        String command = call.command();
        return new Card(
                pending,
                Listing.plain(command != null ? command : Json.pretty(call.input())),
                Callout.of(pending),
                Map.of(
                        Width.EXACT, List.of(Proposals.exact(pending.subject())),
                        Width.TOOL, List.of(Proposals.wholeTool(pending.subject()))));
    }

    /** The grant key that a width stands for. */
    String key(Width width) {
        return width == Width.EXACT
                ? pending.call().keys().call()
                : pending.call().keys().tool();
    }
}
