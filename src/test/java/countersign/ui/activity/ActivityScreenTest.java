package countersign.ui.activity;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import javafx.css.PseudoClass;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class ActivityScreenTest extends WindowTest {
    RecordingConsole calls;

    @BeforeEach
    void openActivity() throws IOException {
        Files.writeString(home.config(), RecordingConsole.config(""));
        calls = new RecordingConsole(console(), project);
        console()
                .conversations()
                .turnStarted(RecordingConsole.FIRST, project, "1", "Fix the checkout's rounding of totals");
        click("#place-activity");
        click("#foldReads");
        robot.interact(() -> list().requestFocus());
    }

    @Test
    void listsCallsAsTheyComeAndSearchesByKeyboard() throws IOException {
        awaitText("No calls yet");
        screenshot("activity-empty");
        calls.list("src/main/java/shop/checkout/Totals", 12);
        calls.answer("make release", Choice.DENY);
        calls.answer("API_TOKEN=hunter2hunter2 ./deploy.sh --stage " + "eu-west ".repeat(30), Choice.SESSION);
        calls.answer("git push", Choice.ONCE);
        calls.run("rm -rf build\u202e", "make docs");
        awaitText("Withdrawn before an answer");
        assertThat(shownText()).contains("You answered Deny", "Refused", "Allowed", "Config rule: ", "\\u{202E}");

        click("You answered Session");
        awaitText("Secrets were masked");
        assertThat(shownText())
                .contains("Session grant made by this answer", project.toString())
                .doesNotContain("hunter2");
        screenshot("activity-crowded");

        robot.push(KeyCode.CONTROL, KeyCode.F).write("rele", 0);
        until(() -> list().getItems().size() == 1);
        robot.push(KeyCode.DOWN);
        awaitText("The user refused this call.");
        robot.push(KeyCode.CONTROL, KeyCode.F).write("zz", 0);
        awaitText("No calls match");
        robot.push(KeyCode.ESCAPE);
        until(() -> list().getItems().size() == 17);

        click("#outcome");
        robot.push(KeyCode.DOWN).push(KeyCode.DOWN).push(KeyCode.ENTER);
        until(() -> list().getItems().size() == 3);
        click("#clear-filters");
        until(() -> list().getItems().size() == 17);
    }

    @Test
    void aRefusalThatCameTooLateIsNotShownAsOne() throws IOException {
        String route = "/v1/hooks/claude";
        ObjectNode event = Json.object()
                .put("session_id", "late")
                .put("cwd", project.toString())
                .put("tool_name", "Bash")
                .set("tool_input", Json.object().put("command", "npm publish"));
        var asked = post(route, event.deepCopy().put("hook_event_name", "PermissionRequest"));
        served.answer(Answer.of(Choice.DENY));
        asked.join();
        awaitText("Refused");

        post(route, event.put("hook_event_name", "PostToolUse")).join();

        click("Ran anyway");
        awaitText("the refusal came too late");
        assertThat(shownText()).doesNotContain("Refused");
        screenshot("activity-late");
    }

    @Test
    void leadsFromACallToTheCallsOfItsGrantAndToItsConversation() throws IOException {
        calls.answer("make build", Choice.ALWAYS);
        calls.run("ls", "make build");
        click("You answered Always");
        click(".rule-calls");
        until(() -> list().getItems().size() == 2);
        click("You answered Always");
        awaitText("In force");
        screenshot("activity-grant");
        click("#subject");
        until(() -> list().getItems().size() == 3);

        click("You answered Always");
        click("#conversationCalls");
        awaitText("Conversation: Fix the checkout's");
        click("You answered Always");
        click("#open-conversation");
        until(() -> isCurrent("#place-conversations"));
    }

    @ParameterizedTest
    @CsvSource({"SESSION, #place-conversations", "ALWAYS, #place-projects"})
    void aCallLeadsToItsGrantAndTheGrantBack(Choice choice, String place) {
        calls.answer("make docs", choice);
        calls.answer("make build", choice);
        calls.run("make build", "ls");
        until(() -> list().getItems().size() == 4);
        robot.interact(() -> list().getSelectionModel().select(1));
        click(".open-grant");
        until(() -> isCurrent(place));

        click("Show its calls");
        until(() -> isCurrent("#place-activity") && list().getItems().size() == 2);
        assertThat(shownText()).contains("make build").doesNotContain("make docs");

        robot.push(KeyCode.DOWN);
        click(".open-grant");
        click("Bash: make build");
        awaitText("made by this answer");
        until(() -> list().getItems().size() == 4 && list().getSelectionModel().getSelectedIndex() == 2);
    }

    @Test
    void newCallsAndFurtherPagesLeaveTheSelectionFocusAndScrollPositionAlone() {
        calls.list("f", 500);
        awaitText("ls f499");
        robot.push(KeyCode.DOWN).push(KeyCode.END);
        until(() -> list().getItems().size() == 400);
        awaitText("ls f300");
        int first = onWindow(this::firstInView);

        calls.list("g", 500);
        awaitText("Show newer calls");
        assertThat(onWindow(this::firstInView)).isEqualTo(first).isLessThan(200);
        assertThat(onWindow(() ->
                        list().getSelectionModel().getSelectedItem().newest().gist()))
                .isEqualTo("ls f300");
        assertThat(onWindow(() -> list().isFocused())).isTrue();

        click("#newer");
        awaitText("ls g499");
    }

    @Test
    void aNewCallAboveTheSelectionLeavesTheKeyboardWhereItWas() {
        calls.run("ls a", "ls b", "ls c");
        click("ls b");
        calls.run("ls d");
        awaitText("ls d");
        robot.push(KeyCode.DOWN);
        until(() -> list().getSelectionModel().getSelectedItem().newest().gist().equals("ls a"));
    }

    @Test
    void marksTheCallsOfAGrantThatHasEnded() throws IOException {
        calls.answer("make build", Choice.TURN);
        calls.run("make build");
        awaitText("Turn grant: the command make build");
        assertThat(shownText()).doesNotContain("Ended");

        console().conversations().turnStarted(RecordingConsole.FIRST, project, "2", null);
        awaitText("Ended");
        click("You answered This turn");
        awaitText("Turn grant made by this answer");
        assertThat(isUsable(".open-grant")).isFalse();
        screenshot("activity-ended");
    }

    @Test
    void patchesAndOtherAgentsEditsAreDiffs() throws IOException {
        var patch = ask(
                call(
                        "apply_patch",
                        Json.object()
                                .put(
                                        "command",
                                        "*** Begin Patch\n*** Update File: cart.js\n@@\n-round(total);\n+floor(total);\n*** End Patch\n")));
        served.answer(Answer.of(Choice.ONCE));
        patch.join();
        var edit = ask(call(
                "replace",
                Json.object()
                        .put("file_path", project.resolve("tax.js").toString())
                        .put("old_string", "rate = 19")
                        .put("new_string", "rate = 21")));
        served.answer(Answer.of(Choice.ONCE));
        edit.join();

        click("cart.js");
        awaitText("floor");
        assertThat(shownText()).doesNotContain("{", "Begin Patch");
        screenshot("activity-patch");
        click("tax.js");
        awaitText("rate = ");
        assertThat(shownText()).doesNotContain("{", "old_string");
    }

    @Test
    void savesHowLongCallsAreKept() {
        awaitText("90");
        robot.doubleClickOn("#keepDays").write("14", 0);
        click("#saveKeepDays");
        awaitText("Saved.");
        assertThat(console().config().get().history().keepDays().orElseThrow()).isEqualTo(14);
    }

    private ListView<ListRow> list() {
        return robot.lookup("#recorded-calls").queryListView();
    }

    private int firstInView() {
        return ((VirtualFlow<?>) list().lookup(".virtual-flow"))
                .getFirstVisibleCell()
                .getIndex();
    }

    private boolean isCurrent(String place) {
        return robot.lookup(place).query().getPseudoClassStates().contains(PseudoClass.getPseudoClass("current"));
    }
}
