package countersign.ui.queue.card;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The card and the list say who asks, and why now. */
class WhoAsksTest extends CardWindowTest {
    @Test
    void twoWorktreesOfOneProjectReadDifferently() throws IOException {
        Path other = project.resolveSibling("shop-tax");
        git("init -q -b main");
        git("commit -q --allow-empty -m start");
        git("worktree add -q -b fix/tax " + other);
        var _ = ask(bash("make one"));
        served.awaitWaiting(1);
        var _ = post("/v1/calls", request("second", "1", bash("make two")).put("cwd", other.toString()));
        awaitText("fix/tax · worktree shop-tax");
        awaitCard();

        assertThat(readable(".calls .workplace")).containsExactlyInAnyOrder("main", "fix/tax · worktree shop-tax");
        assertThat(readable("#workplace")).containsExactly("main");
        git("-C " + other + " switch -q --detach");
        alt(KeyCode.DOWN);
        awaitText("detached at ");
        assertThat(readable("#workplace").getFirst()).matches("detached at \\w{7} · worktree shop-tax");
    }

    @Test
    void theLatestPromptStandsMaskedBesideTheTitle() {
        prompt("Fix the cart");
        var _ = ask(bash("make"));
        awaitCard();
        assertThat(readable(".about > .label")).containsExactly("Fix the cart");

        prompt("Deploy with ghp_" + "a1B2".repeat(9));
        awaitText("Latest: ");
        assertThat(readable("#conversation")).containsExactly("Fix the cart");
        assertThat(readable("#prompt").getFirst())
                .startsWith("Latest: Deploy with ")
                .doesNotContain("a1B2a1B2");
    }

    @Test
    void theTimeLeftIsShownOnlyWhenItIsShort() {
        var _ = ask(bash("make one"));
        served.awaitWaiting(1);
        var _ = post("/v1/calls", request("first", "1", bash("make two")).put("timeoutSeconds", 239));
        awaitCard();
        assertThat(readable("#clock").getFirst()).matches("waited \\d+ s");

        awaitText("make two");
        alt(KeyCode.DOWN);
        awaitText(" s · 3 min left");
    }

    private void prompt(String text) {
        post(
                        "/v1/hooks/claude",
                        Json.object()
                                .put("hook_event_name", "UserPromptSubmit")
                                .put("session_id", "first")
                                .put("prompt_id", "1")
                                .put("cwd", project.toString())
                                .put("prompt", text))
                .join();
    }

    private void git(String arguments) throws IOException {
        var git = new ProcessBuilder(("git -c user.name=Dev -c user.email=dev@example.com " + arguments).split(" "));
        git.environment().putAll(Map.of("HOME", home.user().toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        Programs.run(git.directory(project.toFile()));
    }
}
