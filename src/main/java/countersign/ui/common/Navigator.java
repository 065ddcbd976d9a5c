package countersign.ui.common;

import countersign.call.ConversationId;

/** Lets one screen send the person to something on another. */
public interface Navigator {
    void showConversation(ConversationId conversation);

    void showCall(long callId);

    /** The calls that a rule decided, and the one whose answer made it. {@code text} names the rule for the person. */
    void showCallsOfRule(long ruleId, String text);

    void showCallsOf(ConversationId conversation);
}
