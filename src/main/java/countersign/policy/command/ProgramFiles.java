package countersign.policy.command;

import countersign.call.RealPath;
import countersign.effect.Step;
import countersign.effect.place.Places;
import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** {@code ./x} is another program in each folder, so a prefix names a program's file from the project's root. */
public final class ProgramFiles {

    private ProgramFiles() {}

    /** Words of the step, with each file that it runs named from the root. They end before a file whose folder is not certain. */
    public static List<Word> fromRoot(List<Word> words, Step step, Places places) {
        Map<String, Set<String>> names = new HashMap<>();
        for (Step each : step.withInner()) {
            for (Word file : files(each)) {
                Path path = file.isLiteral() ? RealPath.parse(file.value()) : null;
                if (path != null && !path.isAbsolute()) {
                    Set<String> known = names.computeIfAbsent(file.value(), _ -> new HashSet<>());
                    each.folders().forEach(folder -> known.add(name(file.value(), folder, places)));
                }
            }
        }
        if (names.isEmpty()) {
            return words;
        }
        List<Word> placed = new ArrayList<>();
        for (Word word : words) {
            Set<String> known = names.get(word.value());
            if (known != null && known.size() != 1) {
                break;
            }
            placed.add(
                    known == null || known.contains(word.value())
                            ? word
                            : Word.literal(known.iterator().next()));
        }
        return placed;
    }

    private static List<Word> files(Step step) {
        List<Word> files = new ArrayList<>();
        if (step.kind() == Step.Kind.PROGRAM
                && !step.words().isEmpty()
                && step.words().getFirst().value().contains("/")) {
            files.add(step.words().getFirst());
        }
        Usage usage = step.usage();
        for (Usage.Use use : usage == null ? List.<Usage.Use>of() : usage.uses()) {
            if (use.role() == Role.PROGRAM || use.role() == Role.SHELL_PROGRAM) {
                files.add(use.word());
            }
        }
        return files;
    }

    /** As it is written if the folder is the root of the project or of a worktree, and absolute outside them. */
    private static String name(String file, Path folder, Places places) {
        Path real = Optional.ofNullable(places.real(folder)).orElse(folder);
        if (places.fromRoot(real).filter(below -> below.toString().isEmpty()).isPresent()) {
            return file;
        }
        Path whole = real.resolve(file);
        // Past a link, ".." does not lead back.
        Path path = Objects.equals(places.real(whole), places.real(whole.normalize())) ? whole.normalize() : whole;
        return places.fromRoot(path)
                .filter(_ -> path.equals(path.normalize()))
                // Without a slash it would name a program on the PATH.
                .map(below -> file.startsWith("./")
                                || file.startsWith("../")
                                || (file.contains("/") && below.getNameCount() == 1)
                        ? "./" + below
                        : below.toString())
                .orElse(path.toString());
    }
}
