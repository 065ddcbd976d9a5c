package countersign.agent.install;

import countersign.agent.EntryAgent;
import countersign.agent.HookAgent;
import countersign.agent.InstalledHook;
import countersign.gate.Request;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Countersign's entries among an agent's hooks: {@code {"hooks":{EVENT:[{"matcher","hooks":[HANDLER]}]}}}. */
record HookEntries(EntryAgent agent, HookScript script) implements HookFile {
    @Override
    public String connected(@Nullable String text) {
        return parse(text).edit(this::addTo);
    }

    /** A file that only connecting has changed goes back to what it was, down to an empty list or its not existing. */
    @Override
    public @Nullable String disconnected(Path file, @Nullable String text) {
        if (hooksIn(text).isEmpty()) {
            return text;
        }
        Optional<String> original =
                new Backups(file).texts().filter(old -> becomes(old, text)).findFirst();
        if (original.isPresent()) {
            return original.orElseThrow();
        }
        return becomes(null, text) && !Files.isSymbolicLink(file)
                ? null
                : parse(text).edit(this::removeFrom);
    }

    @Override
    public List<InstalledHook> hooksIn(@Nullable String text) {
        return in(parse(text).value());
    }

    @Override
    public boolean isCurrent(@Nullable String text) {
        ObjectNode settings = parse(text).value();
        ObjectNode wanted = settings.deepCopy();
        addTo(wanted);
        return wanted.equals(settings);
    }

    private boolean becomes(@Nullable String unconnected, @Nullable String text) {
        try {
            return hooksIn(unconnected).isEmpty() && connected(unconnected).equals(text);
        } catch (BadInput _) {
            return false;
        }
    }

    /** Leaves one entry for each event, replacing any of an earlier version or another home. */
    private void addTo(ObjectNode settings) {
        JsonNode found = settings.path("hooks");
        if (!found.isObject() && !found.isMissingNode() && !found.isNull()) {
            throw new BadInput("\"hooks\" must be an object");
        }
        removeEvents(
                settings,
                event -> agent.stageOf(event).isEmpty() && !agent.newsEvents().contains(event));
        ObjectNode hooks = settings.withObjectProperty("hooks");
        for (Request.Stage stage : Request.Stage.values()) {
            String event = agent.callEvents().get(stage);
            if (event != null) {
                // Only a failure to screen lets a call run. After any other, the agent's own prompt is still there.
                put(hooks, event, HookAgent.HOOK_TIMEOUT, stage == Request.Stage.SCREEN);
            }
        }
        agent.newsEvents()
                .forEach(event -> put(hooks, event, agent.timeoutLimit(event).orElse(HookScript.NEWS_TIMEOUT), false));
    }

    private void put(ObjectNode hooks, String event, Duration timeout, boolean blocking) {
        if (hooks.hasNonNull(event) && !hooks.path(event).isArray()) {
            throw new BadInput("\"hooks." + event + "\" must be an array");
        }
        ArrayNode groups = hooks.withArrayProperty(event);
        ObjectNode wanted = Json.object().put("matcher", "*");
        ObjectNode handler = agent.handler(script.command(event), timeout, blocking);
        wanted.putArray("hooks").add(agent.followUpEvents().contains(event) ? agent.inBackground(handler) : handler);
        // Codex trusts hooks by their position, so ours keeps its place and moves no other.
        int place = IntStream.range(0, groups.size())
                .filter(i -> hasOurs(groups.get(i))
                        && groups.get(i).path("hooks").valueStream().allMatch(this::isOurs))
                .findFirst()
                .orElse(groups.size());
        removeOurs(groups);
        groups.insert(place, wanted);
    }

    /** Takes out the entries of any version and home, with the lists that held nothing else. */
    private void removeFrom(ObjectNode settings) {
        removeEvents(settings, _ -> true);
        if (settings.path("hooks").isEmpty()) {
            settings.remove("hooks");
        }
    }

    private List<InstalledHook> in(JsonNode settings) {
        List<InstalledHook> found = new ArrayList<>();
        for (Map.Entry<String, JsonNode> event : settings.path("hooks").properties()) {
            for (int group = 0; group < event.getValue().size(); group++) {
                JsonNode entry = event.getValue().path(group);
                for (int index = 0; index < entry.path("hooks").size(); index++) {
                    JsonNode handler = entry.path("hooks").path(index);
                    if (isOurs(handler)) {
                        found.add(new InstalledHook(event.getKey(), group, index, entry.path("matcher"), handler));
                    }
                }
            }
        }
        return found;
    }

    private JsonText parse(@Nullable String settings) {
        return new JsonText(settings, agent.allowsComments());
    }

    private void removeEvents(ObjectNode settings, Predicate<String> which) {
        for (String event : in(settings).stream()
                .map(InstalledHook::event)
                .distinct()
                .filter(which)
                .toList()) {
            ObjectNode hooks = settings.withObjectProperty("hooks");
            removeOurs(hooks.withArrayProperty(event));
            if (hooks.path(event).isEmpty()) {
                hooks.remove(event);
            }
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
        String command = handler.path("command").stringValue("");
        return command.contains("/bin/sh '") && command.contains("/" + script.fileName() + "'");
    }
}
