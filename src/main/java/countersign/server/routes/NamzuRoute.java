package countersign.server.routes;

import countersign.agent.namzu.ToolReview;
import countersign.gate.Gate;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code POST /v1/namzu}: one decision for a batch of calls. */
final class NamzuRoute implements Route {
    private final Gate gate;
    private final @Nullable String queriedCwd;

    NamzuRoute(Gate gate, @Nullable String queriedCwd) {
        this.gate = gate;
        this.queriedCwd = queriedCwd;
    }

    @Override
    public CompletableFuture<Reply> answer(ByteBuffer body) {
        JsonNode json = Fields.object(body);
        var review = new ToolReview(
                json,
                json.hasNonNull("cwd") ? Json.text(json, "cwd") : queriedCwd,
                Path.of("/no-project").toAbsolutePath(),
                Fields.timeout(json));
        return Reply.when(review.decide(gate), decision -> decision);
    }
}
