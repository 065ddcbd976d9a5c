package countersign.gate;

import static java.util.Objects.requireNonNullElse;

import countersign.call.RealPath;
import countersign.call.Site;
import countersign.policy.Examination;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.DigestKeyFile;
import countersign.project.Home;
import countersign.project.config.ConfigFile;
import countersign.project.config.Level;
import countersign.project.lists.ProjectLists;
import countersign.project.lists.Projects;
import countersign.project.lists.UserLists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the rules that bear on a call, each as it stands at this moment, and applies them. */
public final class Rules {
    private final ConfigFile config;
    private final UserLists user;
    private final Projects projects;
    private final Policy policy;

    Rules(Home home, ConfigFile config, UserLists user, Projects projects, DigestKeyFile keys) {
        this.config = config;
        this.user = user;
        this.projects = projects;
        this.policy = new Policy(home.guarded(), home.environment(), keys::get);
    }

    public Policy policy() {
        return policy;
    }

    /** The layers that apply everywhere. Each list below goes on from the one before, in the order of {@link Origin}. */
    public List<Layer> layers() {
        return List.of(config, user);
    }

    public List<Layer> layers(Path project) {
        List<Layer> layers = new ArrayList<>(layers());
        layers.add(projects.at(project));
        return layers;
    }

    public List<Layer> layers(Conversation conversation, @Nullable ToolGrantSet turn) {
        List<Layer> layers = new ArrayList<>(layers(conversation.project().root()));
        layers.add(conversation.grants());
        if (turn != null) {
            layers.add(turn);
        }
        return layers;
    }

    /** Where a rule of this origin is kept for the call; nothing for the turn of a call that has none. */
    Optional<Layer> layer(Pending pending, Origin origin) {
        return Layer.find(layers(pending.conversation(), pending.turn()), origin);
    }

    List<RuleSet> of(Conversation conversation, @Nullable ToolGrantSet turn) {
        boolean placed = conversation.isPlaced();
        List<RuleSet> rules = inForce(layers(conversation, turn));
        if (!placed) {
            // Even if the database is back since the call came: it may name another project, with refusals of its own.
            rules.add(new RuleSet(
                    List.of(), ConversationGrants.doubt("the history could not be read when this call came.")));
        }
        return rules;
    }

    static List<RuleSet> inForce(List<Layer> layers) {
        List<RuleSet> rules = new ArrayList<>();
        layers.forEach(layer -> rules.add(layer.rules()));
        return rules;
    }

    public List<RuleSet> of(Pending pending) {
        return of(pending, policy.examine(pending.subject()));
    }

    /** {@code call} is the pending one or an edited form of it, already read. */
    public List<RuleSet> of(Pending pending, Examination call) {
        List<RuleSet> rules = of(pending.conversation(), pending.turn());
        rules.addAll(elsewhere(call));
        return rules;
    }

    /** The refusals of the other projects that the call works in. Their grants stay with their own conversations. */
    List<RuleSet> elsewhere(Examination call) {
        Site site = call.effects().subject().site();
        Set<Path> folders = new LinkedHashSet<>(call.effects().folders());
        if (!folders.contains(site.cwd())) {
            folders.add(requireNonNullElse(RealPath.of(site.cwd()), site.cwd()));
        }
        return projects.around(folders, site.project()).stream()
                .map(ProjectLists::refusals)
                .toList();
    }

    /** Follow, for a call that cannot be held when it is screened. */
    Level level(Request request) {
        return request.has(Request.Trait.REVIEWABLE)
                ? config.get().hooks().level(request.conversation())
                : Level.FOLLOW;
    }

    Verdict decide(Pending pending) {
        Examination call = policy.examine(pending.subject());
        return limited(call.decide(of(pending, call)), pending);
    }

    /** No grant applies to a call that can only be allowed once. */
    static Verdict limited(Verdict verdict, Pending pending) {
        return verdict.kind() == Verdict.Kind.ALLOW && pending.request().has(Request.Trait.ONCE_ONLY)
                ? new Verdict(
                        Verdict.Kind.ASK,
                        List.of(),
                        "The agent does not show all that would run, or wants a person to see it, so no grant applies.")
                : verdict;
    }
}
