package countersign.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.project.ProjectLists;
import countersign.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An entry keeps its acceptance while git or an unmounted drive has it out of sight, and only then. */
class AbsentListTest extends ConsoleFixture {
    private static final String EMPTY = "{\"version\":2,\"grants\":[]}";

    private String granted;

    @BeforeEach
    void grantInASharedList() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        conversation().project().share(true);
        granted = Files.readString(list(Side.ALLOW));
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkout: moving from main to old", "reset: moving to HEAD"})
    void gitTakesTheListAwayAndBringsItBack(String move) throws IOException {
        Files.delete(list(Side.ALLOW));
        Files.delete(list(Side.ALLOW).getParent());
        log(move, Instant.now());
        assertThat(fate(BUILD)).isEqualTo("asked");
        restart();
        assertThat(fate(BUILD)).isEqualTo("asked");

        assertThat(fateOnceBack()).isEqualTo("allow project");
    }

    @Test
    void aGrantOnAnotherBranchCostsNoAcceptance() throws IOException {
        checkOutABranchWithoutTheGrant();
        Files.delete(project.resolve(".git/logs/HEAD"));
        answer(DEPLOY, Choice.ALWAYS);
        assertThat(fate(DEPLOY)).isEqualTo("allow project");

        assertThat(fateOnceBack()).isEqualTo("allow project");
    }

    @Test
    void aRevokeHoldsRightAfterACheckout() throws IOException {
        checkOutABranchWithoutTheGrant();
        write(list(Side.ALLOW), granted);
        ProjectLists lists = conversation().project();

        lists.apply(List.of(new Change.Remove(Side.ALLOW, Grant.of(exactly(BUILD), Scope.ALWAYS, Instant.EPOCH))));

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(fateOnceBack()).isEqualTo("asked");
    }

    @ParameterizedTest
    @CsvSource({"commit: Drop a grant, 0", "checkout: moving from main to old, -60", "pull: Fast-forward, 60"})
    void otherWorkWithGitDoesNotExcuseADeletion(String move, int secondsLater) throws IOException {
        write(list(Side.ALLOW), EMPTY);
        log(move, Instant.now().plusSeconds(secondsLater));
        assertThat(fate(BUILD)).isEqualTo("asked");

        assertThat(fateOnceBack()).isEqualTo("asked");
    }

    @Test
    void gitIsNotBlamedForAListThatItIgnores() throws IOException {
        conversation().project().share(false);
        checkOutABranchWithoutTheGrant();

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

    private void checkOutABranchWithoutTheGrant() throws IOException {
        write(list(Side.ALLOW), EMPTY);
        log("checkout: moving from main to old", Instant.now());
        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    private String fateOnceBack() throws IOException {
        write(list(Side.ALLOW), granted);
        return fate(BUILD);
    }

    private void log(String move, Instant at) throws IOException {
        write(
                project.resolve(".git/logs/HEAD"),
                "%1$s %1$s Dev <dev@example.com> %2$d +0100\t%3$s\n"
                        .formatted("a".repeat(40), at.getEpochSecond(), move));
    }
}
