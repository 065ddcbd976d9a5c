package countersign.call;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an agent keeps its settings. A name may hold {@code *}.
 *
 * @param folder its folder, in the user's home and in any project
 * @param variable the environment variable that moves the user's folder
 * @param below where that folder lies under the variable's value
 * @param guarded the files in the folder that can switch the hooks off
 * @param obeyed what else in the folder the agent runs or obeys unasked
 * @param credentials the files in the folder that hold its login
 * @param xdgName the name of the user's folder in the XDG configuration folder; null if it lies in the home
 * @param anywhere the files that can switch the hooks off from any folder
 */
public record AgentSettings(
        String folder,
        String variable,
        String below,
        List<String> guarded,
        List<String> obeyed,
        List<String> credentials,
        @Nullable String xdgName,
        List<String> anywhere) {

    public AgentSettings(
            String folder,
            String variable,
            String below,
            List<String> guarded,
            List<String> obeyed,
            List<String> credentials) {
        this(folder, variable, below, guarded, obeyed, credentials, null, List.of());
    }

    public Path userFolder(Path user, Map<String, String> environment) {
        String moved = environment.getOrDefault(variable, "");
        if (!moved.isBlank()) {
            return Path.of(moved, below).toAbsolutePath().normalize();
        }
        if (xdgName == null) {
            return user.resolve(folder);
        }
        String config = environment.getOrDefault("XDG_CONFIG_HOME", "");
        return (config.isBlank()
                        ? user.resolve(".config")
                        : Path.of(config).toAbsolutePath().normalize())
                .resolve(xdgName);
    }
}
