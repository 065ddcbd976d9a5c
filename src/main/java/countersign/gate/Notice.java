package countersign.gate;

import countersign.call.ConversationId;
import countersign.grant.Grant;
import java.util.List;

/** Something that the person should know, shown until they dismiss it or it is over. */
public sealed interface Notice {
    record Problem(String text) implements Notice {}

    /** An agent is running calls that nobody is asked about. */
    record Unattended(ConversationId conversation, String title) implements Notice {}

    /** A conversation came back, and these grants with it. */
    record Restored(ConversationId conversation, String title, List<Grant> allow, List<Grant> deny) implements Notice {}
}
