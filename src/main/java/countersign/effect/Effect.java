package countersign.effect;

import countersign.effect.place.Place;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a call does.
 *
 * @param target what it is done to or by: a path, a host or a program
 * @param place where it is done; null for an effect that has none, such as printing
 * @param certain false if the call only may have it. That stops a grant, but holds the call where a refusal would refuse.
 */
public record Effect(
        EffectKind kind, String target, @Nullable Place place, boolean certain) {

    /** The target of a download whose host cannot be told. */
    public static final String UNKNOWN_HOST = "";

    static Effect of(EffectKind kind, String target) {
        return new Effect(kind, target, null, true);
    }

    static Effect at(EffectKind kind, Place place) {
        return new Effect(kind, place.text(), place, true);
    }

    /** Whether it is "outside" only because its place cannot be told, which is no ground for a warning. */
    public boolean isUnplaced() {
        return kind == EffectKind.OUTSIDE && !certain && (place == null || place.path() == null);
    }

    Effect doubted() {
        return new Effect(kind, target, place, false);
    }
}
