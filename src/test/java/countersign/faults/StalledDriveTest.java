package countersign.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.rig.Programs;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * A project on a network drive that has stopped answering. The thread that is stuck in it holds the project's lists, so
 * holding them here stalls every other that comes there in the same way.
 */
class StalledDriveTest extends WindowTest {
    private static final int USUAL_REQUEST_THREADS = 4;

    @Test
    void callsInAStalledProjectHoldUpNoOtherAgent() throws IOException {
        Path remote = remote();
        List<CompletableFuture<JsonNode>> stuck;
        synchronized (console().projects().at(remote)) {
            stuck = IntStream.range(0, 30)
                    .mapToObj(i -> askIn(remote, "make " + i))
                    .toList();
            await().atMost(Programs.PATIENCE).until(() -> stuckRequestThreads() >= USUAL_REQUEST_THREADS);

            var reply = ask(bash("npm test"));
            click("#once");

            assertThat(decided(reply)).isEqualTo("allow by human");
        }
        served.awaitWaiting(stuck.size());
    }

    @Test
    void aCallThatWaitsInAStalledProjectHoldsUpNoOtherCardOrAnswer() throws IOException {
        Path remote = remote();
        var first = ask(bash("npm test"));
        served.awaitWaiting(1);
        var _ = askIn(remote, "make");
        served.awaitWaiting(2);
        var last = post("/v1/calls", request("third", "1", bash("npm run lint")));
        served.awaitWaiting(3);
        awaitCard();

        synchronized (console().projects().at(remote)) {
            alt(KeyCode.S);
            assertThat(decided(first)).isEqualTo("allow by human");
            until(() -> robot.lookup("#calls").queryListView().getItems().size() == 2);
            robot.push(KeyCode.ALT, KeyCode.DOWN);
            awaitText("Bash:{\"command\":\"npm run lint\"}");
            alt(KeyCode.O);

            assertThat(decided(last)).isEqualTo("allow by human");
        }
    }

    private static long stuckRequestThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("request-") && thread.getState() == Thread.State.BLOCKED)
                .count();
    }

    private Path remote() throws IOException {
        return Files.createDirectories(project.resolveSibling("remote/.git")).getParent();
    }

    private CompletableFuture<JsonNode> askIn(Path folder, String command) {
        return post("/v1/calls", request("remote", "1", bash(command)).put("cwd", folder.toString()));
    }
}
