package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.editor.GrantContext;
import countersign.history.sloth.SlothTurn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conversation that is open. Its texts are safe to show, but for the turns.
 *
 * @param id null unless the conversation is the console's own
 * @param warning empty when there is none
 */
record Detail(
        Row row,
        @Nullable ConversationId id,
        String place,
        String facts,
        String warning,
        GrantContext grants,
        List<SlothTurn> turns) {}
