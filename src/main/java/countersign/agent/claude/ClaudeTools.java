package countersign.agent.claude;

import countersign.call.EditFields;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import java.util.List;

/** Claude Code makes a path absolute before its hook sees it, so none has another spelling. */
final class ClaudeTools {

    static final List<Tool> ALL = List.of(
            Tool.shell("Bash").withHarmless("run_in_background"),
            Tool.of("Monitor", Job.COMMAND).withHarmless("description", "timeout_ms", "persistent"),
            Tool.of("PowerShell", Job.POWERSHELL),
            Tool.of("Read", Job.READ, "file_path"),
            Tool.of("NotebookRead", Job.READ, "notebook_path"),
            Tool.of("LSP", Job.READ, "filePath"),
            Tool.of("Grep", Job.SEARCH, "path").withFilters("glob"),
            Tool.of("Glob", Job.LIST, "path").withFilters("pattern"),
            Tool.of("LS", Job.LIST, "path"),
            Tool.of("Write", Job.WRITE, "file_path"),
            // Cursor's, which runs this agent's hook.
            Tool.of("Delete", Job.DELETE, "file_path", "path"),
            Tool.of("Edit", Job.EDIT, "file_path"),
            Tool.of("MultiEdit", Job.EDIT, "file_path").withEdits(EditFields.USUAL.listedIn("edits")),
            Tool.of("NotebookEdit", Job.EDIT, "notebook_path").withEdits(EditFields.cell("new_source")),
            Tool.of("WebFetch", Job.FETCH).withRemarks("prompt"),
            Tool.of("Agent", Job.OTHER).withRemarks("description"));

    private ClaudeTools() {}
}
