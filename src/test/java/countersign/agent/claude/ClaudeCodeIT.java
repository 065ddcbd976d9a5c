package countersign.agent.claude;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.project.Home;
import countersign.rig.AgentRig;
import countersign.rig.AgentRig.Call;
import countersign.rig.AgentRig.Report;
import countersign.rig.AgentRig.Run;
import countersign.rig.ConsoleProcess;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Claude Code, the hook that {@code connect} installs, and the real window, driven by its keys. */
class ClaudeCodeIT {
    private AgentRig claude;
    private Home home;
    private VirtualDisplay display;
    private ConsoleProcess console;
    private int calls;

    @BeforeEach
    void connect(@TempDir Path work) throws IOException {
        claude = new AgentRig("claude", work);
        home = Home.of(Map.of("HOME", claude.user().toString(), "COUNTERSIGN_HOME", work + "/the console's home"));
        Programs.run(Programs.countersign(home, "connect", "claude"));
        display = new VirtualDisplay();
    }

    @AfterEach
    void stop() {
        claude.close();
        if (console != null) {
            console.close();
        }
        display.close();
    }

    @Test
    void aSessionGrantOutlivesACrashUntilItIsRevoked() throws Exception {
        console = new ConsoleProcess(home, display);
        Run first = claude.start(List.of(), touch("marker"));
        awaitCard(first);
        assertThat(file("marker")).doesNotExist();
        answer(() -> display.press("alt+s"));
        Report asked = first.finish();
        assertThat(file("marker")).exists();
        assertThat(asked.lastRequest())
                .as("the hooks add nothing to the context")
                .doesNotContain("hook success", "hook additional context");
        List<String> resume = List.of("--resume", asked.session());

        console.kill();
        console = new ConsoleProcess(home, display);
        Files.delete(file("marker"));
        claude.start(resume, touch("marker")).finish();
        assertThat(file("marker")).exists();

        assertThat(hasStoredGrants()).isTrue();
        repeat(() -> display.press("ctrl+2", "alt+g", "Delete"), () -> !hasStoredGrants());
        display.press("ctrl+1");
        Files.delete(file("marker"));
        Call again = touch("marker");
        Run third = claude.start(resume, again);
        awaitCard(third);
        answer(() -> {
            display.press("alt+r", "ctrl+a");
            display.type("use the staging folder");
            display.press("alt+n");
        });
        assertThat(third.finish().modelSaw(again)).contains("use the staging folder");
        assertThat(file("marker")).doesNotExist();
    }

    private Call touch(String name) {
        calls++;
        return new Call(
                "call" + calls,
                "Bash",
                Json.object().put("command", "touch " + name).put("description", "Try " + calls));
    }

    private Path file(String name) {
        return claude.project().resolve(name);
    }

    private void awaitCard(Run run) {
        run.awaitAsking(display::title, "Countersign (1 waiting)"::equals);
    }

    private void answer(ThrowingRunnable keys) {
        repeat(keys, () -> display.title().equals("Countersign"));
    }

    /** A new card ignores answers for a moment, and a new screen takes one to load. */
    private static void repeat(ThrowingRunnable keys, Callable<Boolean> done) {
        await().atMost(Programs.PATIENCE).pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            if (!done.call()) {
                keys.run();
            }
            assertThat(done.call()).as("the keys took effect").isTrue();
        });
    }

    private boolean hasStoredGrants() throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + home.database());
                var query = database.createStatement();
                var rows = query.executeQuery("SELECT 1 FROM conversations WHERE grants IS NOT NULL")) {
            return rows.next();
        }
    }
}
