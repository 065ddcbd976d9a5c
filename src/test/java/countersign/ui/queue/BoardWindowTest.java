package countersign.ui.queue;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.rig.Timers;
import countersign.ui.WindowTest;
import countersign.ui.queue.board.BoardWords;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import javafx.stage.Screen;
import org.junit.jupiter.api.Test;

class BoardWindowTest extends WindowTest {
    @Test
    void theBoardFillsTheQueueCountsInTheTitleAndLeadsToAConversation() throws IOException {
        Files.writeString(project.resolve(".git/HEAD"), "ref: refs/heads/fix-cart\n");
        awaitText("Nothing is waiting");
        screenshot("board-empty");

        tell("first", "turn", "Fix the <b>cart</b>");
        awaitText("Working");
        assertThat(shownText())
                .contains("Nothing is waiting", "Claude Code · shop", "fix-cart", "Fix the <b>cart</b>", "just now");
        tell("first", "question", "Round up or down?");
        awaitText("Round up or down?");
        until(() -> stage.getTitle().equals("Countersign (1 waiting)"));
        assertThat(shownText()).contains("Asks in its terminal").doesNotContain("Nothing is waiting");

        click("#board .chip");
        awaitText("Session first");
        awaitText("Asks in its terminal · just now");
        tell("first", "finish", "");
        until(() -> stage.getTitle().equals("Countersign"));
    }

    @Test
    void aRunningAgentDoesNotReadEndedAfterARestart() throws Exception {
        tell("first", "turn", "Fix the cart");
        restart();

        awaitText("Working");
        click("#place-conversations");
        awaitText("Working · just now");
        assertThat(shownText()).contains("Live").doesNotContain("Ended");
    }

    @Test
    void aCardThatTheBoardCoversTakesNoAnswer() throws IOException {
        crowd();
        awaitText("Plan in its terminal");
        screenshot("board-crowded");
        var reply = ask(bash("npm test"));
        awaitCard();
        until(() -> stage.getTitle().equals("Countersign (4 waiting)"));
        assertThat(isUsable("#board")).isFalse();
        screenshot("board-beside-card");

        click("#show-board");
        awaitText("Waiting here");
        // A card that was only guarded would take answers by then.
        Timers.awaitThoseDue(Duration.ofSeconds(1), Platform::runLater);
        robot.push(KeyCode.ALT, KeyCode.O);
        click("#show-board");
        awaitCard();
        assertThat(reply).isNotDone();

        alt(KeyCode.O);
        assertThat(decided(reply)).isEqualTo("allow by human");
        until(() -> isShown(robot.lookup("#board").query()));
    }

    @Test
    void theIdleCompactWindowIsAStripThatGrowsForACardAndStaysOnTheScreen() throws IOException {
        double fullHeight = onWindow(stage::getHeight);
        click("#compact");
        until(() -> stage.getHeight() < 60);
        screenshotAtItsSize("strip-empty");
        tell("first", "turn", "Fix the cart");
        until(() -> stage.getHeight() > 50 && stage.getHeight() < 100);
        awaitText("1 working");
        double foot = onWindow(() -> Screen.getPrimary().getVisualBounds().getMaxY());
        robot.interact(() -> stage.setY(foot - stage.getHeight()));

        var reply = ask(bash("npm test"));
        awaitCard();
        assertThat(onWindow(stage::getHeight)).isGreaterThan(450);
        assertThat(onWindow(() -> stage.getY() + stage.getHeight())).isLessThanOrEqualTo(foot);
        alt(KeyCode.S);
        assertThat(decided(reply)).isEqualTo("allow by human");

        crowd();
        until(() -> {
            Bounds board = robot.lookup("#board")
                    .query()
                    .localToScene(robot.lookup("#board").query().getLayoutBounds());
            return stage.getHeight() < 260
                    && board.getHeight() >= 140
                    && board.getMaxY() <= stage.getScene().getHeight();
        });
        screenshotAtItsSize("strip-crowded");
        click("#full-window");
        until(() -> stage.getHeight() == fullHeight);
    }

    @Test
    void saysSinceWhen() {
        Instant then = Instant.parse("2026-06-05T12:00:00Z");
        var id = new ConversationId("claude", "first");

        assertThat(BoardWords.since(
                        new Board.Row(id, "", "", "", Doing.WORKING, then, ""), then.plus(Duration.ofMinutes(125))))
                .isEqualTo("for 2 h 5 min");
        assertThat(BoardWords.since(
                        new Board.Row(id, "", "", "", Doing.FINISHED, then, ""), then.plus(Duration.ofMinutes(5))))
                .isEqualTo("5 min ago");
    }

    private void crowd() throws IOException {
        Files.writeString(project.resolve(".git/HEAD"), "ref: refs/heads/feature/" + "a-long-name-".repeat(6) + "\n");
        int number = 0;
        for (String event : "question plan prompt finish finish work work work work work work work".split(" ", -1)) {
            number++;
            tell("other" + number, "turn", "Move the invoices from float to Decimal. ".repeat(number % 4 + 1));
            tell("other" + number, event, "Should the old checklist stay as an appendix? ".repeat(number));
        }
    }

    private void tell(String conversation, String event, String text) {
        assertThat(post(
                                "/v1/events",
                                request(conversation, "1", null)
                                        .put("event", event)
                                        .put("title", text)
                                        .put("text", text))
                        .join())
                .isEmpty();
    }
}
