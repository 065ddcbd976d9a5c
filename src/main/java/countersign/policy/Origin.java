package countersign.policy;

import countersign.grant.Scope;
import java.util.Locale;

/** Where a rule is kept. The order is that of the layers: from the widest and longest-lived to the narrowest. */
public enum Origin {
    CONFIG,
    /** The lists that hold in every project. */
    USER,
    PROJECT,
    CONVERSATION,
    TURN;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether its rules apply in more than one conversation. */
    public boolean isShared() {
        return compareTo(CONVERSATION) < 0;
    }

    /** The lifetime that a grant kept here states. */
    public Scope scope() {
        return isShared() ? Scope.ALWAYS : Scope.SESSION;
    }

    /** "this conversation", "the project". */
    public String place() {
        return switch (this) {
            case CONFIG -> "config.json";
            case USER -> "every project";
            case PROJECT -> "the project";
            case CONVERSATION -> "this conversation";
            case TURN -> "this turn";
        };
    }
}
