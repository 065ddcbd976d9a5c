package countersign.policy.guard;

import countersign.call.RealPath;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks for a guarded path, or a command that changes the hooks, in the words that no row explains. */
final class CommandGuard {
    private static final int MAX_FOLDERS = 16;
    private static final Pattern PATH_START = Pattern.compile("-\\w(?=[~./$])|[\\w-]*+=|@|file://");
    private static final String PROGRAM = "countersign";
    private static final Set<String> OWN_COMMANDS = Set.of("connect", "disconnect", "revoke");
    private final GuardedPaths paths;
    private final Effects effects;
    private final List<Path> visited = new ArrayList<>();

    CommandGuard(GuardedPaths paths, Effects effects) {
        this.paths = paths;
        this.effects = effects;
    }

    boolean isTouched() {
        if (effects.sources().stream().anyMatch(source -> paths.areSpelledIn(source.withoutText()))
                || effects.mentions().texts().anyMatch(paths::areSpelledIn)) {
            return true;
        }
        for (Step step : effects.allSteps()) {
            List<Word> words = step.words();
            if (changesHooks(words)
                    || names(step.unplaced(), step)
                    || step.folders().stream().anyMatch(folder -> paths.holds(folder.toString(), false, false))) {
                return true;
            }
            boolean explained = step.obstacle() == null
                    && step.effects().stream()
                            .allMatch(effect ->
                                    effect.kind().compareTo(EffectKind.RUN) < 0 || effect.kind() == EffectKind.OUTSIDE);
            if (!explained && !words.isEmpty()) {
                // Running Countersign by its path does not change it.
                boolean byPath = words.getFirst().value().contains("/")
                        && !words.getFirst().name().equals(PROGRAM);
                if (names(
                        words.stream()
                                .skip(byPath ? 0 : 1)
                                .filter(word -> !step.isText(word))
                                .toList(),
                        step)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean changesHooks(List<Word> words) {
        for (int i = 0; i < words.size() - 1; i++) {
            String name = words.get(i).name();
            boolean isProgram =
                    i == 0 ? name.equals(PROGRAM) : name.equals("countersign.jar") || name.equals("countersign.Main");
            if (isProgram) {
                return words.stream()
                        .skip(i + 1L)
                        .anyMatch(word -> OWN_COMMANDS.contains(word.value()) || word.isUnknown());
            }
        }
        return false;
    }

    /** Where the step's folder is not known, any that the call has been in may be it. */
    private boolean names(List<Word> words, Step step) {
        if (words.isEmpty()) {
            return false;
        }
        if (step.folders().isEmpty() && visited.isEmpty()) {
            visited.add(effects.subject().site().cwd());
            effects.folders().stream().limit(MAX_FOLDERS - 1L).forEach(visited::add);
        }
        Collection<Path> folders = step.folders().isEmpty() ? visited : step.folders();
        return words.stream().anyMatch(word -> names(word, folders));
    }

    private boolean names(Word word, Collection<Path> folders) {
        Matcher start = PATH_START.matcher(word.value());
        Word operand = start.lookingAt() ? word.slice(start.end(), word.value().length()) : word;
        boolean wild = operand.isUnknown() || operand.hasWildcard();
        String text = paths.expanded(operand, wild);
        Path path = text.startsWith("-") || text.isEmpty() ? null : RealPath.parse(text);
        for (Path folder : path == null ? List.<Path>of() : folders) {
            Path whole = folder.resolve(path);
            Path real = effects.places().real(whole);
            if (paths.holds(whole.normalize().toString(), wild, true)
                    || (real != null && !real.equals(whole.normalize()) && paths.holds(real.toString(), wild, true))) {
                return true;
            }
        }
        return false;
    }
}
