package countersign.ui.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.agent.past.PastImport;
import countersign.history.db.Sql;
import countersign.rig.ClaudeLines;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import org.junit.jupiter.api.Test;

class PastPaneTest extends WindowTest {
    private static final String IMPORT = "#past-claude #action";

    @Test
    void importsOnRequestAndMarksWhatItAdded() throws IOException {
        var lines = new ClaudeLines("old", project, Instant.now().minus(Duration.ofDays(2)));
        Files.writeString(
                lines.file(home),
                lines.prompt("Fix the cart") + lines.ran("1", "go test ./...") + "{cut\n"
                        + lines.ran("2", "git push --force") + lines.bash("3", "rm -r build")
                        + lines.result("3", "No", true, Json.object().put("toolDenialKind", "user-rejected")));
        openPane();
        awaitText("1 transcript, ");
        assertThat(isUsable("#past-codex #action")).isFalse();
        assertThat(served.record()).isEmpty();

        click(IMPORT);

        awaitText("Imported 3 calls in 1 conversation, 1 of them refused.\nSkipped as damaged or cut off: 1 line.");
        screenshot("past");
        click("#place-activity");
        awaitText("Not known who decided\nImported");
        screenshot("past-activity");
        click("#place-conversations");
        awaitText("Claude Code · shop · Imported");
        screenshot("past-conversations");
    }

    @Test
    void cancelStopsTheImportAndItCanBeStartedAgain() throws Exception {
        writeCalls(400);
        openPane();
        // Another program holds the import up until Cancel has been pressed.
        try (var other = new Sql(Sql.uri(home.database()), "other", new org.sqlite.SQLiteConfig())) {
            awaitText("1 transcript, ");
            other.script("BEGIN IMMEDIATE");
            robot.interact(() -> {
                Button action = robot.lookup(IMPORT).queryButton();
                action.fire();
                assertThat(action.getText()).isEqualTo("Cancel");
                assertThat(robot.lookup("#past-claude #progress").query().isVisible())
                        .isTrue();
                action.fire();
            });
            other.script("ROLLBACK");
        }
        awaitText("Cancelled after 0 calls");

        click(IMPORT);

        awaitText("Imported 400 calls");
    }

    @Test
    void activityListsImportedCallsBelowThoseThatItHadRead() throws IOException {
        writeCalls(450);
        new RecordingConsole(console(), project).run("make");
        click("#place-activity");
        awaitText("make");
        openPane();
        click(IMPORT);
        awaitText("Imported 450 calls");

        click("#place-activity");

        ListView<?> list = robot.lookup("#recorded-calls").queryListView();
        for (int rows : List.of(200, 400, 451)) {
            await().atMost(Programs.PATIENCE)
                    .untilAsserted(() ->
                            assertThat(onWindow(() -> list.getItems().size())).isGreaterThanOrEqualTo(rows));
            robot.interact(() -> list.scrollTo(list.getItems().size() - 1));
        }
    }

    @Test
    void saysThatNothingIsImportedWhileTheHistoryIsOff() throws Exception {
        writeCalls(1);
        Files.writeString(home.config(), "{\"history\": {\"enabled\": false}}");
        restart();
        openPane();

        awaitText("1 transcript, ");
        assertThat(shownText()).contains(PastImport.HISTORY_OFF);
        assertThat(isUsable(IMPORT)).isFalse();
        screenshot("past-off");
    }

    private void writeCalls(int count) throws IOException {
        var lines = new ClaudeLines("old", project, Instant.now().minus(Duration.ofDays(2)));
        Files.writeString(
                lines.file(home),
                IntStream.range(0, count)
                        .mapToObj(i -> lines.ran("id" + i, "./task " + i))
                        .collect(Collectors.joining()));
    }

    private void openPane() {
        click("#place-setup");
        click("#step-review");
        click("#tab-past");
    }
}
