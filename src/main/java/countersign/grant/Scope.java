package countersign.grant;

import java.util.Locale;

/** The lifetime that a stored grant states. Where the grant is kept decides it, whatever the text claims. */
public enum Scope {
    SESSION,
    ALWAYS;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
