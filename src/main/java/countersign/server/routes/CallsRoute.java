package countersign.server.routes;

import countersign.call.GrantKeys;
import countersign.call.Outcome;
import countersign.gate.Conversations;
import countersign.gate.Gate;
import countersign.gate.Request;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** {@code POST /v1/calls}: a yes or a no for any program. */
final class CallsRoute implements Route {
    private final Gate gate;
    private final Conversations conversations;

    CallsRoute(Gate gate, Conversations conversations) {
        this.gate = gate;
        this.conversations = conversations;
    }

    @Override
    public CompletableFuture<Reply> answer(ByteBuffer body) {
        JsonNode json = Fields.object(body);
        Request request = Fields.request(json);
        String title = Json.optionalText(json, "title");
        if (title != null) {
            conversations.titled(request.conversation(), request.cwd(), title);
        }
        GrantKeys keys = request.call().keys();
        return Reply.when(gate.submit(request), outcome -> write(outcome, request.stage(), keys));
    }

    private static JsonNode write(Outcome outcome, Request.Stage stage, GrantKeys keys) {
        Outcome.By by = switch (outcome.by()) {
            case HUMAN, TURN, CONVERSATION, PROJECT, USER, CONFIG -> outcome.by();
            // To this caller, every way of ending without an answer is the same.
            case EXPIRED, CLOSED, AGENT, TERMINAL, WITHDRAWN, UNKNOWN -> Outcome.By.EXPIRED;
        };
        String decision = switch (outcome.decision()) {
            case ALLOW -> "allow";
            case HAND_BACK -> "ask";
            case PASS -> stage == Request.Stage.SCREEN ? "ask" : "deny";
            case DENY -> "deny";
        };
        return Json.object()
                .put("decision", decision)
                .put("by", by.key())
                .put("reason", outcome.reason())
                .set("keys", keys.toJson());
    }
}
