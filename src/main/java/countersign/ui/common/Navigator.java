package countersign.ui.common;

import countersign.call.ConversationId;
import java.nio.file.Path;

/** Lets one screen send the person to something on another. */
public interface Navigator {
    void showConversation(ConversationId conversation);

    /** A turn or session grant, by its id in the record. */
    void showGrant(ConversationId conversation, long ruleId);

    void showProjectGrant(Path project, long ruleId);

    /** A grant that holds in every project. */
    void showUserGrant(long ruleId);

    /** The grants that are suggested for a project. */
    void showSuggestions(Path project);

    void showCall(long callId);

    /** The calls that a rule decided, and the one whose answer made it. {@code text} names the rule for the person. */
    void showCallsOfRule(long ruleId, String text);

    void showCallsOf(ConversationId conversation);
}
