package countersign.agent.install;

import countersign.agent.HookAgent;
import countersign.gate.Request;
import countersign.text.BadInput;
import countersign.text.Json;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Countersign's entries among an agent's hooks: {@code {"hooks":{EVENT:[{"matcher","hooks":[HANDLER]}]}}}. */
record HookEntries(HookAgent agent, HookScript script) {
    /** Leaves one entry for each event, replacing any of an earlier version or another home. */
    void addTo(ObjectNode settings) {
        JsonNode found = settings.path("hooks");
        if (!found.isObject() && !found.isMissingNode() && !found.isNull()) {
            throw new BadInput("\"hooks\" must be an object");
        }
        ObjectNode hooks = settings.withObjectProperty("hooks");
        for (Request.Stage stage : Request.Stage.values()) {
            String event = agent.callEvents().get(stage);
            if (event != null) {
                // Only a failure to screen lets a call run. After any other, the agent's own prompt is still there.
                put(hooks, event, HookAgent.HOOK_TIMEOUT, stage == Request.Stage.SCREEN);
            }
        }
        agent.newsEvents().forEach(event -> put(hooks, event, HookScript.NEWS_TIMEOUT, false));
    }

    private void put(ObjectNode hooks, String event, Duration timeout, boolean blocking) {
        if (hooks.hasNonNull(event) && !hooks.path(event).isArray()) {
            throw new BadInput("\"hooks." + event + "\" must be an array");
        }
        ArrayNode groups = hooks.withArrayProperty(event);
        ObjectNode wanted = Json.object().put("matcher", "*");
        wanted.putArray("hooks").add(agent.handler(script.command(event), timeout, blocking));
        if (!groups.valueStream().filter(this::hasOurs).toList().equals(List.of(wanted))) {
            removeOurs(groups);
            groups.add(wanted);
        }
    }

    private void removeOurs(ArrayNode groups) {
        for (int i = groups.size() - 1; i >= 0; i--) {
            if (hasOurs(groups.get(i))
                    && groups.get(i).path("hooks") instanceof ArrayNode handlers
                    && handlers.removeIf(this::isOurs).isEmpty()) {
                groups.remove(i);
            }
        }
    }

    private boolean hasOurs(JsonNode group) {
        return group.path("hooks").valueStream().anyMatch(this::isOurs);
    }

    private boolean isOurs(JsonNode handler) {
        JsonNode command = handler.path("command");
        return command.isString() && command.stringValue().contains(script.fileName());
    }
}
