package countersign.effect;

import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the shell holds at one point of a script.
 *
 * @param variables those whose value is known
 * @param folders where it may be, as it names them; empty if that cannot be told
 */
record ShellState(Map<String, Word> variables, Set<Path> folders) {

    static final ShellState UNKNOWN = new ShellState(Map.of(), Set.of());

    private static final int MAX_FOLDERS = 16;
    private static final int MAX_VARIABLES = 256;

    ShellState {
        folders = folders.size() > MAX_FOLDERS ? Set.of() : folders;
    }

    /** What holds whichever of the two came about. Null stands for a point that is never reached. */
    static @Nullable ShellState either(@Nullable ShellState one, @Nullable ShellState other) {
        return one == null ? other : one.or(other);
    }

    ShellState or(@Nullable ShellState other) {
        if (other == null || equals(other)) {
            return this;
        }
        Map<String, Word> shared = new HashMap<>();
        variables.forEach((name, value) -> {
            Word second = other.variables.get(name);
            if (value.equals(second)) {
                shared.put(name, value);
            } else if (Expander.isNumber(value) && Expander.isNumber(second)) {
                shared.put(name, Expander.NUMBER);
            }
        });
        Set<Path> all = new LinkedHashSet<>(folders);
        all.addAll(other.folders);
        return new ShellState(shared, folders.isEmpty() || other.folders.isEmpty() ? Set.of() : all);
    }

    ShellState with(String name, @Nullable Word value) {
        Map<String, Word> changed = new HashMap<>(variables);
        changed.remove(name);
        // The shell sets _ after every command.
        if (value != null && !name.equals("_") && !value.isComputed() && changed.size() < MAX_VARIABLES) {
            changed.put(name, new Word(new Span(0, 0), "", value.value(), value.marks()));
        }
        return new ShellState(changed, folders);
    }

    ShellState in(Set<Path> others) {
        return new ShellState(variables, others);
    }
}
