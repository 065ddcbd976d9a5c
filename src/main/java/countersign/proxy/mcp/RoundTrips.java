package countersign.proxy.mcp;

import countersign.proxy.Rpc;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Follows an allowed call through its round trips. A server may answer {@code input_required}, and the client then sends
 * the call again with what was asked for. That is the same call, and each such answer lets it pass once.
 */
final class RoundTrips {
    /** Time for a person to answer the server's question. A later retry is asked again. */
    private static final Duration TIME_TO_RETRY = Duration.ofHours(1);

    private static final int MAX_AWAITED = 1024;

    /** {@code state} is the digest of the server's {@code requestState}, which the client must echo. */
    private record Awaited(String call, String state, Set<String> inputs, Instant until) {}

    /** The digests of the calls that the server is working on, by request id. */
    private final Map<String, String> running = new HashMap<>();

    private final Deque<Awaited> awaited = new ArrayDeque<>();

    synchronized void sent(JsonNode request) {
        running.put(Rpc.key(request.path("id")), call(request.path("params")));
    }

    synchronized void cancelled(JsonNode id) {
        running.remove(Rpc.key(id));
    }

    synchronized void answered(JsonNode response) {
        String call = running.remove(Rpc.key(response.path("id")));
        JsonNode result = response.path("result");
        if (call != null && result.path("resultType").stringValue("").equals("input_required")) {
            Set<String> inputs = Set.copyOf(result.path("inputRequests").propertyNames());
            awaited.addLast(
                    new Awaited(call, state(result), inputs, Instant.now().plus(TIME_TO_RETRY)));
            if (awaited.size() > MAX_AWAITED) {
                awaited.removeFirst();
            }
        }
    }

    /** Whether these parameters are a retry that the server asked for. It is then no longer awaited. */
    synchronized boolean claim(JsonNode params) {
        JsonNode inputs = params.path("inputResponses");
        // With neither, it is a new call.
        if ((inputs.isEmpty() && !params.hasNonNull("requestState"))
                || !(inputs.isObject() || inputs.isMissingNode())) {
            return false;
        }
        awaited.removeIf(retry -> retry.until().isBefore(Instant.now()));
        String call = call(params);
        String state = state(params);
        Optional<Awaited> found = awaited.stream()
                .filter(retry -> retry.call().equals(call)
                        && retry.state().equals(state)
                        && retry.inputs().containsAll(inputs.propertyNames()))
                .findFirst();
        found.ifPresent(awaited::remove);
        return found.isPresent();
    }

    private static String call(JsonNode params) {
        ObjectNode lasting = Json.object().setAll(params.asObject());
        return Sha256.of(StableJson.write(lasting.remove(List.of("_meta", "inputResponses", "requestState"))));
    }

    private static String state(JsonNode holder) {
        return holder.hasNonNull("requestState") ? Sha256.of(Json.compact(holder.path("requestState"))) : "";
    }
}
