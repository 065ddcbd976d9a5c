package countersign.project.config;

import countersign.grant.EntryJson;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.project.file.JsonFile;
import countersign.text.BadInput;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code config.json} says. Its lists are rules, never grants: nothing copies them into a store.
 *
 * @param json the file as it stands; null when it is unreadable
 *
 * @param problems what could not be understood, each naming its place in the file
 */
public record Config(
        @Nullable ObjectNode json,
        HistorySettings history,
        HookSettings hooks,
        WindowSettings window,
        RuleSet rules,
        List<String> problems) {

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

    /** A section of settings, for changing it. One that is not an object has been reported, and holds no setting to keep. */
    public static ObjectNode section(ObjectNode config, String name) {
        return config.get(name) instanceof ObjectNode section ? section : config.putObject(name);
    }

    /** A typed count of days or seconds, as the file can hold it. Throws {@link BadInput} for anything else. */
    public static int wholeNumber(String typed, String unit) {
        if (!typed.strip().matches("0*[1-9][0-9]{0,8}")) {
            throw new BadInput("The number of " + unit + " must be a whole number from 1 to 999999999.");
        }
        return Integer.parseInt(typed.strip());
    }

    private static Config unreadable(String cause) {
        return new Config(
                null,
                HistorySettings.UNKNOWN,
                HookSettings.DEFAULT,
                WindowSettings.DEFAULT,
                new RuleSet(List.of(), cause),
                List.of(cause));
    }

    private static Config read(JsonNode json, Path path) {
        if (!(json instanceof ObjectNode root)) {
            throw new BadInput("it is not a JSON object");
        }
        List<String> problems = new ArrayList<>();
        Consumer<String> mistakes = mistake -> problems.add("In " + path + ", " + mistake);
        RuleSet rules = rules(root, path, problems);
        return new Config(
                root,
                HistorySettings.read(root, mistakes),
                HookSettings.read(root, mistakes),
                WindowSettings.read(root, mistakes),
                rules,
                problems.stream().distinct().toList());
    }

    /** A lost allow only costs a prompt. A lost refusal could be about any call, so it puts them all in doubt. */
    private static RuleSet rules(ObjectNode root, Path path, List<String> problems) {
        List<String> doubts = new ArrayList<>();
        List<String> lists = Stream.of(Side.values()).map(Side::key).toList();
        var approvals = new Section(root, "approvals", lists, mistake -> doubts.add("In " + path + ", " + mistake));
        List<Rule> rules = new ArrayList<>();
        for (Side side : Side.values()) {
            List<String> lost = side == Side.ALLOW ? problems : doubts;
            root.forEachEntry((key, value) -> {
                if (!key.equals("approvals") && (key.equals(side.key()) || value.has(side.key()))) {
                    lost.add("In %s, the lists under \"%s\" belong in \"approvals\"."
                            .formatted(path, Visible.line(key, 40)));
                }
            });
            JsonNode list = approvals.get(side.key());
            if (!list.isMissingNode() && !list.isArray()) {
                lost.add("In %s, approvals.%s must be a list.".formatted(path, side.key()));
            }
            for (int i = 0; list.isArray() && i < list.size(); i++) {
                try {
                    rules.add(new Rule(Origin.CONFIG, side, EntryJson.read(list.get(i)), null));
                } catch (BadInput e) {
                    lost.add("Entry %d of approvals.%s in %s cannot be read: %s."
                            .formatted(i + 1, side.key(), path, e.getMessage()));
                }
            }
        }
        problems.addAll(doubts);
        var set = new RuleSet(rules, doubts.isEmpty() ? null : doubts.getFirst());
        problems.addAll(set.mistakes());
        return set;
    }
}
