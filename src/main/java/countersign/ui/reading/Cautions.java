package countersign.ui.reading;

import countersign.call.Tool;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Place;
import countersign.effect.Step;
import countersign.shell.Script;
import java.io.File;
import org.jspecify.annotations.Nullable;

/** What to notice in a call, from the same effects that decide it. */
final class Cautions {

    private final Effects effects;
    private final Script script;
    private final Callouts findings;

    Cautions(Effects effects, Callouts findings) {
        this.effects = effects;
        this.script = effects.subject().script();
        this.findings = findings;
    }

    void find() {
        if (script.flaw() != null || effects.isPastLimit()) {
            findings.caution(
                    "Not fully read",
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
        boolean inText = effects.subject().isShell();
        int offset = inText ? step.span().start() : Callout.NOWHERE;
        Place place = effect.place();
        String part = inText ? step.span().of(script.text()) : effect.target();
        String what =
                place == null || place.path() == null || effect.kind() == EffectKind.DESTROY ? part : shown(place);
        String danger = label(effect.kind());
        if (effect.kind() == EffectKind.OUTSIDE && !effect.certain() && what.equals(part)) {
            return;
        }
        if (danger != null) {
            findings.caution(
                    effect.certain() || effect.kind() == EffectKind.OUTSIDE ? danger : danger + "?", what, offset);
        } else if (place != null && place.zone() == Place.Zone.OUTSIDE) {
            if (place.path() == null) {
                findings.add(Callout.Level.NOTE, "Place not known", part, offset);
            } else if (!away) {
                findings.caution("Outside the project", what, offset);
            }
        } else if (effect.kind() == EffectKind.BUILD) {
            findings.add(Callout.Level.NOTE, "Runs the project's code", effect.target(), offset);
        } else if (effect.kind() == EffectKind.WRITE
                && effect.certain()
                && (step.kind() == Step.Kind.SHELL || isAmbiguous(step))) {
            findings.add(Callout.Level.NOTE, "Writes to", what, offset);
        }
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

    private String shown(Place place) {
        String root = effects.subject().site().project() + File.separator;
        return place.text().startsWith(root) ? place.text().substring(root.length()) : place.text();
    }

    private static @Nullable String label(EffectKind kind) {
        return switch (kind) {
            case READ, WRITE, COMMIT, BUILD, QUERY, FETCH, RUN -> null;
            case DESTROY -> "Cannot be undone";
            case PUBLISH -> "Sends to others";
            case PRIVILEGE -> "Runs with privileges";
            case SECRET -> "Credential";
            case CODE -> "Runs unread code";
            case AUTORUN -> "Is run or obeyed unasked";
            case OUTSIDE -> "Outside the project";
        };
    }
}
