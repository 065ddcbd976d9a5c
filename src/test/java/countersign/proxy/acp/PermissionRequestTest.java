package countersign.proxy.acp;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class PermissionRequestTest {
    @ParameterizedTest
    @CsvSource({"run_shell_command, dir_path, true", "shell, workdir, true", "run_shell_command, description, false"})
    void noGrantCoversACommandWhoseFolderTheAgentMayIgnore(String tool, String field, boolean onceOnly) {
        ObjectNode params = Json.object();
        params.putObject("toolCall")
                .put("name", tool)
                .putObject("rawInput")
                .put("command", "rm a")
                .put(field, "/tmp");

        assertThat(PermissionRequest.question(params, new Session("acp:test", "one", true, Path.of("/shop")))
                        .path("onceOnly")
                        .booleanValue())
                .isEqualTo(onceOnly);
    }
}
