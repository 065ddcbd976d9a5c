package countersign.ui.reading;

import countersign.call.Tool;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.shell.Script;
import java.util.List;

/** What to notice in a call, from the same effects that decide it. */
final class Cautions {

    static final String PARTLY_READ = "Not fully read";

    private final Effects effects;
    private final Script script;
    private final Callouts findings;

    Cautions(Effects effects, Callouts findings) {
        this.effects = effects;
        this.script = effects.subject().script();
        this.findings = findings;
    }

    static boolean isPartlyRead(Effects effects) {
        return effects.subject().script().flaw() != null || effects.isPastLimit();
    }

    void find(List<Danger> dangers) {
        for (Danger danger : dangers) {
            String label = danger.label();
            danger.occurrences()
                    .forEach(each -> findings.add(
                            Callout.Level.DANGER, label, what(each.effect(), each.step()), offset(each.step())));
        }
        if (isPartlyRead(effects)) {
            findings.caution(
                    PARTLY_READ,
                    effects.isPastLimit()
                            ? "too large or deep, so notes may be missing"
                            : "unusual syntax, so notes may be missing",
                    Callout.NOWHERE);
        }
        boolean away = effects.subject().isShell()
                && effects.start().stream()
                        .map(effects.places()::folder)
                        .anyMatch(place -> place.zone() != Place.Zone.PROJECT);
        if (away) {
            findings.caution(
                    "Runs outside the project",
                    effects.start().iterator().next().toString(),
                    Callout.NOWHERE);
        }
        for (Step step : effects.allSteps()) {
            step.effects().forEach(effect -> add(effect, step, away));
        }
        if (effects.subject().isShell()) {
            script.substitutions()
                    .forEach(span ->
                            findings.add(Callout.Level.NOTE, "Substitution", span.of(script.text()), span.start()));
        }
    }

    private void add(Effect effect, Step step, boolean away) {
        Place place = effect.place();
        if (effect.kind().isDanger() || place == null) {
            return;
        }
        if (place.path() == null) {
            findings.add(Callout.Level.NOTE, "Place not known", what(effect, step), offset(step));
        } else if (place.zone() == Place.Zone.OUTSIDE) {
            if (!away && !(effect.kind() == EffectKind.WRITE && step.has(EffectKind.OUTSIDE))) {
                findings.caution("Outside the project", what(effect, step), offset(step));
            }
        } else if (effect.kind() == EffectKind.WRITE && effect.certain() && isAmbiguous(step)) {
            findings.add(Callout.Level.NOTE, "Writes to", what(effect, step), offset(step));
        }
    }

    private int offset(Step step) {
        return effects.subject().isShell() ? step.span().start() : Callout.NOWHERE;
    }

    /** The place, or else the part of the command. */
    private String what(Effect effect, Step step) {
        Place place = effect.place();
        boolean inText = effects.subject().isShell();
        if (place == null || place.path() == null || (inText && effect.kind() == EffectKind.DESTROY)) {
            return inText ? step.span().of(script.text()) : effect.target();
        }
        return Summary.path(place, effects);
    }

    /** An agent may take the one path of an edit for another file than it seems to name. */
    private boolean isAmbiguous(Step step) {
        Tool.Job job = effects.subject().call().job();
        return (job == Tool.Job.WRITE || job == Tool.Job.EDIT)
                && step.effects().stream()
                                .filter(effect -> effect.kind() == EffectKind.WRITE)
                                .count()
                        > 1;
    }
}
