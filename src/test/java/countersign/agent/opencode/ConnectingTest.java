package countersign.agent.opencode;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.health.Diagnosis.State;
import countersign.agent.health.DoctorFixture;
import countersign.agent.install.ConnectPlan;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectingTest extends DoctorFixture {
    private static final OpenCode AGENT = new OpenCode();

    @Test
    void theOneFileComesIsRenewedAndGoes() throws IOException {
        Path plugin = home.user().resolve(".config/opencode/plugins/countersign.js");
        connect("opencode", with("COUNTERSIGN_HOME", "other"));
        expect("opencode", State.STALE, "another Countersign home");
        connect("opencode", home);
        assertThat(examine("opencode").summary()).isEqualTo("Connected");
        assertThat(connect("opencode", home).isNeeded()).isFalse();

        write(plugin, Files.readString(plugin).replace("export default", "// export default"));
        expect("opencode", State.STALE, "were edited");
        Files.delete(plugin);
        expect("opencode", State.PARTLY_CONNECTED, "has no hook");

        Path script = connect("opencode", home).script().file();
        ConnectPlan.removal(AGENT, home).apply();
        assertThat(plugin).doesNotExist();
        assertThat(script).doesNotExist();
        assertThat(examine("opencode").state()).isEqualTo(State.NOT_CONNECTED);
    }

    @Test
    void somebodyElsesFileOfThatNameComesBack() throws IOException {
        Path plugin = write(AGENT.settingsFile(home), "// mine");
        assertThat(ConnectPlan.removal(AGENT, home).isNeeded()).isFalse();
        connect("opencode", home);
        ConnectPlan.removal(AGENT, home).apply();
        assertThat(plugin).hasContent("// mine");
    }

    @Test
    void itsVariablesMoveTheFolder() {
        home = with("XDG_CONFIG_HOME", "xdg");
        assertThat(AGENT.settingsFile(home)).isEqualTo(home.user().resolve("xdg/opencode/plugins/countersign.js"));
        home = with("OPENCODE_CONFIG_DIR", "own");
        assertThat(AGENT.settingsFile(home)).isEqualTo(home.user().resolve("own/plugins/countersign.js"));
    }

    @ParameterizedTest
    @ValueSource(strings = {".config/opencode/opencode.json", "shop/opencode.jsonc", "shop/.opencode/opencode.json"})
    void theDoctorFindsAFileThatDropsThePlugIn(String name) throws IOException {
        connect("opencode", home);
        Path file = write(home.user().resolve(name), "{\"plugins\": [\"-other\", \"-*\", \"countersign\"]}");
        assertThat(examine("opencode").problems()).isEmpty();
        write(file, "// mine\n{\"plugins\": [\"-countersign\",],}");
        expect("opencode", State.CONNECTED, "switched off by " + file);
    }

    @Test
    void theDoctorFindsPureMode() throws IOException {
        connect("opencode", home);
        var environment = new HashMap<>(home.environment());
        environment.put("OPENCODE_PURE", "true");
        home = Home.of(environment);
        expect("opencode", State.CONNECTED, "OPENCODE_PURE");
    }

    private Home with(String variable, String folder) {
        var environment = new HashMap<>(home.environment());
        environment.put(variable, home.user().resolve(folder).toString());
        return Home.of(environment);
    }
}
