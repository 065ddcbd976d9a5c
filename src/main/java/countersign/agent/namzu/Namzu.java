package countersign.agent.namzu;

import countersign.call.Agent;
import countersign.call.EditFields;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import java.util.List;

/** Namzu's tools. */
public final class Namzu implements Agent {

    @Override
    public String name() {
        return "namzu";
    }

    @Override
    public String title() {
        return "Namzu";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                Tool.shell("bash").withHarmless("run_in_background"),
                Tool.of("monitor", Job.COMMAND).withHarmless("description"),
                Tool.of("read", Job.READ, "path", "filePath"),
                Tool.of("view_image", Job.READ, "path"),
                Tool.of("grep", Job.SEARCH, "path").withFilters("include"),
                Tool.of("glob", Job.LIST, "path").withFilters("pattern"),
                Tool.of("ls", Job.LIST, "path"),
                Tool.of("write", Job.WRITE, "path", "filePath", "file_path"),
                Tool.of("edit", Job.EDIT, "path", "filePath", "file_path")
                        .withEdits(
                                EditFields.USUAL,
                                EditFields.USUAL.listedIn("edits"),
                                EditFields.replacing("oldStr", "newStr"),
                                EditFields.replacing("oldString", "newString"),
                                EditFields.inserting("insertLine", "new_string"),
                                EditFields.inserting("insertLine", "newStr")),
                Tool.of("web_fetch", Job.FETCH));
    }
}
