package countersign.ui.activity;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Choice;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class OverviewScreenTest extends WindowTest {
    RecordingConsole calls;

    @BeforeEach
    void configure() throws IOException {
        Files.writeString(home.config(), RecordingConsole.config(""));
        calls = new RecordingConsole(console(), project);
    }

    @Test
    void opensOnFiguresThatEachLeadToTheirCalls() throws IOException {
        click("#place-activity");
        awaitText("0 calls");
        screenshot("overview-empty");
        calls.answer("git push", Choice.SESSION);
        calls.run("git push", "ls a", "rm -r /srv/data", "make docs");
        awaitText("40%");
        awaitText("Sends to others");
        assertThat(shownText()).contains("Last 28 days", "5 calls", "dangerous call ran unasked");

        click("#needed-you");
        awaitRows("make docs", "git push");
        click("#by-lasting");
        awaitRows("rm -r /srv/data", "ls a");
        click("#ran-unasked");
        awaitRows("git push");
        awaitText("Dangerous and unasked · Last 28 days");

        click("#clear-filters");
        click(".unasked-danger");
        awaitText("Session grant that decided this call");
        awaitRows("git push");
        click("#showOverview");
        awaitText("40%");
    }

    @Test
    void aDayAndEachPartOfItsBarLeadToTheirCalls() {
        calls.answer("make old", Choice.ONCE);
        calls.run("ls old", "ls new");
        LocalDate yesterday = LocalDate.now(ZoneId.systemDefault()).minusDays(1);
        calls.outside("UPDATE calls SET at = %d WHERE id IN (SELECT id FROM calls ORDER BY id LIMIT 2)"
                .formatted(yesterday.atStartOfDay(ZoneId.systemDefault()).toEpochSecond() * 1000));
        click("#place-activity");

        until(() -> isDrawn(".bars.by-you"));
        Bounds part = onWindow(() -> {
            Node bars = robot.lookup(".bars.by-you").query();
            return bars.localToScreen(bars.getLayoutBounds());
        });
        robot.clickOn(part.getCenterX(), part.getCenterY());
        awaitRows("make old");
        awaitText(Wording.day(yesterday) + ": 2 calls, 1 needed you");

        robot.interact(() -> robot.lookup(".day-chart").query().requestFocus());
        robot.push(KeyCode.ENTER);
        awaitRows("ls new");
        robot.push(KeyCode.LEFT).push(KeyCode.ENTER);
        awaitRows("ls old", "make old");
    }

    @Test
    void escapeGoesFromACallToTheOverviewAndThenToEveryCall() {
        calls.run("ls a", "make docs");
        click("#place-activity");
        click("#needed-you");
        awaitRows("make docs");
        click("make docs");
        awaitText("The caller went away");

        robot.push(KeyCode.ESCAPE);
        awaitText("50%");
        awaitRows("make docs");
        robot.push(KeyCode.ESCAPE);
        awaitRows("make docs", "ls a");
    }

    @Test
    void saysWhichCallsWereNeverClassed() throws IOException {
        calls.run("ls a", "ls b", "ls c");
        calls.outside("UPDATE calls SET effects = NULL, dangerous = NULL");
        click("#place-activity");

        awaitText("Not classed: 3 unasked calls");
        screenshot("overview-unclassed");
        click("ls b");
        awaitText("Not classed: an earlier version");
    }

    @Test
    void runsOfReadsFoldButNeverHideARefusalAQuestionOrADanger() throws IOException {
        calls.answer("cat .env", Choice.SESSION);
        calls.list("a", 3);
        calls.run("cat .env");
        calls.list("b", 4);
        calls.answer("cat notes.txt", Choice.ONCE);
        calls.run("ls c", "ls d", "rm x");
        click("#place-activity");
        awaitRows("rm x", "ls d", "ls c", "cat notes.txt", "4 reads", "cat .env", "3 reads", "cat .env");
        screenshot("activity-folded");

        click("4 reads");
        until(() -> rows().containsAll(List.of("ls b3", "ls b0", "3 reads")));
        robot.type(KeyCode.DOWN, 5).push(KeyCode.ENTER);
        until(() -> rows().size() == 13);

        click("#foldReads");
        click("#foldReads");
        until(() -> rows().size() == 8);
        robot.push(KeyCode.CONTROL, KeyCode.F).write("ls a", 0);
        awaitRows("ls a2", "ls a1", "ls a0");
    }

    @Test
    void aReadThatWaitsForAnAnswerIsNotFolded() {
        calls.list("a", 3);
        var event = claudeRuns("cat notes.txt");
        post("/v1/hooks/claude", event.deepCopy().put("hook_event_name", "PreToolUse"))
                .join();
        click("#place-activity");
        awaitRows("4 reads");

        var _ = post("/v1/hooks/claude", event.put("hook_event_name", "PermissionRequest"));
        awaitRows("cat notes.txt", "3 reads");
    }

    @Test
    void aDangerThatWasLeftToTheAgentMayHaveRunUntilTheAgentSays() throws IOException {
        var event = claudeRuns("git reset --hard");
        post("/v1/hooks/claude", event.deepCopy().put("hook_event_name", "PreToolUse"))
                .join();
        calls.run("ls");
        click("#place-activity");
        awaitText("1 dangerous call may have run");
        screenshot("overview-unsure");
        click("#unsure");
        awaitRows("git reset --hard");

        post("/v1/hooks/claude", event.put("hook_event_name", "PostToolUse")).join();
        awaitText("dangerous call ran unasked");
        assertThat(shownText()).doesNotContain("may have run");
    }

    private ObjectNode claudeRuns(String command) {
        return Json.object()
                .put("session_id", "first")
                .put("cwd", project.toString())
                .put("tool_name", "Bash")
                .set("tool_input", Json.object().put("command", command));
    }

    private boolean isDrawn(String query) {
        return robot.lookup(query)
                .tryQuery()
                .filter(node -> node.getLayoutBounds().getHeight() > 0)
                .isPresent();
    }

    private void awaitRows(String... expected) {
        until(() -> rows().equals(List.of(expected)));
    }

    private List<String> rows() {
        ListView<ListRow> list = robot.lookup("#recorded-calls").queryListView();
        return list.getItems().stream()
                .map(row -> row.isRun() ? Wording.reads(row) : row.newest().gist())
                .toList();
    }
}
