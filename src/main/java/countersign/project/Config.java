package countersign.project;

import countersign.grant.EntryJson;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.text.BadInput;
import countersign.text.Visible;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code config.json} says. Its lists are rules, never grants: nothing copies them into a store.
 *
 * @param json the file as it stands; null when it is unreadable
 * @param keepDays how long calls that no person answered stay in the history
 * @param problems what could not be understood, each naming its place in the file
 */
public record Config(
        @Nullable ObjectNode json,
        boolean historyEnabled,
        int keepDays,
        HookSettings hooks,
        WindowSettings window,
        RuleSet rules,
        List<String> problems) {
    private static final int DEFAULT_KEEP_DAYS = 90;

    public static JsonFile<Config> file(Path path) {
        return new JsonFile<>(path, json -> read(json, path), Config::unreadable);
    }

    /** The file's content with a change made to it. An unreadable file is refused, lest it be overwritten. */
    public ObjectNode edited(Consumer<ObjectNode> change) {
        if (json == null) {
            throw new StoreFailure(problems.getFirst());
        }
        ObjectNode edited = json.deepCopy();
        change.accept(edited);
        return edited;
    }

    /** While the file is unreadable it may be saying no, so a history is carried on but never begun. */
    public boolean keepsHistory(Home home) {
        return json == null ? Files.exists(home.database()) : historyEnabled;
    }

    /** A typed count of days or seconds, as the file can hold it. Throws {@link BadInput} for anything else. */
    public static int wholeNumber(String typed, String unit) {
        if (!typed.strip().matches("0*[1-9][0-9]{0,8}")) {
            throw new BadInput("The number of " + unit + " must be a whole number from 1 to 999999999.");
        }
        return Integer.parseInt(typed.strip());
    }

    private static Config unreadable(String cause) {
        // Nothing is pruned while the setting that governs it is unknown.
        return new Config(
                null,
                true,
                Integer.MAX_VALUE,
                HookSettings.DEFAULT,
                WindowSettings.DEFAULT,
                new RuleSet(List.of(), cause),
                List.of(cause));
    }

    private static Config read(JsonNode json, Path path) {
        if (!(json instanceof ObjectNode root)) {
            throw new BadInput("it is not a JSON object");
        }
        for (Map.Entry<String, JsonNode> field : root.properties()) {
            if (!field.getKey().equals("approvals") && isMisplacedList(field.getKey(), field.getValue())) {
                throw new BadInput(
                        "the lists under \"" + Visible.line(field.getKey(), 40) + "\" belong in \"approvals\"");
            }
        }
        JsonNode history = section(root, "history", List.of("enabled", "keepDays"));
        JsonNode enabled = history.path("enabled");
        if (!enabled.isMissingNode() && !enabled.isBoolean()) {
            throw new BadInput("history.enabled must be true or false");
        }
        JsonNode keepDays = history.path("keepDays");
        if (!keepDays.isMissingNode() && !(keepDays.isInt() && keepDays.intValue() > 0)) {
            throw new BadInput("history.keepDays must be a whole number above 0");
        }
        List<String> problems = new ArrayList<>();
        RuleSet rules = rules(section(root, "approvals", List.of("allow", "deny", "escalate")), path, problems);
        WindowSettings window = WindowSettings.read(
                root.path("window"), mistake -> problems.add("In " + path + ", " + mistake + ". The default is used."));
        return new Config(
                root,
                enabled.booleanValue(true),
                keepDays.intValue(DEFAULT_KEEP_DAYS),
                HookSettings.read(section(root, "hooks", HookSettings.KEYS)),
                window,
                rules,
                List.copyOf(problems));
    }

    private static RuleSet rules(JsonNode approvals, Path path, List<String> problems) {
        List<Rule> rules = new ArrayList<>();
        String doubt = null;
        for (Side side : Side.values()) {
            JsonNode list = approvals.path(side.key());
            if (!list.isMissingNode() && !list.isArray()) {
                throw new BadInput("approvals." + side.key() + " must be a list");
            }
            for (int i = 0; i < list.size(); i++) {
                try {
                    rules.add(new Rule(Origin.CONFIG, side, EntryJson.read(list.get(i)), null));
                } catch (BadInput e) {
                    String problem = "Entry %d of approvals.%s in %s cannot be read: %s."
                            .formatted(i + 1, side.key(), path, e.getMessage());
                    problems.add(problem);
                    // A lost allow only costs a prompt. A lost refusal could be about any call.
                    doubt = side == Side.ALLOW ? doubt : problem;
                }
            }
        }
        return new RuleSet(rules, doubt);
    }

    private static boolean isMisplacedList(String key, JsonNode value) {
        return Stream.of(Side.values()).anyMatch(side -> side.key().equals(key) || value.has(side.key()));
    }

    /** A misspelt key is an error: ignoring it would drop refusals, or record what was not to be recorded. */
    private static JsonNode section(ObjectNode root, String name, List<String> keys) {
        JsonNode section = root.path(name);
        if (!section.isMissingNode() && !section.isObject()) {
            throw new BadInput("\"" + name + "\" must be an object");
        }
        for (String key : section.propertyNames()) {
            if (!keys.contains(key)) {
                throw new BadInput(unknownKey(name, key, keys));
            }
        }
        return section;
    }

    static String unknownKey(String section, String key, List<String> keys) {
        return "\"%s\" has no key \"%s\"; use %s".formatted(section, Visible.line(key, 40), String.join(", ", keys));
    }
}
