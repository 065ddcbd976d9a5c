package countersign.ui;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** From a call that ran unasked to a narrower grant, by keyboard alone. */
class NarrowingTest extends WindowTest {
    @Test
    void aRestoredGrantIsFoundFromItsCallAndNarrowed() throws Exception {
        var first = ask(bash("git push origin fix"));
        alt(KeyCode.DIGIT2);
        alt(KeyCode.S);
        assertThat(decided(first)).isEqualTo("allow by human");
        restart();
        assertThat(decided(ask(bash("git push upstream main")))).isEqualTo("allow by conversation");
        awaitText("1 grant restored");

        robot.push(KeyCode.CONTROL, KeyCode.DIGIT4);
        awaitText("git push upstream main");
        robot.push(KeyCode.DOWN);
        awaitText("Session grant that decided this call");
        robot.push(KeyCode.ENTER);
        awaitText("Show its calls");
        robot.push(KeyCode.ENTER);
        awaitText("Edit this rule");
        robot.write(" origin", 0).push(KeyCode.ENTER);
        awaitText("Changed to “git push origin”");
        until(() -> robot.lookup(".banner.restored").tryQuery().isEmpty());

        assertThat(decided(ask(bash("git push origin fix")))).isEqualTo("allow by conversation");
        var elsewhere = ask(bash("git push upstream main"));
        robot.push(KeyCode.CONTROL, KeyCode.DIGIT1);
        alt(KeyCode.N);
        assertThat(decided(elsewhere)).isEqualTo("deny by human");
    }

    @Test
    void aCallThatItsAgentAsksAboutIsNotShownAsLeftToIt() {
        ObjectNode hook = Json.object()
                .put("session_id", "one")
                .put("cwd", project.toString())
                .put("tool_name", "Bash");
        hook.putObject("tool_input").put("command", "make deploy");
        post("/v1/hooks/claude", hook.deepCopy().put("hook_event_name", "PreToolUse"))
                .join();
        click("#place-activity");
        click("Left to the agent");

        var _ = post("/v1/hooks/claude", hook.put("hook_event_name", "PermissionRequest"));
        awaitText("Waiting for you");
        assertThat(shownText()).doesNotContain("Left to the agent");

        click("#place-queue");
        alt(KeyCode.O);
        click("#place-activity");
        awaitText("You answered Once");
        assertThat(shownText()).doesNotContain("Waiting for you");
    }
}
