package countersign.cli.agents;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorCommandTest {
    @TempDir
    Path user;

    @Test
    void succeedsOnlyWithAConsoleAndAConnectedAgent() throws Exception {
        Path bin = Files.createDirectory(user.resolve("bin"));
        for (String program : List.of("curl", "countersign")) {
            Files.createFile(
                    bin.resolve(program),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        Home home = Programs.homeIn(user);
        assertThat(run(1, "doctor")).contains("Console: not running", "No agent is connected.", "2 problems found.");
        assertThat(home.folder()).doesNotExist();

        assertThat(run(0, "connect", "claude")).contains("Restart Claude Code");
        try (var _ = ServedConsole.on(home)) {
            assertThat(run(0, "doctor")).contains("Claude Code: connected\n", "Not heard from yet");
            assertThat(run(0, "connect", "codex")).contains("Hooks need review");
            assertThat(run(1, "doctor")).contains("until you trust them", "1 problem found.");
            assertThat(run(0, "disconnect", "codex")).startsWith("Disconnected Codex");
            assertThat(run(0, "disconnect", "codex")).contains("is not connected");
            assertThat(run(0, "doctor")).contains("No problems found.");
        }
    }

    @Test
    void namesWhatIsWrongWithTheConfiguration() throws Exception {
        Home home = Programs.homeIn(user);
        home.create();
        Files.writeString(home.config(), "{\n,}");
        assertThat(run(1, "doctor")).contains(home.config() + " cannot be read", "line 2");
        Files.writeString(home.config(), "{\"approvals\": {\"deny\": [{\"type\": \"shel\"}]}}");
        assertThat(run(1, "doctor")).contains("Entry 1 of approvals.deny");
    }

    @Test
    void namesASocketPathThatIsTooLong() throws Exception {
        user = Files.createDirectory(user.resolve("deep".repeat(30)));
        assertThat(run(1, "doctor")).contains("too long", "COUNTERSIGN_HOME").doesNotContain("Start it");
        assertThat(run(0, "connect", "claude")).contains("too long");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void onWindowsNothingIsConnectedAndAnOldHookIsNamedAndCanBeRemoved(String agent) {
        run(0, "connect", agent);
        String system = System.setProperty("os.name", "Windows 11");
        try {
            assertThat(run(1, "doctor")).contains("PowerShell", "countersign disconnect " + agent);
            run(0, "disconnect", agent);
            assertThat(run(1, "connect", agent)).contains("cannot be connected", "Windows", "PowerShell");
            assertThat(user.resolve("." + agent)).isEmptyDirectory();
        } finally {
            System.setProperty("os.name", system);
        }
    }

    @Test
    void theHelpListsTheAgents() {
        assertThat(run(0, "connect", "--help")).contains("One of: claude, codex, gemini");
    }

    private String run(int status, String... args) {
        var environment = new HashMap<>(Programs.homeIn(user).environment());
        environment.put("PATH", user.resolve("bin").toString());
        var out = new StringWriter();
        var terminal =
                new Terminal(environment, InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(out));
        assertThat(Cli.run(terminal, args)).as("%s", out).isEqualTo(status);
        return out.toString();
    }
}
