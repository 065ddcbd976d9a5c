package countersign.gate;

import countersign.policy.Examination;
import countersign.policy.Policy;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.Config;
import countersign.project.Home;
import countersign.project.JsonFile;
import countersign.project.Problems;
import countersign.project.StandingProblems;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Gathers the rules that bear on a call, each as it stands at this moment, and applies them. */
public final class Rules {
    private final JsonFile<Config> config;
    private final Policy policy;
    private final StandingProblems problems;

    Rules(Home home, Problems problems) {
        this.config = Config.file(home.config());
        this.policy = new Policy(home.guarded(), home.environment());
        this.problems = new StandingProblems(problems);
    }

    public Policy policy() {
        return policy;
    }

    public Config config() {
        Config now = config.get();
        if (problems.any() || !now.problems().isEmpty()) {
            String next = now.rules().doubt() == null
                    ? " Correct the file in an editor."
                    : " Until you correct the file in an editor, no grant allows a call.";
            problems.set(now.problems().stream().map(problem -> problem + next).toList());
        }
        return now;
    }

    /** Looks again at a configuration that has a problem, so that its notice goes without waiting for a call. */
    void recheck() {
        if (problems.any()) {
            config();
        }
    }

    /**
     * Writes {@code history.keepDays}, and returns the configuration as it then stands.
     *
     * @throws StoreFailure if the file cannot be read or written; it is left as it was
     */
    public Config keepDays(int days) {
        configure(json -> json.withObjectProperty("history").put("keepDays", days));
        return config();
    }

    /**
     * Changes {@code config.json} as it stands at this moment, and keeps whatever the change does not touch.
     *
     * @throws StoreFailure if the file cannot be read or written; it is left as it was
     */
    public void configure(Consumer<ObjectNode> change) {
        config.update(now -> Optional.of(now.edited(change)));
    }

    public List<RuleSet> of(Conversation conversation, @Nullable ToolGrantSet turn) {
        boolean placed = conversation.isPlaced();
        RuleSet own = conversation.grants().rules();
        if (!placed && own.doubt() == null) {
            // The database is back since the call came, and may name another project, with refusals of its own.
            own = new RuleSet(
                    own.rules(), ConversationGrants.doubt("the history could not be read when this call came."));
        }
        return List.of(
                config().rules(), conversation.project().rules(), own, turn == null ? RuleSet.EMPTY : turn.rules());
    }

    public List<RuleSet> of(Pending pending) {
        return of(pending.conversation(), pending.turn());
    }

    /** Whether "Review everything" asks about this call when it is screened. */
    boolean reviews(Request request) {
        return request.has(Request.Trait.REVIEWABLE) && config().hooks().reviews(request.conversation());
    }

    /** The call as it stands now, to be decided by any layers. */
    Function<List<RuleSet>, Verdict> examine(Pending pending) {
        Examination call = policy.examine(pending.subject());
        return layers -> limited(call.decide(layers), pending);
    }

    Verdict decide(Pending pending) {
        return examine(pending).apply(of(pending));
    }

    private static Verdict limited(Verdict verdict, Pending pending) {
        return verdict.kind() == Verdict.Kind.ALLOW && pending.request().has(Request.Trait.ONCE_ONLY)
                ? new Verdict(
                        Verdict.Kind.ASK,
                        List.of(),
                        "The agent does not show all that would run, or wants a person to see it, so no grant applies.")
                : verdict;
    }
}
