package countersign.agent.sloth;

import countersign.call.Agent;
import countersign.call.EditFields;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import java.nio.file.Path;
import java.util.List;

/** Gaunt Sloth's tools. */
public final class GauntSloth implements Agent {

    @Override
    public String name() {
        return "gaunt-sloth";
    }

    @Override
    public String title() {
        return "Gaunt Sloth";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                Tool.shell("run_shell_command"),
                onFile("read_file", Job.READ, "path"),
                onFile("gth_read_binary", Job.READ, "path"),
                onFile("read_multiple_files", Job.READ, "paths"),
                onFile("gth_grep", Job.SEARCH, "path").withFilters("include"),
                onFile("search_files", Job.LIST, "path"),
                onFile("list_directory", Job.LIST, "path"),
                onFile("list_directory_with_sizes", Job.LIST, "path"),
                onFile("directory_tree", Job.LIST, "path"),
                onFile("get_file_info", Job.LIST, "path"),
                onFile("write_file", Job.WRITE, "path"),
                onFile("edit_file", Job.EDIT, "path", "file_path")
                        .withEdits(
                                EditFields.USUAL,
                                EditFields.replacing("oldText", "newText").listedIn("edits")),
                onFile("create_directory", Job.MAKE_FOLDER, "path"),
                onFile("move_file", Job.MOVE, "source", "destination"),
                onFile("delete_file", Job.DELETE, "path"),
                onFile("delete_directory", Job.DELETE_FOLDER, "path"),
                Tool.of("gth_web_fetch", Job.FETCH));
    }

    private static Tool onFile(String name, Job job, String... fields) {
        return Tool.of(name, job, fields).withSpelling(GauntSloth::unquoted);
    }

    /** It trims a path and takes one pair of quotes off it. */
    private static List<String> unquoted(String written, Path cwd) {
        return List.of(written.strip().replaceFirst("^(['\"`])(.*)\\1$", "$2"));
    }
}
