package countersign.call;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Where an agent keeps its settings. A name may hold {@code *}.
 *
 * @param folder its folder, in the user's home and in any project
 * @param variable the environment variable that moves the user's folder
 * @param below where that folder lies under the variable's value
 * @param guarded the files in the folder that can switch the hooks off
 * @param obeyed what else in the folder the agent runs or obeys unasked
 * @param credentials the files in the folder that hold its login
 */
public record AgentSettings(
        String folder,
        String variable,
        String below,
        List<String> guarded,
        List<String> obeyed,
        List<String> credentials) {

    public Path userFolder(Path user, Map<String, String> environment) {
        String moved = environment.getOrDefault(variable, "");
        return moved.isBlank()
                ? user.resolve(folder)
                : Path.of(moved, below).toAbsolutePath().normalize();
    }
}
