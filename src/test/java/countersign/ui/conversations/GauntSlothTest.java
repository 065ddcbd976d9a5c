package countersign.ui.conversations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.grant.Change;
import countersign.grant.Side;
import countersign.history.sloth.SlothStore;
import countersign.history.sloth.Stores;
import countersign.rig.Programs;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class GauntSlothTest extends WindowTest {
    private static final String BOTH = Stores.allowing("make build", "make deploy");

    @Test
    void revokesInBothCopiesAndAgainWhenTheGrantComesBack() throws IOException {
        Stores store = openDefaultStore();
        screenshot("sloth");
        robot.push(KeyCode.ALT, KeyCode.G).push(KeyCode.DELETE);
        awaitStored(store, Stores.allowing("make deploy"));

        store.write(2, BOTH);
        awaitText("wrote 1 revoked grant back to “Ship the release”: make build.");
        screenshot("sloth-returned");
        click("#revokeAgain");

        awaitStored(store, Stores.allowing("make deploy"));
        until(() -> !robot.lookup("#returnedBanner").query().isVisible());
    }

    @Test
    void noticesAGrantThatCameBackToAConversationThatWasNeverOpened() throws IOException {
        var store = new Stores(SlothStore.defaultPath(home), Stores.Layout.FOLDER).fill(300, project.toString());
        SlothStore.open(store.path(), home)
                .grants(2)
                .apply(List.of(new Change.Remove(Side.ALLOW, Stores.shell("make build"))));
        store.age();
        click("#place-conversations");
        click("#slothSource");
        awaitText("No. 300");
        assertThat(shownText()).doesNotContain("revoked grant back");

        store.write(2, BOTH);
        awaitText("wrote 1 revoked grant back to “Look at the failing test");
    }

    @Test
    void anEditNeverOverwritesAnOutsideWrite() throws IOException {
        Stores store = openDefaultStore();
        robot.push(KeyCode.ALT, KeyCode.G).push(KeyCode.ENTER);
        click("#pattern");
        robot.write("s");
        String outside = Stores.allowing("make deploy", "make lint");
        store.write(2, outside);

        click("#save");

        awaitText("Nothing was saved");
        awaitStored(store, outside);
    }

    @Test
    void showsTurnsAndSearches() throws IOException {
        openDefaultStore();
        assertThat(isUsable("#askToDelete")).isFalse();
        click("#showTurns");
        awaitText("Called read_file");
        screenshot("sloth-turns");

        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("cafe");
        awaitText("No. 1");
        assertThat(shownText()).doesNotContain("Ship the release");

        click("#ownSource");
        awaitText("No conversation matches");
    }

    @Test
    void asksForAPathAndNamesWhatIsWrongWithIt() throws IOException {
        Path notes =
                Files.writeString(home.user().resolve("notes.txt"), "These are notes, and far from being a database.");
        new Stores(home.user().resolve("old.db"), Stores.Layout.FILE).add(1, "/work/shop", BOTH, "From a file");
        click("#place-conversations");
        click("#slothSource");
        awaitText("history.db does not exist.");
        screenshot("sloth-open");

        robot.write("~/notes.txt").push(KeyCode.ENTER);
        awaitText(notes + " is not a database.");
        robot.push(KeyCode.SHORTCUT, KeyCode.A).write("~/old.db").push(KeyCode.ENTER);

        awaitText("make deploy");
    }

    private Stores openDefaultStore() throws IOException {
        var store = new Stores(SlothStore.defaultPath(home), Stores.Layout.FOLDER)
                .add(1, project.toString(), null, "Price the café menu")
                .add(
                        2,
                        project.toString(),
                        BOTH,
                        "Ship the release",
                        "Now write the notes, and say what changed. ".repeat(9),
                        "Thanks");
        click("#place-conversations");
        click("#slothSource");
        awaitText("make deploy");
        return store;
    }

    private void awaitStored(Stores store, String document) {
        await().atMost(Programs.PATIENCE)
                .untilAsserted(() -> assertThat(Stores.stored(store.path(), 2)).containsExactly(document, document));
    }
}
