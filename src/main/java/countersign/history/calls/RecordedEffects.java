package countersign.history.calls;

import static java.util.stream.Collectors.joining;

import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The kinds of effect that a call had, without their targets.
 *
 * @param possible those that it only may have had
 */
public record RecordedEffects(Set<EffectKind> certain, Set<EffectKind> possible) {
    private static final String DOUBT = "?";

    public static RecordedEffects of(Effects effects) {
        Set<EffectKind> certain = EnumSet.noneOf(EffectKind.class);
        Set<EffectKind> possible = EnumSet.noneOf(EffectKind.class);
        for (Step step : effects.allSteps()) {
            for (Effect effect : step.effects()) {
                if (!effect.isUnplaced()) {
                    (effect.certain() ? certain : possible).add(effect.kind());
                }
            }
        }
        if (effects.obstacle() != null) {
            possible.add(EffectKind.RUN);
        }
        possible.removeAll(certain);
        return new RecordedEffects(certain, possible);
    }

    /** Reads what {@link #write} wrote. A kind that this version does not know counts as running something. */
    static RecordedEffects read(String stored) {
        Set<EffectKind> certain = EnumSet.noneOf(EffectKind.class);
        Set<EffectKind> possible = EnumSet.noneOf(EffectKind.class);
        for (String word : stored.split(" ", -1)) {
            (word.endsWith(DOUBT) ? possible : certain)
                    .add(EffectKind.named(word.replace(DOUBT, "")).orElse(EffectKind.RUN));
        }
        return new RecordedEffects(certain, possible);
    }

    /** "read write destroy?". */
    public String write() {
        return Stream.concat(
                        certain.stream().map(EffectKind::key), possible.stream().map(kind -> kind.key() + DOUBT))
                .collect(joining(" "));
    }

    /** The certain ones first. */
    public List<EffectKind> dangers() {
        return all().filter(EffectKind::isDanger).toList();
    }

    public boolean onlyReads() {
        return certain.contains(EffectKind.READ) && all().allMatch(EffectKind.READ::equals);
    }

    private Stream<EffectKind> all() {
        return Stream.concat(certain.stream(), possible.stream());
    }
}
