package countersign.ui.setup;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.project.config.Level;
import countersign.ui.WindowTest;
import countersign.ui.common.Tasks;
import java.io.IOException;
import java.util.Map;
import javafx.scene.control.RadioButton;
import org.junit.jupiter.api.Test;

class SetupTest extends WindowTest {
    @Test
    void theFirstRunRecommendsTheMiddleLevelAndStoresItWithNext() throws IOException {
        robot.interact(window::welcome);
        awaitText("Welcome to Countersign");
        awaitText("It cannot");
        screenshot("setup-connect");

        click("#next");
        awaitText("Now: “Follow the agent's own prompts”");
        screenshot("setup-level");
        assertThat(robot.lookup("#level-dangerous").queryAllAs(RadioButton.class))
                .anyMatch(button -> isShown(button) && button.isSelected());
        assertThat(home.config()).doesNotExist();

        click("#next");
        awaitText("Past conversations");
        assertThat(Agents.ALL).allMatch(agent -> console().levels().of(agent.name()) == Level.DANGEROUS);

        click("#next");
        click("#next");
        awaitText("Done");
        click("#next");
        until(() -> isShown(robot.lookup("#queue-split").query()));
    }

    @Test
    void skippingStoresNothingAndRepeatingLowersNothing() throws IOException {
        click("#place-setup");
        click("#step-level");
        click("#skip");
        awaitText("Past conversations");
        assertThat(home.config()).doesNotExist();

        console().levels().set("codex", Level.EVERYTHING);
        click("#step-level");
        awaitText("“Ask about everything” for Codex");
        click("#next");
        awaitText("Past conversations");
        assertThat(console().levels().of("codex")).isEqualTo(Level.EVERYTHING);
    }

    @Test
    void goingOnBeforeTheLevelsAreReadLowersNone() {
        console().levels().set("codex", Level.EVERYTHING);
        var neverReading =
                new Tasks(_ -> {}, Runnable::run, Runnable::run, console().notices()::report);

        robot.interact(() -> {
            var page = new LevelPage(console().levels(), neverReading);
            page.setShown(true);
            page.save(() -> {});
        });

        assertThat(console().levels().of("codex")).isEqualTo(Level.EVERYTHING);
        assertThat(console().levels().of("claude")).isEqualTo(Level.DANGEROUS);
    }

    @Test
    void choosingALowerLevelStoresItAndALaterVisitLowersNothing() {
        console().levels().set("codex", Level.EVERYTHING);
        click("#place-setup");
        click("#step-level");
        awaitText("“Ask about everything” for Codex");
        click("#level-follow");
        click("#next");
        awaitText("Past conversations");
        assertThat(console().levels().of("codex")).isEqualTo(Level.FOLLOW);

        console().levels().set("codex", Level.DANGEROUS);
        click("#step-level");
        awaitText("“Also ask about dangerous calls” for Codex");
        click("#next");
        awaitText("Past conversations");

        assertThat(console().levels().of("codex")).isEqualTo(Level.DANGEROUS);
    }

    @Test
    void oneConversationGetsALevelOfItsOwn() throws IOException {
        var id = new ConversationId("claude", "first");
        console().levels().set("claude", Level.DANGEROUS);
        console().conversations().turnStarted(id, project, "1", "Fix the checkout");
        robot.interact(() -> window.showConversation(id));
        awaitText("Asks about dangers");
        screenshot("conversation-level");

        click("#conversationLevel");
        click("#conversation-everything");

        awaitText("Asks about everything");
        assertThat(console().levels().conversations()).isEqualTo(Map.of(id, Level.EVERYTHING));
    }
}
