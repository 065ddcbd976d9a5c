package countersign.policy;

import java.util.Locale;

/** Where a rule is kept. */
public enum Origin {
    CONFIG,
    PROJECT,
    CONVERSATION,
    TURN;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
