package countersign.gate;

import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.policy.Coverage;
import countersign.policy.Examination;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.config.Level;
import java.util.List;

/** Which calls a {@link Level} takes from the agent's own rules, to be decided by a grant or by the person. */
public final class Screening {
    private Screening() {}

    public static boolean takes(Level level, Examination call, List<RuleSet> layers) {
        Effects effects = call.effects();
        return switch (level) {
            case FOLLOW -> false;
            case DANGEROUS ->
                isUnread(effects)
                        || (effects.steps().stream().anyMatch(Screening::hasDanger)
                                && !onlyTheRestIsOpen(call, layers));
            case EVERYTHING -> !onlyReadsProject(effects);
        };
    }

    /** A danger could be anywhere in it. */
    private static boolean isUnread(Effects effects) {
        return effects.isPastLimit()
                || (effects.subject().isBash() && effects.subject().script().flaw() != null);
    }

    /** Whether grants cover each danger but not the whole call, which leaves nothing for this level to ask about. */
    private static boolean onlyTheRestIsOpen(Examination call, List<RuleSet> layers) {
        Coverage coverage = call.coverage(layers);
        return call.effects().obstacle() == null
                && call.effects().steps().stream().filter(Screening::hasDanger).allMatch(coverage::covers)
                && coverage.verdict().kind() != Verdict.Kind.ALLOW;
    }

    private static boolean hasDanger(Step step) {
        return step.runsDownload()
                || step.effects().stream().anyMatch(Screening::isWatched)
                || step.inner().stream().anyMatch(Screening::hasDanger)
                || step.guesses().stream().anyMatch(Screening::hasDanger);
    }

    /** Code that is not downloaded is left out: agents write it all day, and it is no worse than a script of the project's. */
    private static boolean isWatched(Effect effect) {
        return effect.kind().isDanger() && effect.kind() != EffectKind.CODE;
    }

    private static boolean onlyReadsProject(Effects effects) {
        return effects.obstacle() == null
                && effects.allSteps().stream().allMatch(step -> step.obstacle() == null)
                && effects.list().stream()
                        .allMatch(effect -> effect.kind() == EffectKind.READ
                                && (effect.place() == null || effect.place().zone() != Place.Zone.OUTSIDE));
    }
}
