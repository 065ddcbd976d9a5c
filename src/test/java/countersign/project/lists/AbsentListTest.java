package countersign.project.lists;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.grant.Side;
import countersign.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An entry keeps its acceptance while an unmounted drive has it out of sight, and only then. */
class AbsentListTest extends ConsoleFixture {
    private static final String EMPTY = "{\"version\":2,\"grants\":[]}";

    private String granted;

    @BeforeEach
    void grantInASharedList() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        conversation().project().share(true);
        granted = Files.readString(list(Side.ALLOW));
    }

    @Test
    void anEntryThatLeftTheListMustBeAcceptedAgain() throws IOException {
        write(list(Side.ALLOW), EMPTY);

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(fateOnceBack()).isEqualTo("asked");
    }

    @Test
    void aDriveThatIsNotMountedLeavesAnEmptyFolder() throws IOException {
        Path drive = Files.move(project, root.resolve("drive"));
        Files.createDirectory(project);
        assertThat(fate(BUILD)).isEqualTo("asked");

        Files.move(drive, project, StandardCopyOption.REPLACE_EXISTING);

        assertThat(fate(BUILD)).isEqualTo("allow project");
    }

    @Test
    void aDeletionWhileTheConsoleWasClosedIsSeenAtItsStart() throws IOException {
        console.close();
        write(list(Side.ALLOW), EMPTY);
        restart();

        assertThat(fateOnceBack()).isEqualTo("asked");
    }

    @Test
    void aDeletionWhileTheConsoleIsClosedIsSeenByTheHook() throws IOException {
        console.close();
        write(list(Side.ALLOW), EMPTY);
        String payload = Json.compact(Json.object()
                .put("hook_event_name", "PreToolUse")
                .put("session_id", "one")
                .put("cwd", project.toString())
                .put("tool_name", "Bash")
                .set("tool_input", BUILD.input()));
        var out = new PrintWriter(new StringWriter());
        assertThat(Cli.run(
                        new Terminal(home.environment(), new ByteArrayInputStream(payload.getBytes(UTF_8)), out, out),
                        "hook",
                        "claude"))
                .isZero();
        write(list(Side.ALLOW), granted);
        restart();

        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    private String fateOnceBack() throws IOException {
        write(list(Side.ALLOW), granted);
        return fate(BUILD);
    }
}
