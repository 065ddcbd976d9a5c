package countersign.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import countersign.call.Outcome;
import countersign.gate.Request;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The reply to a payload that cannot be used. Its shape depends on the event, which must be found without parsing.
 *
 * @param stage null for an event that asks nothing, and so must not be blocked
 */
public record HookRefusal(HookAgent agent, Request.@Nullable Stage stage) {
    private static final Pattern EVENT = Pattern.compile("\"hook_event_name\"\\s*+:\\s*+\"(\\w++)\"");

    /** Agents name the event ahead of the call's input. */
    private static final int LOOK_AHEAD = 8192;

    /** Goes by the event that the hook announced beside the payload, else by the one named in it. */
    public static HookRefusal of(HookAgent agent, @Nullable String announced, ByteBuffer payload) {
        String event = announced != null ? announced : namedIn(payload);
        if (event != null && agent.newsEvents().contains(event)) {
            return new HookRefusal(agent, null);
        }
        return new HookRefusal(
                agent, Optional.ofNullable(event).flatMap(agent::stageOf).orElse(Request.Stage.SCREEN));
    }

    public JsonNode because(String cause) {
        String reason = "Countersign refused this call because it could not take the request: " + cause;
        return stage == null
                ? Json.object()
                : agent.reply(stage, new Outcome(Outcome.Decision.DENY, Outcome.By.CONFIG, reason));
    }

    private static @Nullable String namedIn(ByteBuffer payload) {
        ByteBuffer start = payload.slice(payload.position(), Math.min(payload.remaining(), LOOK_AHEAD));
        Matcher event = EVENT.matcher(ISO_8859_1.decode(start));
        return event.find() ? event.group(1) : null;
    }
}
