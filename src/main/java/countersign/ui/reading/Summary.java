package countersign.ui.reading;

import static java.util.stream.Collectors.joining;

import countersign.call.Tool;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.grant.EntryText;
import countersign.text.Visible;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a call does, in a line of plain words: "Reads src/ · runs ./seed · writes /tmp/log". */
final class Summary {
    private static final int MAX_NAMED = 2;
    private static final int MAX_NAME = 36;

    private final Effects effects;

    /** What each verb is done to, in the order in which the call does it, but dangers first. */
    private final Map<String, Set<String>> doings = new LinkedHashMap<>();

    private Summary(Effects effects) {
        this.effects = effects;
    }

    /** Safe to show. */
    static String of(Effects effects) {
        var summary = new Summary(effects);
        // A small card shows only the start of the line.
        effects.steps().stream()
                .sorted(Comparator.comparing(Summary::isHarmless))
                .forEach(summary::add);
        if (Cautions.isPartlyRead(effects)) {
            summary.add(summary.doings.isEmpty() ? "does what cannot be read here" : "may do more", "");
        }
        String line = summary.doings.entrySet().stream()
                .map(doing -> (doing.getKey() + " " + named(doing.getValue())).strip())
                .collect(joining(" · "));
        return line.isEmpty() ? "Only prints" : Character.toUpperCase(line.charAt(0)) + line.substring(1);
    }

    /** From the checkout's top or the home where it lies in one, else whole. */
    static String path(Place place, Effects effects) {
        String text = place.text();
        for (Path root : effects.subject().site().roots().reversed()) {
            if (text.equals(root.toString())) {
                return "the project";
            }
            if (text.startsWith(root + File.separator)) {
                return text.substring(root.toString().length() + 1);
            }
        }
        Path home = effects.places().realHome();
        return home != null && text.startsWith(home + File.separator)
                ? "~" + text.substring(home.toString().length())
                : text;
    }

    private static boolean isHarmless(Step step) {
        return step.withInner().stream()
                .flatMap(each -> each.effects().stream())
                .noneMatch(Summary::isDanger);
    }

    private static boolean isDanger(Effect effect) {
        return effect.kind().isDanger() && !effect.isUnplaced();
    }

    private void add(Step step) {
        if (!step.onlyMoves()) {
            step.effects().stream()
                    .filter(effect -> !step.isRevision(effect))
                    .sorted(Comparator.comparing(effect -> !isDanger(effect)))
                    .forEach(effect -> add(effect, step));
        }
        step.inner().forEach(this::add);
    }

    private void add(Effect effect, Step step) {
        switch (effect.kind()) {
            case READ -> {
                if (effect.place() != null) {
                    add(effect.certain() ? "reads" : "may read", target(effect));
                }
            }
            case WRITE -> add(effect.certain() ? writing(step) : "may change", target(effect));
            case COMMIT -> add(EntryText.does(EffectKind.COMMIT), "");
            case BUILD -> add("runs the project's code with", step.name());
            case QUERY -> add("looks something up with", step.name());
            case FETCH ->
                add(
                        step.has(EffectKind.PUBLISH) ? "sends to" : "downloads from",
                        effect.target().equals(Effect.UNKNOWN_HOST) ? "an unknown host" : effect.target());
            case RUN, DESTROY, PUBLISH, PRIVILEGE, CODE, SECRET, AUTORUN, OUTSIDE -> {
                if (step.kind() == Step.Kind.TOOL && effect.kind() == EffectKind.RUN) {
                    add("calls a tool whose effects are not known", "");
                } else if (step.kind() == Step.Kind.VARIABLES) {
                    add("sets variables", "");
                } else if (step.kind() == Step.Kind.PROGRAM && isNamedByItsProgram(effect, step)) {
                    add("runs", step.name());
                } else if (effect.place() == null && !step.has(EffectKind.WRITE) && step.kind() != Step.Kind.PROGRAM) {
                    add(EntryText.does(effect.kind()), "");
                }
            }
        }
    }

    /** The place of a danger is named by the reading or writing that goes with it, and a build by its own words. */
    private static boolean isNamedByItsProgram(Effect effect, Step step) {
        return !step.has(EffectKind.BUILD)
                && (effect.place() == null
                        || Stream.of(EffectKind.READ, EffectKind.WRITE).noneMatch(step::has)
                        || effect.kind() == EffectKind.RUN
                        || effect.kind() == EffectKind.DESTROY);
    }

    /** A program's write may also move or remove. */
    private String writing(Step step) {
        Tool.Job job = effects.subject().call().job();
        if (job == Tool.Job.DELETE || job == Tool.Job.DELETE_FOLDER) {
            return "removes";
        }
        if (step.kind() == Step.Kind.PROGRAM && step.has(EffectKind.DESTROY)) {
            return "deletes or overwrites";
        }
        return step.kind() == Step.Kind.SHELL || job == Tool.Job.WRITE ? "writes" : "changes";
    }

    private String target(Effect effect) {
        Place place = effect.place();
        if (place == null) {
            return "files";
        }
        String text = path(place, effects);
        Path path = place.path();
        boolean folder = path != null
                && !place.isPattern()
                && !effects.subject().site().roots().contains(path)
                && effects.places().isFolder(path);
        return folder && !text.endsWith("/") ? text + "/" : text;
    }

    private void add(String verb, String target) {
        doings.computeIfAbsent(verb, _ -> new LinkedHashSet<>()).add(target);
    }

    private static String named(Set<String> targets) {
        int shown = targets.size() == MAX_NAMED + 1 ? targets.size() : MAX_NAMED;
        return targets.stream().limit(shown).map(Summary::shortened).collect(joining(", "))
                + (targets.size() > shown ? " and " + (targets.size() - shown) + " more" : "");
    }

    /** Both ends of a path or a host tell what it is. */
    private static String shortened(String name) {
        if (name.length() <= MAX_NAME + 1) {
            return Visible.line(name, MAX_NAME + 1);
        }
        int tail = name.offsetByCodePoints(
                name.length(), -Math.min(MAX_NAME * 2 / 3, name.codePointCount(0, name.length())));
        return Visible.line(name, MAX_NAME / 3) + Visible.line(name.substring(tail), MAX_NAME * 2);
    }
}
