package countersign.ui.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.project.config.Level;
import countersign.rig.Programs;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class UnattendedTest extends WindowTest {
    @Test
    void theQueueSaysWhenAnAgentRunsUnattendedAndOffersToReviewIt() throws Exception {
        assertThat(screen("first", "make", Request.Trait.UNATTENDED).join().decision())
                .isEqualTo(Outcome.Decision.PASS);
        awaitText("runs calls by its own rules");
        screenshot("unattended");
        click("Ask about all here");
        until(() -> console().notices().list().isEmpty());
        restart();

        var asked = screen("first", "make");
        click("#session");
        assertThat(asked.join().decision()).isEqualTo(Outcome.Decision.ALLOW);
        assertThat(screen("first", "make").join().by()).isEqualTo(Outcome.By.CONVERSATION);
        assertThat(screen("second", "make").join().decision()).isEqualTo(Outcome.Decision.PASS);

        click("Stop asking about everything here");
        await().atMost(Programs.PATIENCE)
                .until(() -> console().levels().conversations().isEmpty());
        assertThat(screen("first", "make all").join().decision()).isEqualTo(Outcome.Decision.PASS);
    }

    @Test
    void aConversationThatAsksAboutDangersGoesBackToItsAgentsLevel() throws IOException {
        console().levels().set(new ConversationId("claude", "first"), Level.DANGEROUS);
        var _ = screen("first", "git push");
        awaitText("Stop asking about dangers here");
        screenshot("own-level");

        click("#resetLevel");

        until(() -> !isShown(robot.lookup("#resetLevel").query()));
        assertThat(console().levels().conversations()).isEmpty();
    }

    @Test
    void itCanBeOnForAWholeAgentAndKeepsTheRestOfTheConfiguration() throws IOException {
        Files.writeString(home.config(), "{\"note\": 1.50, \"hooks\": {\"expirySeconds\": 30}}");
        console().levels().set("claude", Level.EVERYTHING);

        assertThat(screen("any", "make")).isNotDone();
        assertThat(home.config()).content().contains("\"note\": 1.50", "\"expirySeconds\": 30");
        assertThat(console().notices().list()).isEmpty();
    }

    private CompletableFuture<Outcome> screen(String conversation, String command, Request.Trait... traits) {
        return console()
                .gate()
                .submit(new Request(
                        new ConversationId("claude", conversation),
                        Turn.CURRENT,
                        project,
                        ToolCall.read(bash(command)),
                        null,
                        null,
                        Programs.PATIENCE,
                        Request.Stage.SCREEN,
                        EnumSet.of(Request.Trait.REVIEWABLE, traits)));
    }
}
