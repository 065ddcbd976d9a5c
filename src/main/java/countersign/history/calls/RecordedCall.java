package countersign.history.calls;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.history.conversations.Titles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as a list shows it.
 *
 * @param at when it was decided
 * @param ran null when that is not known
 * @param answer the button that the person pressed, if any
 * @param effects null for a call of an earlier version that has not been classed
 */
public record RecordedCall(
        long id,
        Instant at,
        ConversationId conversation,
        @Nullable String title,
        Path project,
        String tool,
        String gist,
        Outcome.Decision decision,
        Outcome.By by,
        @Nullable Boolean ran,
        @Nullable String answer,
        @Nullable RecordedEffects effects,
        List<RecordedRule> rules,
        boolean imported) {
    public boolean hasRun() {
        return Boolean.TRUE.equals(ran);
    }

    public String conversationLabel() {
        return Titles.label(title, conversation);
    }
}
