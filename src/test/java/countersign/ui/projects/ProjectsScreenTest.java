package countersign.ui.projects;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.text.Json;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** The editor in the real window: load, edit, revoke, undo, and writes from outside. */
class ProjectsScreenTest extends WindowTest {
    private Path list;

    @BeforeEach
    void grantForTheProject() {
        var reply = ask(bash("npm test"));
        click("#always");
        assertThat(decided(reply)).isEqualTo("allow by human");
        list = project.resolve(".countersign/allowlist.json");
        click("#place-projects");
        awaitText("1 allowed · 0 refused");
        click("npm test");
    }

    @Test
    void anEditIsPreviewedSavedAndUndone() throws IOException {
        awaitText("Bash: npm test");
        click("#edit");
        robot.write(" -- cart");
        awaitText("The only recorded call would be decided differently");
        awaitText("Allowed → Asked");
        assertThat(shownText()).contains("Shell command", "exact");
        screenshot("entry-form");
        click("#save");
        awaitText("Changed to “npm test -- cart”");
        assertThat(decided(ask(bash("npm test -- cart")))).isEqualTo("allow by project");

        click("#undo");
        awaitText("Undone");
        assertThat(decided(ask(bash("npm test")))).isEqualTo("allow by project");
    }

    @Test
    void aRevokeHoldsForTheNextCallAndUndoingItSettlesThatCall() {
        robot.push(KeyCode.DELETE);
        awaitText("No grants");
        var reply = ask(bash("npm test"));
        served.awaitWaiting(1);
        robot.push(KeyCode.CONTROL, KeyCode.Z);
        assertThat(decided(reply)).isEqualTo("allow by project");
    }

    @Test
    void anOutsideEntryShowsUpLiveAndGrantsNothingUntilAccepted() throws IOException {
        var json = (ObjectNode) Json.parse(Files.readString(list));
        json.put("team", "shop")
                .withArray("grants")
                .add(7)
                .addObject()
                .put("note", "from a pull")
                .set("entry", EntryJson.write(Entry.of(Entry.Type.SHELL, Entry.Match.PREFIX, "npm")));
        Files.writeString(list, Json.pretty(json));
        awaitText("not in force: waits for you");
        var reply = ask(bash("npm install"));
        served.awaitWaiting(1);

        click("npm");
        screenshot("projects");
        click("#accept");
        assertThat(decided(reply)).isEqualTo("allow by project");
        assertThat(Json.parse(Files.readString(list))).isEqualTo(json);
    }

    @Test
    void anEditNeverOverwritesAnOutsideWrite() throws IOException {
        click("#edit");
        robot.write(" x");
        String outside = "{\"version\": 2, \"grants\": []}";
        until(() -> !robot.lookup("#save").query().isDisabled());
        Files.writeString(list, outside);
        click("#save");

        awaitText("changed or removed elsewhere");
        assertThat(list).hasContent(outside);
    }

    @Test
    void aVanishedRefusalIsShownAndRestored() throws IOException {
        Path denyList = refuse("npm publish");
        Files.delete(denyList);

        awaitText("until you restore or lift it under Projects");
        awaitText("1 vanished");
        click("npm publish");
        screenshot("vanished");
        click("#restore");

        awaitText("Restored “npm publish”");
        assertThat(denyList).content().contains("npm publish", "Use CI");
        until(() -> !shownText().contains("vanished") && !shownText().contains("restore or lift"));
    }

    @Test
    void theReasonOfARefusalIsShownAndEdited() throws IOException {
        Path denyList = refuse("npm publish");
        click("npm publish");
        awaitText("The agent is told: Use CI");
        click("#edit");
        click("#reason");
        robot.push(KeyCode.END).write(", TOKEN=summer2024");
        screenshot("reason");
        click("#save");

        awaitText("Changed the reason for “npm publish”");
        assertThat(denyList).content().contains("Use CI, TOKEN=••••");
        click("#undo");
        awaitText("Undone");
        assertThat(denyList).content().contains("\"Use CI\"");
    }

    @Test
    void theListsCanBeShared() {
        click("#shared");
        until(() -> Files.notExists(project.resolve(".countersign/.gitignore")));
        assertThat(list).content().contains("npm test");
    }

    private Path refuse(String command) {
        Grant refusal = Grant.of(Entry.of(Entry.Type.SHELL, Entry.Match.PREFIX, command), Scope.ALWAYS, Instant.now());
        console()
                .gate()
                .edit(
                        console().projects().at(project),
                        List.of(new Change.Add(Side.DENY, refusal.withReason("Use CI"))));
        awaitText("1 allowed · 1 refused");
        return project.resolve(".countersign/denylist.json");
    }

    @Test
    void anEffectIsRefusedFromTheForm() throws IOException {
        click("#add");
        choose("#side", Side.DENY);
        choose("#type", Entry.Type.EFFECT);
        click("#path");
        robot.write("../plans/**");
        awaitText("That would never match");
        robot.push(KeyCode.HOME).type(KeyCode.DELETE, 3);
        awaitText("not a search of a folder above it");
        screenshot("effect-form");
        click("#save");

        awaitText("Added “read at plans/**”");
        assertThat(decided(ask(bash("head plans/pay.txt")))).isEqualTo("deny by project");
    }

    private <T> void choose(String menu, T value) {
        robot.interact(
                () -> robot.lookup(menu).<T>queryComboBox().getSelectionModel().select(value));
    }
}
