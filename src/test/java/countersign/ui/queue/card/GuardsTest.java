package countersign.ui.queue.card;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import countersign.ui.WindowTest;
import countersign.ui.common.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** An answer counts only for what the person saw, and meant it for. */
class GuardsTest extends WindowTest {
    @Test
    void aCardFollowsItsFileSaysSoAndKeepsTheReason() throws IOException {
        Path notes = Files.writeString(project.resolve("notes.txt"), "draft\n");
        var reply = ask(write(notes, "final\n"));
        alt(KeyCode.R);
        robot.write("wait");

        Files.writeString(notes, "draft\nan hour of work\n");

        awaitText("an hour of work");
        awaitText("Changed on disk");
        screenshot("changed");
        alt(KeyCode.N);
        assertThat(decided(reply)).isEqualTo("deny by human");
        assertThat(reply.join().path("reason").asString()).endsWith("wait");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAnswerThatComesBeforeTheCardHasCaughtUpIsNotUsed(boolean existed) throws IOException {
        Path notes = project.resolve("notes.txt");
        if (existed) {
            Files.writeString(notes, "draft\n");
        }
        var reply = ask(write(notes, "final\n"));
        awaitCard();

        onWindow(() -> {
            Files.writeString(notes, "an hour of work\n");
            robot.lookup("#session").queryButton().fire();
            return true;
        });

        awaitText("an hour of work");
        awaitCard();
        assertThat(reply).isNotDone();
        click("#once");
        assertThat(decided(reply)).isEqualTo("allow by human");
    }

    @Test
    void aFileThatIsOnlySavedAgainChangesNothing() throws IOException {
        Path notes = Files.writeString(project.resolve("notes.txt"), "draft\n");
        var reply = ask(write(notes, "final\n"));
        awaitCard();

        Files.writeString(notes, "draft\n");
        click("#once");

        assertThat(decided(reply)).isEqualTo("allow by human");
    }

    @Test
    void theSecondClickOfASlowDoubleClickAnswersNothing() {
        var first = ask(bash("npm test"));
        served.awaitWaiting(1);
        var second = ask(bash("npm publish"));
        served.awaitWaiting(2);
        awaitCard();

        // Timed on the window's thread, where a loaded machine cannot put the guard's end before the second click.
        var clickedTwice = new CompletableFuture<Boolean>();
        robot.interact(() -> {
            Button once = robot.lookup("#once").queryButton();
            Tasks.after(Duration.ofMillis(880), () -> {
                once.fire();
                clickedTwice.complete(true);
            });
            once.fire();
        });

        assertThat(decided(first)).isEqualTo("allow by human");
        clickedTwice.join();
        click("#deny");
        assertThat(decided(second)).isEqualTo("deny by human");
    }

    private static JsonNode write(Path file, String content) {
        return call("Write", Json.object().put("file_path", file.toString()).put("content", content));
    }
}
