package countersign.ui.grants;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Entry;
import countersign.grant.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class EveryProjectTest extends EditorWindowTest {
    @Test
    void altWOnACardHoldsForThatCardAlone() throws IOException {
        var allowed = ask(bash("npm test"));
        alt(KeyCode.W);
        awaitText("Always keeps it for every project");
        screenshot("card-everywhere");
        alt(KeyCode.A);
        assertThat(decided(allowed)).isEqualTo("allow by human");

        var here = ask(bash("make docs"));
        awaitText("make docs");
        alt(KeyCode.A);
        assertThat(decided(here)).isEqualTo("allow by human");

        var refused = ask(bash("npm publish"));
        awaitText("npm publish");
        alt(KeyCode.W);
        alt(KeyCode.D);
        assertThat(decided(refused)).isEqualTo("deny by human");
        assertThat(entries(console().userLists(), Side.ALLOW)).containsExactly(exact("npm test"));
        assertThat(entries(lists(), Side.ALLOW)).containsExactly(exact("make docs"));
        assertThat(decided(ask(bash("npm publish")))).isEqualTo("deny by user");

        robot.push(KeyCode.CONTROL, KeyCode.Z);
        awaitText("Refusal lifted");
        assertThat(entries(console().userLists(), Side.DENY)).isEmpty();
    }

    @Test
    void aGrantMovesThereAndBack() throws IOException {
        store(lists(), Side.ALLOW, prefix("npm test"));
        click("#place-projects");
        click("npm test");
        robot.push(KeyCode.ALT, KeyCode.W);
        awaitText("Moved “npm test” to every project.");
        awaitText("Every project · also applies");
        assertThat(entries(lists(), Side.ALLOW)).isEmpty();
        Path blog = Files.createDirectories(project.resolveSibling("blog/.git")).getParent();
        assertThat(decided(post(
                        "/v1/calls", request("other", "1", bash("npm test")).put("cwd", blog.toString()))))
                .isEqualTo("allow by user");

        click("#undo");
        awaitText("Undone");
        assertThat(entries(lists(), Side.ALLOW)).containsExactly(prefix("npm test"));
        assertThat(entries(console().userLists(), Side.ALLOW)).isEmpty();
    }

    @Test
    void itsOwnListIsEditedBesideTheProjects() throws IOException {
        click("#place-projects");
        awaitText("No projects yet");
        click("Every project");
        click("#add");
        robot.write("make docs");
        click("#save");
        awaitText("Added “make docs” to every project.");
        assertThat(decided(ask(bash("make docs")))).isEqualTo("allow by user");
        awaitText("1 allowed · 0 refused");
        screenshot("every-project");
        click("#remove");
        awaitText("No grants");
        var reply = ask(bash("make docs"));
        served.awaitWaiting(1);
        assertThat(reply).isNotDone();
    }

    @Test
    void theWholeShellCannotBeMovedThere() {
        store(
                console().conversations().get(ID, project).grants(),
                Side.ALLOW,
                Entry.of(Entry.Type.TOOL, Entry.Match.EXACT, "Bash"));
        click("#place-conversations");
        awaitText("Bash");
        robot.push(KeyCode.ALT, KeyCode.G);
        click("#moveEverywhere");
        awaitText("too wide to keep for every project");
        assertThat(entries(console().userLists(), Side.ALLOW)).isEmpty();
    }
}
