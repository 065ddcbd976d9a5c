package countersign.proxy.mcp;

import countersign.proxy.Line;
import countersign.proxy.Outlet;
import countersign.proxy.Rpc;
import countersign.text.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps a client waiting for one call. Progress has to rise with every notification, so these count in millionths,
 * which leaves the server's own numbers as they are unless they start as low.
 */
final class Progress {
    static final String METHOD = "notifications/progress";
    private static final BigDecimal STEP = new BigDecimal("0.000001");

    private final JsonNode token;
    private final Outlet client;
    private final CountDownLatch decided = new CountDownLatch(1);
    private @Nullable BigDecimal last;

    Progress(JsonNode token, Outlet client) {
        this.token = token;
        this.client = client;
    }

    void start(Duration interval) {
        Thread.startVirtualThread(() -> {
            try {
                while (!decided.await(interval.toMillis(), TimeUnit.MILLISECONDS)) {
                    tick();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Nothing is sent after this returns. */
    synchronized void stop() {
        decided.countDown();
    }

    boolean isFor(JsonNode otherToken) {
        return Rpc.isId(token) && Rpc.key(token).equals(Rpc.key(otherToken));
    }

    /** The server's own notification, raised if it would be a step back. */
    synchronized Line follow(Line line, JsonNode message) {
        JsonNode value = message.at("/params/progress");
        if (last == null
                || !value.isNumber()
                || value.decimalValue().compareTo(last) > 0
                || !(message.path("params") instanceof ObjectNode params)) {
            return line;
        }
        params.put("progress", step());
        return Line.of(message);
    }

    private synchronized void tick() {
        if (decided.getCount() > 0) {
            client.send(Rpc.notification(
                    METHOD,
                    Json.object()
                            .set("progressToken", token)
                            .put("progress", step())
                            .put("message", "Waiting for the user's answer in Countersign")));
        }
    }

    private BigDecimal step() {
        last = last == null ? STEP : last.add(STEP);
        return last;
    }
}
