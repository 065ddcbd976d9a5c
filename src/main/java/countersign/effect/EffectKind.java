package countersign.effect;

import java.util.Locale;
import java.util.Optional;

/** What a call can do. */
public enum EffectKind {
    READ,
    WRITE,
    COMMIT,
    BUILD,
    QUERY,
    FETCH,
    RUN,
    DESTROY,
    PUBLISH,
    PRIVILEGE,
    SECRET,
    CODE,
    AUTORUN,
    OUTSIDE;

    private final String key = name().toLowerCase(Locale.ROOT);

    public static Optional<EffectKind> named(String key) {
        for (EffectKind kind : values()) {
            if (kind.key.equals(key)) {
                return Optional.of(kind);
            }
        }
        return Optional.empty();
    }

    public String key() {
        return key;
    }

    /** Whether it is done at a place on the disk. */
    public boolean hasPlace() {
        return this != FETCH && this != PUBLISH && this != PRIVILEGE && this != CODE;
    }

    public boolean isDanger() {
        return compareTo(RUN) > 0;
    }
}
