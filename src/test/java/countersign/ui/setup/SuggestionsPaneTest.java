package countersign.ui.setup;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.EntryText;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SuggestionsPaneTest extends WindowTest {

    @Test
    void theProjectsLineLeadsToSuggestionsThatAreTickedStoredAndUndone() throws IOException {
        answered(5, "cat README.md", Choice.ONCE);
        answered(2, "./seed --small", Choice.ONCE);
        answered(2, "./seed --all; tail log.txt", Choice.ONCE);
        answered(2, "git commit -m 'Add the cart'", Choice.ONCE);
        answered(2, "git push", Choice.ONCE);

        click("#place-projects");
        awaitText("3 suggestions would have spared 11 prompts here.");
        assertThat(console().notices().list()).isEmpty();
        screenshot("suggestions-line");
        click("#suggested");
        awaitText("2 of these calls also need another suggestion.");
        assertThat(ticks()).containsExactly(false, false, false);
        assertThat(isUsable("#storeSuggested")).isFalse();
        assertThat(shownText()).contains("5 prompts", "cat README.md").doesNotContain("git push");

        click("Run commands starting with “./seed”");
        awaitText("This one would have spared 2 of your last 13 prompts.");
        click("Read the project");
        awaitText("These two would have spared 9 of your last 13 prompts.");
        screenshot("suggestions");
        assertThat(granted(console().projects().at(project))).isEmpty();

        click("Add 2 grants to shop");
        awaitText("Granted for shop: read the project; run commands starting with “./seed”.");
        assertThat(granted(console().projects().at(project))).containsExactly("read", "./seed");
        assertThat(decided(ask(bash("./seed --other; ls")))).isEqualTo("allow by project");
        until(() -> robot.lookup(".offer").queryAll().size() == 1);
        screenshot("suggestions-stored");

        click("#undoSuggested");
        awaitText("Undone.");
        awaitText("Read the project");
        assertThat(granted(console().projects().at(project))).isEmpty();
        assertThat(ticks()).containsOnly(false);
    }

    @Test
    void withNoHistoryAStarterSetIsOfferedUntickedForEveryProject() throws IOException {
        openPane();
        awaitText("starter set");
        assertThat(shownText()).contains("Read the project", "Edit the project", "Use git locally", "Build and test");
        assertThat(ticks()).hasSize(4).containsOnly(false);
        screenshot("suggestions-starters");

        click("Build and test");
        click("Add 1 grant to every project");
        awaitText("Granted for every project: build and test.");
        assertThat(granted(console().userLists())).containsExactly("build");

        click("#showSuggested");
        awaitText("Holds wherever an agent works");
    }

    @Test
    void itLooksAgainWhenItComesIntoView() throws IOException {
        answered(20, "git push", Choice.ONCE);
        openPane();
        awaitText("Nothing to suggest");
        screenshot("suggestions-none");
        click("#place-queue");

        answered(2, "go test ./...", Choice.ONCE);
        click("#place-setup");

        awaitText("Build and test");
    }

    @Test
    void ticksDoNotCarryOverToAnotherPlace() {
        answered(2, "cat README.md", Choice.ONCE);
        openPane();
        click("Read the project");
        awaitText("Add 1 grant to every project");

        click("#suggestFor");
        robot.push(KeyCode.DOWN).push(KeyCode.ENTER);

        awaitText("Add grants to shop");
        assertThat(ticks()).containsExactly(false);
    }

    @Test
    void aListThatCannotBeWrittenIsReportedAndTheTicksStay() throws IOException {
        answered(2, "cat README.md", Choice.ONCE);
        robot.interact(() -> window.showSuggestions(project));
        click("Read the project");
        Files.writeString(project.resolve(".countersign"), "in the way");

        click("Add 1 grant to shop");

        awaitText(".countersign");
        assertThat(shownText()).doesNotContain("Granted for");
        assertThat(isUsable("#undoSuggested")).isFalse();
        assertThat(ticks()).containsExactly(true);
    }

    @Test
    void aCrowdedListSaysWhatWasWithheldAndFollowsTheKeyboard() throws IOException {
        answered(1, "./wipe --all", Choice.DENY);
        answered(4, "./wipe --cache", Choice.ONCE);
        answered(5, "./scripts/" + "a_very_long_folder/".repeat(9) + "run.sh && ./check_\u202Eit", Choice.ONCE);
        for (char name = 'a'; name <= 'x'; name++) {
            answered(2, "./tool-" + name + " --input " + "data/".repeat(40), Choice.ONCE);
        }
        robot.interact(() -> window.showSuggestions(project));
        awaitText("Not suggested: run commands starting with “./wipe”. You refused “./wipe --all”.");
        assertThat(ticks()).hasSize(20);
        assertThat(shownText()).doesNotContain("\u202E");
        screenshot("suggestions-crowded");

        robot.interact(() -> robot.lookup("#suggestFor").query().requestFocus());
        for (int i = 0; i < 15; i++) {
            robot.push(KeyCode.TAB);
        }

        until(() -> stage.getScene().getFocusOwner() instanceof CheckBox box
                && box.localToScene(0, 0).getY() > 0
                && box.localToScene(0, 0).getY() < stage.getScene().getHeight());
    }

    @Test
    void theProjectsLineGoesOnceTheGrantsAreMade() {
        answered(5, "cat README.md", Choice.ONCE);
        click("#place-projects");
        awaitText("1 suggestion would have spared 5 prompts here.");
        click("#suggested");
        click("Read the project");
        click("Add 1 grant to shop");
        click("#showSuggested");

        awaitText("1 allowed");
        until(() -> !robot.lookup("#suggested").query().isVisible());
    }

    private void openPane() {
        click("#place-setup");
        click("#step-review");
        click("#tab-suggestions");
    }

    private void answered(int times, String command, Choice choice) {
        for (int i = 0; i < times; i++) {
            var _ = console()
                    .gate()
                    .submit(Request.of(
                            new ConversationId("claude", "past"),
                            new Turn.Named("1"),
                            project,
                            ToolCall.read(bash(command)),
                            Duration.ofMinutes(1)));
            console().gate().answer(console().waiting().list().getLast(), Answer.of(choice));
        }
    }

    private List<Boolean> ticks() {
        until(() -> !robot.lookup(".offer").queryAll().isEmpty());
        return onWindow(() -> robot.lookup(".offer .check-box").queryAllAs(CheckBox.class).stream()
                .map(CheckBox::isSelected)
                .toList());
    }

    private static List<String> granted(GrantStore store) {
        return store.read().on(Side.ALLOW).stream().map(EntryText::subject).toList();
    }
}
