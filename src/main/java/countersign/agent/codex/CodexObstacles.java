package countersign.agent.codex;

import countersign.agent.InstalledHook;
import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.call.Checkout;
import countersign.call.RealPath;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Codex skips a hook that the person has not trusted in its present form, and says nothing of it when headless. */
final class CodexObstacles {
    private static final Set<String> WITHOUT_MATCHER = Set.of("UserPromptSubmit", "Stop", "Interrupt");

    private CodexObstacles() {}

    static List<Problem> find(Home home, List<InstalledHook> hooks, List<Path> folders) {
        Path file = home.folderOf(Codex.SETTINGS).resolve("config.toml");
        JsonNode config;
        try {
            config = SettingsFiles.read(file);
        } catch (IOException | BadInput e) {
            return List.of(Problem.unreadable(file, e));
        }
        List<Problem> problems =
                new ArrayList<>(flawsOf(home.folderOf(Codex.SETTINGS).resolve("hooks.json")));
        List<String> untrusted = new ArrayList<>();
        for (InstalledHook hook : hooks) {
            JsonNode state = stateOf(hook, home, config);
            if (SettingsFiles.isFalse(state.path("enabled"))) {
                problems.add(
                        SettingsFiles.switchedOff(file, "enabled = false under Countersign's [hooks.state] tables"));
            } else if (!hash(hook).equals(state.path("trusted_hash").stringValue(""))) {
                untrusted.add(hook.event());
            }
        }
        if (!untrusted.isEmpty()) {
            problems.add(new Problem(
                    "Codex skips these hooks until you trust them: " + String.join(", ", untrusted) + ".",
                    "Start codex in a terminal, and trust them when it says \"Hooks need review\"."));
        }
        Stream.concat(
                        Stream.of(file),
                        folders.stream()
                                .filter(folder -> isTrusted(folder, config))
                                .map(folder -> folder.resolve(".codex/config.toml")))
                .flatMap(one -> switchedOff(one).stream())
                .forEach(problems::add);
        return problems;
    }

    /** What Codex stores on trusting a hook: a digest of the entry, less the parts that it ignores or caps. */
    static String hash(InstalledHook hook) {
        ObjectNode handler =
                Json.object().put("async", false).setAll(hook.handler().asObject());
        new Codex()
                .timeoutLimit(hook.event())
                .map(limit -> (int) limit.toSeconds())
                .ifPresent(limit -> handler.put(
                        "timeout", Math.min(limit, handler.path("timeout").intValue(limit))));
        ObjectNode identity = Json.object().put("event_name", snakeCase(hook.event()));
        identity.putArray("hooks").add(handler);
        if (hook.matcher().isString() && !WITHOUT_MATCHER.contains(hook.event())) {
            identity.set("matcher", hook.matcher());
        }
        return "sha256:" + Sha256.of(StableJson.write(identity));
    }

    /** The feature's older name still counts where the newer is not given. */
    private static Optional<Problem> switchedOff(Path file) {
        JsonNode features = SettingsFiles.orEmpty(file).path("features");
        String key = features.has("hooks") ? "hooks" : "codex_hooks";
        return SettingsFiles.isFalse(features.path(key))
                ? Optional.of(SettingsFiles.switchedOff(file, key + " = false under [features]"))
                : Optional.empty();
    }

    /** Either of these makes Codex discard the whole file. */
    private static List<Problem> flawsOf(Path file) {
        List<Problem> flaws = new ArrayList<>();
        String ignored = "Codex ignores all of " + file + ", because it ";
        try {
            if (Files.readString(file).startsWith("\uFEFF")) {
                flaws.add(new Problem(ignored + "starts with a byte order mark.", "Save it as UTF-8 without one."));
            }
            if (SettingsFiles.read(file).findValuesAsString("type").contains("http")) {
                flaws.add(new Problem(ignored + "has a hook of the type \"http\".", "Remove that hook."));
            }
        } catch (IOException | BadInput e) {
            flaws.add(Problem.unreadable(file, e));
        }
        return flaws;
    }

    private static JsonNode stateOf(InstalledHook hook, Home home, JsonNode config) {
        String position = ":" + snakeCase(hook.event()) + ":" + hook.group() + ":" + hook.index();
        JsonNode states = config.at("/hooks/state");
        String key = home.folderOf(Codex.SETTINGS).resolve("hooks.json") + position;
        Path real = RealPath.of(home.folderOf(Codex.SETTINGS));
        return states.path(states.has(key) || real == null ? key : real.resolve("hooks.json") + position);
    }

    /** Codex reads a project's settings only once the project is trusted. */
    private static boolean isTrusted(Path folder, JsonNode config) {
        return Stream.of(folder, Checkout.around(folder).project())
                .map(path -> config.path("projects").path(path.toString()).path("trust_level"))
                .anyMatch(level -> level.stringValue("").equals("trusted"));
    }

    private static String snakeCase(String event) {
        return event.replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }
}
