package countersign.server;

import countersign.call.ConversationId;
import countersign.call.GrantKeys;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Gate;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code POST /v1/calls}: a yes or a no for any program. */
final class CallsRoute implements Route {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofDays(1);
    private static final long MAX_SECONDS = Duration.ofDays(365).toSeconds();
    private static final int MAX_ID = 512;

    private final Gate gate;

    CallsRoute(Gate gate) {
        this.gate = gate;
    }

    @Override
    public CompletableFuture<Reply> answer(ByteBuffer body) {
        Request request = read(Json.parseUtf8(body));
        GrantKeys keys = request.call().keys();
        return Reply.when(gate.submit(request), outcome -> write(outcome, keys));
    }

    private static Request read(JsonNode json) {
        if (!json.isObject()) {
            throw new BadInput("the body must be a JSON object");
        }
        if (!json.path("call").isObject()) {
            throw new BadInput("\"call\" must be an object with \"name\" and \"input\"");
        }
        String turn = id(json, "turn");
        return new Request(
                new ConversationId(Json.text(json, "agent"), Json.text(json, "conversation")),
                turn == null ? Turn.UNKNOWN : new Turn.Named(turn),
                Request.cwd(Json.text(json, "cwd")),
                ToolCall.read(json.path("call")),
                id(json.path("call"), "id"),
                null,
                timeout(json.path("timeoutSeconds")),
                Request.Stage.DECIDE,
                Set.of());
    }

    /** Callers count their turns and calls as often as they name them. */
    private static @Nullable String id(JsonNode object, String field) {
        JsonNode value = object.path(field);
        String id = value.isIntegralNumber() ? value.asString() : Json.optionalText(object, field);
        if (id != null && id.length() > MAX_ID) {
            throw new BadInput("\"" + field + "\" must be at most " + MAX_ID + " characters");
        }
        return id == null || id.isEmpty() ? null : id;
    }

    private static Duration timeout(JsonNode value) {
        if (value.isMissingNode() || value.isNull()) {
            return DEFAULT_TIMEOUT;
        }
        double seconds = value.isNumber() ? value.numberValue().doubleValue() : 0;
        if (seconds <= 0 || seconds > MAX_SECONDS) {
            throw new BadInput("\"timeoutSeconds\" must be a number above 0 and at most " + MAX_SECONDS);
        }
        return Duration.ofMillis((long) Math.ceil(seconds * 1000));
    }

    private static JsonNode write(Outcome outcome, GrantKeys keys) {
        Outcome.By by = switch (outcome.by()) {
            case HUMAN, TURN, CONVERSATION, PROJECT, CONFIG -> outcome.by();
            // To this caller, every way of ending without an answer is the same.
            case EXPIRED, AGENT, WITHDRAWN -> Outcome.By.EXPIRED;
        };
        return Json.object()
                .put("decision", outcome.decision() == Outcome.Decision.ALLOW ? "allow" : "deny")
                .put("by", by.key())
                .put("reason", outcome.reason())
                .set("keys", keys.toJson());
    }
}
