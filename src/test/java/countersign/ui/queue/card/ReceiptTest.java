package countersign.ui.queue.card;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the Queue says after an answer or without one, and taking an answer back. */
class ReceiptTest extends CardWindowTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            T | Allowed, and stored for the turn                         | Grant taken back. The call itself has gone ahead
            S | Allowed, and stored with the conversation                | Grant taken back. The call itself has gone ahead
            A | Allowed, and stored in shop/.countersign/allowlist.json  | Grant taken back. The call itself has gone ahead
            D | Refused, and stored in shop/.countersign/denylist.json   | Refusal lifted. The call itself stays refused
            """)
    void anAnswerSaysWhatItStoredAndCanBeTakenBack(KeyCode key, String stored, String undone) throws Exception {
        answer("./seed", key);
        awaitText(stored + ": exactly “./seed”.");

        undo();
        awaitText(undone);
        assertThat(isUsable("#undoAnswer")).isFalse();
        assertAsked("./seed");
        restart();
        assertAsked("./seed");
    }

    @Test
    void anUndoTakesBackAllOfTheLastAnswerAndNothingEarlier() {
        answer("./seed", KeyCode.S);
        var chain = ask(bash("ls && npm test"));
        served.awaitWaiting(1);
        var covered = ask(bash("ls -l"));
        awaitText("settles 2 calls");
        alt(KeyCode.DIGIT2);
        alt(KeyCode.S);
        assertThat(decided(chain)).isEqualTo("allow by human");
        assertThat(decided(covered)).isEqualTo("allow by conversation");
        awaitText("calls that read files, run builds and tests. That also settled 1 waiting call.");

        click("#undoAnswer");
        awaitText("Grant taken back");
        undo();
        assertAsked("ls");
        assertThat(decided(ask(bash("./seed")))).isEqualTo("allow by conversation");
    }

    @Test
    void anAnswerThatStoresNothingLeavesNothingToUndo() {
        answer("./seed", KeyCode.S);
        answer("./once", KeyCode.O);
        awaitText("Allowed “./once”. Nothing was stored.");

        undo();
        assertAsked("./once");
        assertThat(decided(ask(bash("./seed")))).isEqualTo("allow by conversation");
    }

    @Test
    void aReceiptNamesThePlaceWhereTheGrantEndedUp() throws IOException {
        Files.writeString(project.resolve(".countersign"), "a file where the folder should be");
        answer("./seed", KeyCode.A);
        awaitText("stored with the conversation");

        undo();
        awaitText("Grant taken back");
        assertAsked("./seed");
    }

    @Test
    void anUndoSaysSoIfTheGrantIsGone() {
        answer("./seed", KeyCode.S);
        click(".revoke");
        awaitText("Nothing for the turn or the session yet.");
        undo();
        awaitText("That grant had ended, or been changed or moved, already.");
    }

    @Test
    void undoInAReasonBelongsToTheReason() {
        answer("./seed", KeyCode.D);
        var _ = ask(bash("./other"));
        alt(KeyCode.R);
        robot.write("no");
        for (int i = 0; i < 3; i++) {
            undo();
        }
        alt(KeyCode.N);
        awaitText("Refused “./other”");
        assertThat(decided(ask(bash("./seed")))).isEqualTo("deny by project");
    }

    @Test
    void anExactEditIsNamedByItsFile() {
        var _ = ask(
                call("Write", Json.object().put("file_path", project + "/a.txt").put("content", "x\n")));
        alt(KeyCode.S);
        awaitText("exactly “a.txt +1”");
        awaitText("Write: a.txt +1");
    }

    @Test
    void callsThatExpireBehindAnotherScreenLeaveALine() {
        click("#place-settings");
        for (String command : new String[] {"./one", "./two"}) {
            assertThat(decided(post(
                            "/v1/calls", request("first", "1", bash(command)).put("timeoutSeconds", 1))))
                    .isEqualTo("deny by expired");
        }
        click("#place-queue");
        awaitText("2 calls expired unanswered, the last on ");
        awaitText("“./two” from Claude Code in shop.");

        click("#showExpired");
        awaitText("Expired without an answer");
        click("#place-queue");
        assertThat(readable("#expired")).isEmpty();
    }

    @Test
    void aClosedSimilarSaysWhyAndStoresNothingUntilAWidthIsChosen() {
        var reply = ask(bash("rm -rf build"));
        alt(KeyCode.DIGIT2);
        awaitText("Similar is not offered: “rm -rf build”: it loses work");
        for (KeyCode key : new KeyCode[] {KeyCode.T, KeyCode.S, KeyCode.A, KeyCode.D}) {
            alt(key);
        }
        assertThat(isUsable("#once")).isTrue();
        assertThat(reply).isNotDone();

        alt(KeyCode.DIGIT1);
        alt(KeyCode.S);
        assertThat(decided(reply)).isEqualTo("allow by human");
    }

    @Test
    void theNextCardForgetsAClosedWidthAndKeepsItsAnswersInPlace() {
        var _ = ask(bash("rm -rf build"));
        alt(KeyCode.DIGIT2);
        double top =
                onWindow(() -> robot.lookup("#deny").query().localToScene(0, 0).getY());
        alt(KeyCode.N);
        awaitText("Refused “rm -rf build”");

        var _ = ask(bash("./seed"));
        until(() -> isShown(robot.lookup("#card").query())
                && !robot.lookup("#session").query().isDisabled());
        assertThat(readable("#receipt")).hasSize(1);
        assertThat(onWindow(
                        () -> robot.lookup("#deny").query().localToScene(0, 0).getY()))
                .isEqualTo(top);
    }

    private void answer(String command, KeyCode key) {
        var reply = ask(bash(command));
        awaitText("Bash:{\"command\":\"" + command);
        alt(key);
        assertThat(decided(reply)).endsWith("by human");
    }

    private void assertAsked(String command) {
        answer(command, KeyCode.N);
    }

    private void undo() {
        robot.push(KeyCode.CONTROL, KeyCode.Z);
    }
}
