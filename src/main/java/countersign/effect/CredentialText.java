package countersign.effect;

import countersign.effect.place.PathGlob;
import countersign.effect.place.Place;
import countersign.effect.place.SensitiveFiles;
import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words of a command from which the content of a credential file may be made. {@link PathReader} follows plain text
 * into such a file, but what an editor, a filter or a script makes of its words cannot be followed.
 */
final class CredentialText {
    private static final Set<Role> EDITING = EnumSet.of(Role.SED, Role.AWK, Role.JQ, Role.CODE, Role.PATCH);
    private static final Pattern QUOTED_FILE = Pattern.compile("[\"']([\\w~$-]{0,100}+[./][\\w./~-]{1,200}+)[\"']");
    private static final Pattern PATCHED_FILE =
            Pattern.compile("(?m)^(?:\\+\\+\\+|\\*\\*\\* (?:Add|Update) File:) (\\S{1,300}+)");
    private static final Pattern WRITING =
            Pattern.compile("(?i)write|append|dump|set_key|save|put_contents|[\"'](?:[wa][bt+]?|>>?)[\"']");

    private CredentialText() {}

    static List<Word> in(Effects effects, Reading reading) {
        List<Word> found = new ArrayList<>();
        if (reading.fillsCredentialUnseen || effects.allSteps().stream().anyMatch(step -> edits(step, reading))) {
            effects.allSteps().forEach(step -> found.addAll(material(step)));
            reading.written.values().forEach(content -> found.addAll(content.sources()));
            found.addAll(reading.documents);
        }
        reading.unread.stream()
                .map(Reading.Unread::text)
                .filter(code -> namesCredential(QUOTED_FILE, code)
                        && WRITING.matcher(code).find())
                .forEach(code -> found.add(Word.literal(code)));
        reading.documents.stream()
                .filter(patch -> namesCredential(PATCHED_FILE, patch.value()))
                .forEach(found::add);
        return found;
    }

    /** In place, or by putting there another file that the call has filled. */
    private static boolean edits(Step step, Reading reading) {
        if (!step.has(EffectKind.SECRET)) {
            return false;
        }
        boolean editor = step.usage != null && step.usage.uses().stream().anyMatch(use -> EDITING.contains(use.role()));
        return step.effects.stream()
                .filter(effect -> effect.kind() == EffectKind.WRITE)
                .map(Effect::place)
                .filter(Objects::nonNull)
                .filter(place -> step.effects.stream()
                        .anyMatch(other -> other.kind() == EffectKind.SECRET && place.equals(other.place())))
                .anyMatch(place -> editor
                        || (step.kind() == Step.Kind.PROGRAM
                                && reading.written.keySet().stream().anyMatch(filled -> !filled.equals(place.path()))));
    }

    private static List<Word> material(Step step) {
        if (step.kind() != Step.Kind.PROGRAM) {
            return List.of();
        }
        Stream<Word> words = step.usage == null
                ? step.words().stream().skip(1)
                : step.usage.uses().stream()
                        .filter(use -> EDITING.contains(use.role()) || use.role() == Role.ARGUMENT)
                        .map(Usage.Use::word);
        return words.filter(word -> !word.value().matches("-[\\w-]*+")).toList();
    }

    private static boolean namesCredential(Pattern file, String text) {
        return file.matcher(text)
                .results()
                .anyMatch(name -> SensitiveFiles.CREDENTIALS.holds(
                        PathGlob.of(name.group(1)).names(), Place.UNKNOWN));
    }
}
