package countersign.gate;

import countersign.advice.Suggestions;
import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Site;
import countersign.call.ToolCall;
import countersign.grant.Grants;
import countersign.grant.StoreFailure;
import countersign.history.calls.GrantRecords;
import countersign.history.db.Rescue;
import countersign.history.db.Sql;
import countersign.policy.Examination;
import countersign.policy.Policy;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.DigestKeyFile;
import countersign.project.Home;
import countersign.project.config.ConfigFile;
import countersign.project.config.HookSettings;
import countersign.project.config.Level;
import countersign.project.lists.Projects;
import countersign.project.lists.UserLists;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides from the files alone, for commands that run without the console. It grants, asks and records nothing. */
public final class StoredRules {

    private final Home home;
    private final Rules rules;
    private final ConfigFile config;
    private final Projects projects;
    private final StoredConversations conversations;

    /** {@code problems} hears what could not be read. */
    public StoredRules(Home home, Consumer<String> problems) {
        this.home = home;
        this.conversations = new StoredConversations(home.database());
        this.config = new ConfigFile(home, problems::accept);
        this.projects = new Projects(home, problems::accept);
        this.rules = new Rules(
                home,
                config,
                new UserLists(home, problems::accept),
                projects,
                new DigestKeyFile(home, problems::accept, false));
    }

    public Policy policy() {
        return rules.policy();
    }

    /** Whether the level may have had the console hold this call. Grants are left out, so it errs towards yes. */
    public boolean reviews(Request request) {
        Site site = Checkout.site(Checkout.around(request.cwd()).project(), request.cwd());
        return Screening.takes(
                rules.level(request), policy().examine(policy().subject(request.call(), site)), List.of());
    }

    /** For a project, or for every project if it is null. */
    public Suggestions suggest(GrantRecords records, @Nullable Path project) {
        HookSettings hooks = config.get().hooks();
        var setting = new Suggestions.Setting(
                policy(),
                project,
                Rules.inForce(project == null ? rules.layers() : rules.layers(project)),
                this::layers,
                (conversation, call) -> hooks.level(conversation) == Level.EVERYTHING
                        && Screening.takes(Level.EVERYTHING, call, List.of()));
        return Suggestions.of(
                setting,
                project == null ? records.latest(Suggestions.CALLS) : records.latest(project, Suggestions.CALLS),
                records.refused(project, Suggestions.CALLS));
    }

    /** By the configuration, the lists for every project and those of the project around {@code cwd}. */
    public Verdict decide(ToolCall call, Path cwd) {
        return decide(call, cwd, Checkout.around(cwd).project(), RuleSet.EMPTY);
    }

    /**
     * For an agent at work: by its conversation's stored grants too, and in the project where that began. In the
     * console's stead, it notes what has become of the lists around {@code cwd}.
     */
    public Verdict decide(ToolCall call, Path cwd, ConversationId conversation) {
        projects.at(Checkout.around(cwd).project()).follow();
        if (!Files.isRegularFile(home.database()) || !config.get().history().isKept(home)) {
            return decide(call, cwd);
        }
        try {
            return conversations
                    .find(conversation)
                    .map(row -> decide(call, cwd, row.project(), row.rules()))
                    .orElseGet(() -> decide(call, cwd));
        } catch (StoreFailure e) {
            return decideDespite(e, call, cwd, conversation);
        }
    }

    /** A database that cannot be opened may still show the conversation's refusals. If not, the call is asked. */
    private Verdict decideDespite(StoreFailure failure, ToolCall call, Path cwd, ConversationId conversation) {
        try {
            return Rescue.of(home.database(), conversation)
                    .map(row -> new StoredConversations.Row(row.project(), new Grants(List.of(), row.refusals(), null)))
                    .map(row -> decide(call, cwd, row.project(), row.rules()))
                    .orElseGet(() -> decide(call, cwd));
        } catch (StoreFailure e) {
            // The console carries on without another program's database, and so does this.
            String doubt = failure instanceof Sql.Failure ? ConversationGrants.doubt(failure.getMessage()) : null;
            return decide(call, cwd, Checkout.around(cwd).project(), new RuleSet(List.of(), doubt));
        }
    }

    private Verdict decide(ToolCall call, Path cwd, Path project, RuleSet conversation) {
        Examination examined = policy().examine(policy().subject(call, Checkout.site(project, cwd)));
        List<RuleSet> layers = layers(examined);
        layers.add(conversation);
        return examined.decide(layers);
    }

    /** The configuration, the lists of the call's project, and the refusals of the others that it works in. */
    public List<RuleSet> layers(Examination call) {
        List<RuleSet> layers =
                Rules.inForce(rules.layers(call.effects().subject().site().project()));
        layers.addAll(rules.elsewhere(call));
        return layers;
    }
}
