package countersign.faults;

import static countersign.faults.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.rig.Programs;
import countersign.rig.WindowlessConsole;
import countersign.server.HomeLock;
import countersign.server.HomeWatch;
import countersign.server.SocketClient;
import countersign.server.SocketServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The home folder is removed under a running console. */
class RemovedHomeTest extends ConsoleFixture {
    private final CompletableFuture<HomeLock.Taken> displaced = new CompletableFuture<>();

    @Test
    void theConsoleTakesItsHomeBackAndASecondStartFindsIt() throws Exception {
        try (var lock = HomeLock.take(home);
                var server = SocketServer.start(console);
                var _ = new HomeWatch(lock, server, console.notices(), displaced::complete)) {
            removeHome();

            eventually(() -> assertThat(home.socket()).exists());
            var raised = new CompletableFuture<Boolean>();
            console.onRaise(() -> raised.complete(true));
            Programs.run(Programs.countersign(home));

            assertThat(raised).isCompleted();
            assertThat(problems()).contains("home folder");
            answer(BUILD, Choice.SESSION);
            eventually(() -> assertThat(problems()).doesNotContain("survive a restart"));
        }
        restart();
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        assertThat(displaced).isNotDone();
    }

    @Test
    void itGivesWayToAConsoleThatCameFirst() throws Exception {
        try (var lock = HomeLock.take(home);
                var server = SocketServer.start(console)) {
            removeHome();
            try (var second = new WindowlessConsole(home, ":", "128m");
                    var _ = new HomeWatch(lock, server, console.notices(), displaced::complete)) {
                assertThat(displaced).succeedsWithin(Programs.PATIENCE);
                try (SocketClient client = second.connect()) {
                    assertThat(client.post("/v1/raise", "").status()).isEqualTo(200);
                }
            }
        }
    }

    private void removeHome() throws IOException {
        Files.move(home.folder(), root.resolve("trash"));
    }
}
