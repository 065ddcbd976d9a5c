package countersign.server.routes;

import countersign.call.ConversationId;
import countersign.gate.Conversations;
import countersign.gate.Request;
import countersign.gate.board.Doing;
import countersign.gate.board.TerminalWait;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** {@code POST /v1/events}: news of a conversation. It can end turn grants and waiting calls, and allows nothing. */
final class EventsRoute implements Route {
    private final Conversations conversations;

    EventsRoute(Conversations conversations) {
        this.conversations = conversations;
    }

    @Override
    public CompletableFuture<Reply> answer(ByteBuffer body) {
        JsonNode json = Fields.object(body);
        ConversationId id = Fields.conversation(json);
        switch (Json.text(json, "event")) {
            case "start" -> conversations.started(id, Request.cwd(Json.text(json, "cwd")));
            case "turn" ->
                conversations.turnStarted(
                        id,
                        Request.cwd(Json.text(json, "cwd")),
                        Fields.id(json, "turn"),
                        Json.optionalText(json, "title"));
            case "question" -> waits(id, json, Doing.QUESTION);
            case "plan" -> waits(id, json, Doing.PLAN);
            case "prompt" -> waits(id, json, Doing.PROMPT);
            case "work" -> conversations.working(id, Request.cwd(Json.text(json, "cwd")));
            case "finish" -> conversations.finished(id, Request.cwd(Json.text(json, "cwd")));
            case "end" -> conversations.ended(id);
            default ->
                throw new BadInput(
                        "\"event\" must be \"start\", \"turn\", \"question\", \"plan\", \"prompt\", \"work\", \"finish\" or \"end\"");
        }
        return CompletableFuture.completedFuture(Reply.ok(Json.object()));
    }

    private void waits(ConversationId id, JsonNode json, Doing kind) {
        conversations.waitsInTerminal(
                id,
                Request.cwd(Json.text(json, "cwd")),
                new TerminalWait(kind, Json.optionalText(json, "text"), null, null));
    }
}
