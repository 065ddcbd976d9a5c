package countersign.advice;

import java.util.Locale;

/** A reason to look twice at a grant. */
public record Flag(Kind kind, String why) {
    public enum Kind {
        BROKEN,
        WIDE,
        UNUSED,
        REDUNDANT,
        SHADOWED,
        VANISHED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
