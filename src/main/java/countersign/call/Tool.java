package countersign.call;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A built-in tool of an agent.
 *
 * @param places the fields that hold a path or a list of paths; for a tool that runs commands, its working folder
 * @param filters the fields that hold a pattern for the files to search
 * @param remarks fields that the model words afresh each time and that change nothing. They are left out of the key.
 * @param harmless further fields of a command that do not change what it may do
 * @param spellings what the tool makes of a path after its hook has seen it
 * @param edits the shapes of input that an edit tool takes
 */
public record Tool(
        String name,
        Job job,
        List<String> places,
        List<String> filters,
        List<String> remarks,
        List<String> harmless,
        List<PathSpelling> spellings,
        List<EditFields> edits) {

    public enum Job {
        /** The agent's main shell. Only an entry with its full name reaches it. */
        SHELL,
        /** Another tool that hands its command to the same shell. */
        COMMAND,
        POWERSHELL,
        READ,
        SEARCH,
        LIST,
        WRITE,
        EDIT,
        /** Takes a {@link Patch}. */
        PATCH,
        MAKE_FOLDER,
        MOVE,
        DELETE,
        DELETE_FOLDER,
        FETCH,
        OTHER;

        public boolean runsCommands() {
            return this == SHELL || this == COMMAND || this == POWERSHELL;
        }

        public boolean onlyReads() {
            return this == READ || this == SEARCH || this == LIST;
        }

        public boolean changesFiles() {
            return switch (this) {
                case WRITE, EDIT, PATCH, MAKE_FOLDER, MOVE, DELETE, DELETE_FOLDER -> true;
                case SHELL, COMMAND, POWERSHELL, READ, SEARCH, LIST, FETCH, OTHER -> false;
            };
        }
    }

    /** The other paths that a tool may take a written one for. */
    public interface PathSpelling {
        List<String> of(String written, Path cwd);
    }

    public static Tool of(String name, Job job, String... places) {
        return new Tool(
                name,
                job,
                List.of(places),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                job == Job.EDIT ? List.of(EditFields.USUAL) : List.of());
    }

    /** Agents' shells share these remarks, and released keys leave them out. */
    public static Tool shell(String name, String... folderFields) {
        return of(name, Job.SHELL, folderFields).withRemarks("description", "timeout");
    }

    public Tool withFilters(String... fields) {
        return new Tool(name, job, places, List.of(fields), remarks, harmless, spellings, edits);
    }

    public Tool withRemarks(String... fields) {
        return new Tool(name, job, places, filters, List.of(fields), harmless, spellings, edits);
    }

    public Tool withHarmless(String... fields) {
        return new Tool(name, job, places, filters, remarks, List.of(fields), spellings, edits);
    }

    public Tool withSpelling(PathSpelling spelling) {
        return new Tool(name, job, places, filters, remarks, harmless, List.of(spelling), edits);
    }

    public Tool withEdits(EditFields... shapes) {
        return new Tool(name, job, places, filters, remarks, harmless, spellings, List.of(shapes));
    }

    /** This tool and another agent's of the same name. */
    Tool or(Tool other) {
        if (job != other.job) {
            throw new IllegalStateException("two agents' tools named " + name + " have different jobs");
        }
        return new Tool(
                name,
                job,
                union(places, other.places),
                union(filters, other.filters),
                union(remarks, other.remarks),
                union(harmless, other.harmless),
                union(spellings, other.spellings),
                union(edits, other.edits));
    }

    private static <T> List<T> union(List<T> some, List<T> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
}
