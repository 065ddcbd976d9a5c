package countersign.ui.queue.card;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** Each answer, from the socket to the click to the reply. */
class AnswersTest extends WindowTest {
    private static final ObjectNode TEST = bash("npm test");

    @Test
    void theCardShowsBothKeysAndWhatWouldBeStored() throws IOException {
        awaitText("Nothing is waiting");
        screenshot("empty");
        var _ = ask(TEST);
        alt(KeyCode.J);
        awaitText("matcher");
        assertThat(shownText().lines())
                .contains(
                        "Claude Code in shop",
                        "Bash:{\"command\":\"npm test\"}",
                        "Bash",
                        "{\"type\":\"shell\",\"matcher\":\"exact\",\"pattern\":\"npm test\"}");
        assertThat(shownText()).contains("also after a resume or a restart");
        assertThat(stage.getTitle()).isEqualTo("Countersign (1 waiting)");
    }

    @Test
    void onceKeepsNothing() {
        assertThat(answered("#once")).isEqualTo("allow by human");
        assertThat(answered("#deny")).isEqualTo("deny by human");
        assertThat(answered("#once")).isEqualTo("allow by human");
    }

    @Test
    void thisTurnEndsWithTheTurn() {
        assertThat(answered("#turn")).isEqualTo("allow by human");
        awaitText("This turn · Allows the command");
        assertThat(decided(ask(TEST))).isEqualTo("allow by turn");

        var nextTurn = post("/v1/calls", request("first", "2", TEST));
        alt(KeyCode.N);
        assertThat(decided(nextTurn)).isEqualTo("deny by human");
    }

    @Test
    void sessionComesBackAfterARestartUntilItIsRevoked() throws Exception {
        assertThat(answered("#session")).isEqualTo("allow by human");
        restart();

        assertThat(decided(ask(TEST))).isEqualTo("allow by conversation");
        awaitText("1 grant restored");
        awaitText("Allows the command npm test");

        click("Show grants");
        click(".revoke-statement");
        awaitText("No grant lets it do anything unasked");
        robot.push(KeyCode.CONTROL, KeyCode.DIGIT1);
        assertThat(answered("#deny")).isEqualTo("deny by human");
    }

    @Test
    void alwaysHoldsForTheProjectsOtherConversations() throws Exception {
        assertThat(answered("#always")).isEqualTo("allow by human");
        restart();
        assertThat(decided(post("/v1/calls", request("second", "1", TEST)))).isEqualTo("allow by project");
        assertThat(project.resolve(".countersign/allowlist.json")).content().contains("npm test");
    }

    @Test
    void denyAlwaysHoldsForTheProjectsOtherConversations() {
        assertThat(answered("#deny_always")).isEqualTo("deny by human");
        assertThat(decided(post("/v1/calls", request("second", "1", TEST)))).isEqualTo("deny by project");
    }

    @ParameterizedTest
    @CsvSource({"#always, allow", "#deny_always, deny"})
    void aProjectWriteThatFailsFallsBackToTheConversation(String button, String decision) throws Exception {
        Files.writeString(project.resolve(".countersign"), "a file where the folder should be");
        assertThat(answered(button)).isEqualTo(decision + " by human");
        awaitText("kept for this conversation only");
        restart();
        assertThat(decided(ask(TEST))).isEqualTo(decision + " by conversation");
    }

    @Test
    void aDenialCarriesItsReason() {
        var reply = ask(TEST);
        alt(KeyCode.R);
        robot.write("use yarn").push(KeyCode.ENTER);
        assertThat(console().waiting().count()).isOne();
        alt(KeyCode.N);
        assertThat(decided(reply)).isEqualTo("deny by human");
        assertThat(reply.join().path("reason").asString()).endsWith("use yarn");
    }

    @ParameterizedTest
    @CsvSource({"T, allow by turn", "S, allow by conversation", "A, allow by project", "D, deny by project"})
    void aShortcutKeepsItsAnswerAndSettlesTheCallsThatItCovers(KeyCode key, String later) {
        var first = ask(TEST);
        served.awaitWaiting(1);
        var second = ask(TEST);
        awaitText("settles 2 calls");
        alt(key);
        assertThat(decided(first)).endsWith("by human");
        assertThat(decided(second)).isEqualTo(later);
    }

    @Test
    void theWholeShellNeedsAConfirmationAndIsNeverKeptForGood() {
        var reply = ask(TEST);
        alt(KeyCode.DIGIT3);
        alt(KeyCode.S);
        assertThat(isUsable("#session")).isFalse();
        assertThat(console().waiting().count()).isOne();

        click("#confirm");
        assertThat(isUsable("#always")).isFalse();
        click("#session");
        assertThat(decided(reply)).isEqualTo("allow by human");
        assertThat(decided(ask(bash("make deploy")))).isEqualTo("allow by conversation");
    }

    @Test
    void noBareKeyAndNoHeldKeyAnswers() {
        var first = ask(TEST);
        served.awaitWaiting(1);
        var _ = ask(bash("npm publish"));
        awaitCard();
        robot.type(KeyCode.O, KeyCode.S, KeyCode.A, KeyCode.ENTER, KeyCode.SPACE, KeyCode.TAB, KeyCode.SPACE);
        served.awaitWaiting(2);

        robot.press(KeyCode.ALT, KeyCode.O);
        assertThat(decided(first)).isEqualTo("allow by human");
        awaitText("Bash:{\"command\":\"npm publish\"}");
        awaitCard();
        robot.interact(() -> stage.getScene()
                .getRoot()
                .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.O, false, false, true, false)));
        assertThat(isUsable("#once")).isTrue();
        assertThat(console().waiting().count()).isOne();
    }

    @Test
    void anExpiredCallTakesItsCardAway() {
        var reply = post("/v1/calls", request("first", "1", TEST).put("timeoutSeconds", 1));
        assertThat(decided(reply)).isEqualTo("deny by expired");
        awaitText("Nothing is waiting");
    }

    @Test
    void aTurnGrantCanBeRevokedBesideTheCard() {
        assertThat(answered("#turn")).isEqualTo("allow by human");
        click(".revoke");
        awaitText("Nothing for the turn or the session yet.");
        assertThat(answered("#deny")).isEqualTo("deny by human");
    }

    private String answered(String button) {
        var reply = ask(TEST);
        click(button);
        return decided(reply);
    }
}
