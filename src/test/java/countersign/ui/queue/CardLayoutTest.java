package countersign.ui.queue;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The card's room goes to what would run. */
class CardLayoutTest extends CardWindowTest {
    @ParameterizedTest
    @EnumSource
    void aPatchShowsItsChangedLineAtEverySize(Size size) throws IOException {
        resize(size);
        var _ = ask(patch());
        awaitCard();

        assertThat(readable("#code .row-removed")).containsExactly("4 −const rate = 19;");
        assertThat(readable("#code .row-added")).containsExactly("4 +const rate = 21;");
        assertThat(readable("#code .changed-box")).containsExactly("19", "21");
        assertThat(readable(".call-card .scroll-pane")).isEmpty();
    }

    @Test
    void aPatchIsNoJsonInTheListNorInActivity() throws IOException {
        var reply = ask(patch());
        awaitText("tax.js +1 −1");
        alt(KeyCode.O);
        assertThat(decided(reply)).isEqualTo("allow by human");

        click("#place-activity");
        click("tax.js");
        awaitText("Update tax.js");
        assertThat(readable(".row-added")).containsExactly("+const rate = 21;");
        assertThat(shownText()).doesNotContain("Begin Patch");
    }

    @Test
    void eachKeyIsThereOnceAndTheStoredJsonOnRequest() {
        var _ = ask(bash("make a | tee \"out\""));
        awaitCard();
        String key = "Bash:{\"command\":\"make a | tee \\\"out\\\"\"}";
        assertThat(readable(".width-row .key")).containsExactly(key, "Bash");
        assertThat(shownText()).containsOnlyOnce("Bash:{").doesNotContain("matcher");

        alt(KeyCode.J);
        awaitText("matcher");
        assertThat(String.join("", readable("#storedJson .row-plain")))
                .contains("\"type\":\"call\",\"matcher\":\"exact\"");
    }

    @ParameterizedTest
    @EnumSource
    void theAnswersStayInPlaceWhateverTheCardShows(Size size) {
        resize(size);
        console().notices().problem("The history cannot be written.");
        assertThat(decided(
                        post("/v1/calls", request("first", "1", bash("./late")).put("timeoutSeconds", 1))))
                .isEqualTo("deny by expired");
        awaitText("Nothing is waiting");
        var _ = ask(bash("git add -A && git commit -m wip && npm test > log; cat log"));
        awaitCard();
        double top = top("#deny");

        alt(KeyCode.DIGIT2);
        awaitText("Reads, lists and searches files");
        assertThat(readable("#stored").getFirst())
                .contains("never to push", "the project's own code", "no credentials");
        assertThat(top("#deny")).isEqualTo(top);
        alt(KeyCode.J);
        awaitText("matcher");
        assertThat(top("#deny")).isEqualTo(top);
    }

    private double top(String query) {
        assertThat(readable(query)).hasSize(1);
        return onWindow(() -> robot.lookup(query).query().localToScene(0, 0).getY());
    }

    private JsonNode patch() throws IOException {
        Files.writeString(project.resolve("tax.js"), "a\nb\nc\nconst rate = 19;\nd\ne\nf\n");
        return call("apply_patch", Json.object().put("command", """
                *** Begin Patch
                *** Update File: tax.js
                @@
                 a
                 b
                 c
                -const rate = 19;
                +const rate = 21;
                 d
                 e
                 f
                *** End Patch"""));
    }
}
