package countersign.policy.command;

import countersign.effect.Step;
import countersign.shell.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a call that set a variable: before a command, after {@code env} or {@code export}, or as an operand of make. */
public final class Assignments {
    private static final Pattern START = Pattern.compile("[A-Za-z_]\\w*+=");

    private final Set<String> known = new HashSet<>();

    /** The names, each with its equals sign, that get a value which cannot be told. */
    private final Set<String> open = new HashSet<>();

    Assignments(List<Step> steps) {
        for (Step step : steps) {
            for (Word word : step.words()) {
                if (is(word) && !step.isText(word)) {
                    known.add(Meaning.lower(word.value()));
                    if (word.isUnknown()) {
                        open.add(name(word));
                    }
                }
            }
        }
    }

    public static boolean is(Word word) {
        return START.matcher(word.value()).lookingAt();
    }

    public boolean mayInclude(List<Word> assignments) {
        return assignments.stream()
                .allMatch(word -> known.contains(Meaning.lower(word.value())) || open.contains(name(word)));
    }

    private static String name(Word assignment) {
        return assignment.value().substring(0, assignment.value().indexOf('=') + 1);
    }
}
