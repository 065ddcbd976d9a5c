package countersign.agent.gemini;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.health.Diagnosis.State;
import countersign.agent.health.DoctorFixture;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeminiObstaclesTest extends DoctorFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "\"docker\"",
                "\"lxc\"",
                "{\"enabled\": true}",
                "{\"enabled\": true, \"command\": \"podman\"}"
            })
    void aContainerSandboxDropsTheHooks(String sandbox) throws IOException {
        Path file = sandbox(project, sandbox);
        connect("gemini", home);
        expect("gemini", State.CONNECTED, "container, because of \"tools.sandbox\" in " + file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "\"false\"", "\"sandbox-exec\"", "{\"command\": \"docker\"}", "null"})
    void noOtherSandboxSettingIsAProblem(String sandbox) throws IOException {
        sandbox(home.user(), sandbox);
        connect("gemini", home);
        assertThat(examine("gemini").problems()).isEmpty();
    }

    @Test
    void theVariableOutranksTheSettings() throws IOException {
        Path file = sandbox(home.user(), "true");
        connect("gemini", home);
        expect("gemini", State.CONNECTED, file.toString());
        variable("0");
        assertThat(examine("gemini").problems()).isEmpty();
        variable(" Podman");
        expect("gemini", State.CONNECTED, "because of GEMINI_SANDBOX in the environment");
    }

    @Test
    void theVariableMayComeFromAnEnvFile() throws IOException {
        connect("gemini", home);
        Path file = write(project.resolve(".gemini/.env"), "KEY=1\r\nexport GEMINI_SANDBOX=\"docker\" # safer\r\n");
        expect("gemini", State.CONNECTED, "because of GEMINI_SANDBOX in " + file);
    }

    private static Path sandbox(Path folder, String value) throws IOException {
        return write(folder.resolve(".gemini/settings.json"), "{\"tools\": {\"sandbox\": " + value + "}}");
    }

    private void variable(String value) {
        var environment = new HashMap<>(home.environment());
        environment.put("GEMINI_SANDBOX", value);
        home = Home.of(environment);
    }
}
