package countersign.grant;

import java.util.List;
import java.util.Locale;

/** Which list a rule is on. Only the configuration has an escalate list. */
public enum Side {
    ALLOW,
    DENY,
    ESCALATE;

    /** The two lists that hold grants. */
    public static List<Side> granted() {
        return List.of(ALLOW, DENY);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
