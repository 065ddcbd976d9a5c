package countersign.ui;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.rig.Timers;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;

/** A screen that has been left stays in the scene, where nothing may reach it. */
class HiddenScreensTest extends WindowTest {
    @Test
    void aKeyRightAfterLeavingTheQueueRevokesNothingThere() {
        var reply = ask(bash("make"));
        alt(KeyCode.S);
        assertThat(decided(reply)).isEqualTo("allow by human");
        until(() -> robot.lookup(".revoke").tryQuery().isPresent());
        robot.push(KeyCode.ALT, KeyCode.G);
        Node grants = onWindow(() -> stage.getScene().getFocusOwner());
        assertThat(grants.getId()).isEqualTo("in-force");
        List<KeyCode> heard = new ArrayList<>();

        robot.interact(() -> {
            grants.addEventFilter(KeyEvent.ANY, key -> heard.add(key.getCode()));
            window.show(Place.ACTIVITY);
            Event.fireEvent(
                    stage.getScene().getFocusOwner(),
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.DELETE, false, false, false, false));
        });

        assertThat(heard).isEmpty();
        assertThat(decided(ask(bash("make")))).isEqualTo("allow by conversation");
    }

    @Test
    void noAnswerMnemonicOrFocusReachesAHiddenScreen() {
        var reply = ask(bash("make"));
        awaitCard();

        for (Place place : Place.values()) {
            if (place != Place.QUEUE) {
                robot.interact(() -> window.show(place));
                robot.push(KeyCode.ALT, KeyCode.O).push(KeyCode.SHIFT, KeyCode.TAB);
                until(() -> isShown(stage.getScene().getFocusOwner()));
            }
        }

        assertThat(onWindow(() -> stage.getScene().getMnemonics().values().stream()
                        .flatMap(List::stream)
                        .toList()))
                .isEmpty();
        click("#place-queue");
        alt(KeyCode.N);
        assertThat(decided(reply)).isEqualTo("deny by human");
    }

    @Test
    void aHiddenCardLooksAtItsFilesOnlyOnceItIsBack() throws IOException {
        Path notes = Files.writeString(project.resolve("notes.txt"), "draft\n");
        var _ = ask(
                call("Write", Json.object().put("file_path", notes.toString()).put("content", "new\n")));
        awaitCard();
        click("#place-settings");
        awaitText("General");

        Label clock = robot.lookup("#clock").queryAs(Label.class);
        String whenHidden = onWindow(clock::getText);

        Files.writeString(notes, "an hour of work\n");
        // A card in view looks once a second, and renews its clock as it does.
        Timers.awaitThoseDue(Duration.ofSeconds(2), Platform::runLater);

        assertThat(onWindow(clock::getText)).isEqualTo(whenHidden);
        assertThat(onWindow(() -> robot.lookup("Changed on disk").queryAll())).isEmpty();
        click("#place-queue");
        awaitText("Changed on disk");
    }
}
