package countersign.ui.common;

import countersign.call.ConversationId;

/** Lets one screen send the person to something on another. */
public interface Navigator {
    void showConversation(ConversationId conversation);
}
