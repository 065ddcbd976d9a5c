package countersign.editor;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.grant.Dialect;
import countersign.grant.GrantStore;
import countersign.history.calls.RuleId;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.project.Home;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Whose grants are being looked at. Equal contexts are the same place. */
public sealed interface GrantContext {
    static GrantContext ofConversation(ConversationId id, Path project) {
        return new OfConversation(id, project);
    }

    static GrantContext ofProject(Path root) {
        return new OfProject(root);
    }

    /** The lists that hold in every project. A typed call is tried in a project that does not exist. */
    static GrantContext ofEveryProject(Home home) {
        return new OfEveryProject(home.user().resolve("any-project"));
    }

    /** The declared rules. A typed call is tried as if made in {@code folder}. */
    static GrantContext ofConfig(Path folder) {
        return new OfConfig(folder);
    }

    static GrantContext ofSloth(
            Object key, GrantStore conversation, @Nullable GrantStore projectLists, @Nullable Path project) {
        return new OfSloth(key, conversation, projectLists, requireNonNullElse(project, Path.of("/")));
    }

    Path project();

    default Dialect dialect() {
        return Dialect.COUNTERSIGN;
    }

    /** The store that the screen is about; the others are shown beside it. */
    default Origin main() {
        return Origin.CONVERSATION;
    }

    default long ruleId(Rule rule) {
        return RuleId.of(rule, project());
    }

    record OfConversation(ConversationId id, Path project) implements GrantContext {

        @Override
        public long ruleId(Rule rule) {
            return RuleId.of(rule, id, project);
        }
    }

    record OfProject(Path project) implements GrantContext {

        @Override
        public Origin main() {
            return Origin.PROJECT;
        }
    }

    record OfEveryProject(Path project) implements GrantContext {

        @Override
        public Origin main() {
            return Origin.USER;
        }
    }

    record OfConfig(Path project) implements GrantContext {

        @Override
        public Origin main() {
            return Origin.CONFIG;
        }
    }

    /** A conversation of Gaunt Sloth's. The console's configuration and record have no part in it. */
    record OfSloth(
            Object key, GrantStore conversation, @Nullable GrantStore lists, Path project) implements GrantContext {

        @Override
        public Dialect dialect() {
            return Dialect.GAUNT_SLOTH;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfSloth sloth && key.equals(sloth.key);
        }

        @Override
        public int hashCode() {
            return key.hashCode();
        }
    }
}
