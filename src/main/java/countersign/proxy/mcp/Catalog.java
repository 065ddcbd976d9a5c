package countersign.proxy.mcp;

import countersign.call.Hints;
import countersign.proxy.Rpc;
import countersign.text.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the server's tools say of themselves, as overheard in the replies to {@code tools/list}. */
final class Catalog {
    private final Set<String> listings = new HashSet<>();
    private final Map<String, Hints> tools = new HashMap<>();

    synchronized void fromClient(JsonNode message) {
        if (Rpc.method(message).equals("tools/list") && Rpc.isRequest(message)) {
            listings.add(Rpc.key(message.path("id")));
        }
    }

    /** A line that could not be read, given as a missing node, may have been a listing. */
    synchronized void fromServer(JsonNode message) {
        if (Rpc.method(message).equals("notifications/tools/list_changed")
                || (message.isMissingNode() && !listings.isEmpty())) {
            tools.clear();
        } else if (!message.has("method") && message.has("id") && listings.remove(Rpc.key(message.path("id")))) {
            for (JsonNode tool : message.at("/result/tools")) {
                tools.put(tool.path("name").stringValue(""), hints(tool.path("annotations")));
            }
        }
    }

    /** Null for a tool that has not been listed since the list last changed. */
    synchronized @Nullable Hints of(String tool) {
        return tools.get(tool);
    }

    /** Some servers write null for a hint that they do not give. */
    private static Hints hints(JsonNode annotations) {
        ObjectNode given = Json.object();
        annotations.properties().stream()
                .filter(hint -> hint.getValue().isBoolean())
                .forEach(hint -> given.set(hint.getKey(), hint.getValue()));
        return Hints.read(given);
    }
}
