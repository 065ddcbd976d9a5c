package countersign.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class SampleAgentsTest {
    private static DemoFolder livedIn() throws IOException {
        var folder = new DemoFolder();
        SampleHistory.write(folder);
        return folder;
    }

    @Test
    void theyAskReactToRefusalsAndLeaveNothingBehind() throws IOException {
        Set<String> asked = ConcurrentHashMap.newKeySet();
        Path root;
        try (var folder = livedIn();
                var served = ServedConsole.on(folder.home());
                var _ = new SampleAgents(folder, Duration.ZERO, _ -> {})) {
            root = folder.home().user();
            Console console = served.console();
            await().atMost(Programs.PATIENCE)
                    .pollInterval(Duration.ofMillis(10))
                    .untilAsserted(() -> {
                        for (Pending pending : console.waiting().list()) {
                            asked.add(pending.call().name());
                            asked.add(pending.call().gist());
                            console.gate().answer(pending, Answer.of(Choice.DENY));
                        }
                        assertThat(asked)
                                .contains("Edit", "WebFetch", "mcp__tracker__create_issue", "deploy")
                                .contains("git push origin HEAD:fix-cart-rounding");
                        assertThat(console.board().rows())
                                .extracting(Board.Row::doing)
                                .contains(Doing.QUESTION, Doing.WORKING, Doing.FINISHED);
                    });
        }
        assertThat(root).doesNotExist();
    }
}
