package countersign.project.config;

import countersign.grant.Change;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.RuleSet;
import countersign.project.Home;
import countersign.project.Problems;
import countersign.project.StandingProblems;
import countersign.project.file.JsonFile;
import countersign.text.BadInput;
import countersign.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code config.json} as it stands at each moment. Its lists hold bare entries, with no time or scope. */
public final class ConfigFile implements Layer {
    private final JsonFile<Config> file;
    private final StandingProblems problems;

    public ConfigFile(Home home, Problems problems) {
        this.file = Config.file(home.config());
        this.problems = new StandingProblems(problems);
    }

    public Config get() {
        Config now = file.get();
        if (problems.any() || !now.problems().isEmpty()) {
            String next = now.rules().doubt() == null
                    ? " Correct the file in an editor."
                    : " Until you correct the file in an editor, no grant allows a call.";
            problems.set(now.problems().stream().map(problem -> problem + next).toList());
        }
        return now;
    }

    /** Looks again at a file that has a problem, so that its notice goes without waiting for a call. */
    public void recheck() {
        if (problems.any()) {
            get();
        }
    }

    /** Writes {@code history.keepDays} as {@link #edit} does, and returns the configuration as it then stands. */
    public Config keepDays(int days) {
        edit(json -> Config.section(json, "history").put("keepDays", days));
        return get();
    }

    /**
     * Changes the file as it stands at this moment, and keeps whatever the change does not touch.
     *
     * @throws StoreFailure if the file cannot be read or written; it is left as it was
     */
    public void edit(Consumer<ObjectNode> change) {
        file.update(now -> Optional.of(now.edited(change)));
    }

    @Override
    public Origin origin() {
        return Origin.CONFIG;
    }

    @Override
    public RuleSet rules() {
        return get().rules();
    }

    @Override
    public Grants read() {
        Config config = get();
        Grants lists = config.json() == null ? Grants.NONE : listsOf(config.json());
        return new Grants(
                lists.allow(),
                lists.deny(),
                lists.escalate(),
                config.problems().isEmpty() ? null : String.join(" ", config.problems()));
    }

    @Override
    public List<Change> apply(List<Change> changes) {
        List<Change> made = new ArrayList<>();
        edit(config -> {
            Grants before = listsOf(config);
            Grants after = before.with(changes);
            made.clear();
            made.addAll(before.effective(changes));
            made.stream().map(Change::side).distinct().forEach(side -> {
                ArrayNode list = emptied(config, side);
                after.members(side)
                        .forEach(member ->
                                list.add(member instanceof Grant ? member.json().get("entry") : member.json()));
            });
        });
        return made;
    }

    /** Something else in a list's place may be refusals, wrongly written, and is not overwritten. */
    private ArrayNode emptied(ObjectNode config, Side side) {
        JsonNode approvals = config.path("approvals");
        if (!(approvals.isMissingNode() || approvals.isObject())
                || (approvals.has(side.key()) && !approvals.path(side.key()).isArray())) {
            throw new StoreFailure("In " + file.path() + ", approvals." + side.key()
                    + " cannot be read. Correct the file in an editor first.");
        }
        return config.withObjectProperty("approvals").putArray(side.key());
    }

    private static Grants listsOf(ObjectNode config) {
        return new Grants(
                members(config, Side.ALLOW), members(config, Side.DENY), members(config, Side.ESCALATE), null);
    }

    private static List<Member> members(ObjectNode config, Side side) {
        JsonNode list = config.path("approvals").path(side.key());
        return list.isArray() ? list.valueStream().map(ConfigFile::member).toList() : List.of();
    }

    private static Member member(JsonNode entry) {
        try {
            return new Grant(EntryJson.read(entry), null, Json.object().set("entry", entry));
        } catch (BadInput e) {
            return new Member.Skipped(entry, e.getMessage());
        }
    }
}
