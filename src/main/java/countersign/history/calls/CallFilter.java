package countersign.history.calls;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Which recorded calls are wanted. A part that is null or empty lets every call through.
 *
 * @param text looked for in the tool's name and the call's gist
 * @param rule the id of a rule that decided the call, or that the answer to it made
 */
public record CallFilter(
        Outcome.@Nullable Decision decision,
        Outcome.@Nullable By by,
        @Nullable String agent,
        @Nullable Path project,
        String text,
        @Nullable ConversationId conversation,
        @Nullable Long rule,
        @Nullable Slice slice) {
    public static final CallFilter ALL = new CallFilter(null, null, null, null, "", null, null, null);

    public static CallFilter of(ConversationId conversation) {
        return new CallFilter(null, null, null, null, "", conversation, null, null);
    }

    public static CallFilter ofRule(long rule) {
        return new CallFilter(null, null, null, null, "", null, rule, null);
    }

    public static CallFilter of(Slice slice) {
        return new CallFilter(null, null, null, null, "", null, null, slice);
    }

    /** This filter's conversation, rule and slice, with the other parts replaced. */
    public CallFilter narrowed(
            Outcome.@Nullable Decision decision,
            Outcome.@Nullable By by,
            @Nullable String agent,
            @Nullable Path project,
            String text) {
        return new CallFilter(decision, by, agent, project, text, conversation, rule, slice);
    }
}
