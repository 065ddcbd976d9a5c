package countersign.agent.acp;

import countersign.call.Agent;
import countersign.call.EditFields;
import countersign.call.Tool;
import java.util.List;

/** The names that the ACP proxy gives to requests which name no tool. */
public final class AcpAgent implements Agent {

    @Override
    public String name() {
        return "acp";
    }

    @Override
    public String title() {
        return "ACP agent";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                Tool.shell("shell", "dir_path"),
                Tool.of("acp:fetch", Tool.Job.FETCH),
                Tool.of("edit_file", Tool.Job.EDIT, "path")
                        .withEdits(EditFields.replacing("oldText", "newText").listedIn("content")));
    }
}
