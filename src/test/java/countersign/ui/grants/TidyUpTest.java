package countersign.ui.grants;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Side;
import java.io.IOException;
import java.time.Instant;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class TidyUpTest extends EditorWindowTest {
    private static final Instant LONG_AGO = Instant.EPOCH;
    private static final Entry[] READS = {exact("cat a.txt"), exact("ls src"), prefix("git log"), exact("rg total src")
    };

    @Test
    void manyGrantsBecomeAFewAfterAPreviewAndComeBackWithUndo() throws IOException {
        var refused = ask(bash("head b.txt"));
        alt(KeyCode.N);
        assertThat(decided(refused)).isEqualTo("deny by human");
        store(lists(), Side.ALLOW, READS);
        store(
                lists(),
                Side.ALLOW,
                exact("npm test"),
                prefix("cargo build"),
                exact("./seed --fast a.sql"),
                exact("git push origin main"));
        store(lists(), Side.ALLOW, LONG_AGO, exact("./old"));
        store(lists(), Side.DENY, LONG_AGO, prefix("cat notes.txt"));
        Grants before = lists().read();
        openInProjects();

        awaitText("From 9 grants to 4 in the project");
        assertThat(shownText())
                .contains(
                        "Reads, lists and searches files in the project",
                        "Replaces 4 grants",
                        "run the project's own code",
                        "Bash: head b.txt",
                        "Drop 1 unused grant");
        assertThat(lists().read()).isEqualTo(before);
        screenshot("tidy");
        click("#storeTidy");
        awaitText("Tidied up: removed 7 grants and added 2.");
        assertThat(entries(lists(), Side.ALLOW))
                .containsExactly(
                        exact("./seed --fast a.sql"),
                        exact("git push origin main"),
                        effect(EffectKind.READ),
                        effect(EffectKind.BUILD));
        assertThat(lists().read().deny()).isEqualTo(before.deny());
        assertThat(decided(ask(bash("head b.txt")))).isEqualTo("allow by project");
        assertThat(decided(ask(bash("cat notes.txt")))).isEqualTo("deny by project");

        robot.push(KeyCode.CONTROL, KeyCode.Z);
        awaitText("Undone: Tidied up");
        assertThat(lists().read().allow()).containsExactlyInAnyOrderElementsOf(before.allow());
    }

    @Test
    void noDangerIsProposed() throws IOException {
        store(
                lists(),
                Side.ALLOW,
                exact("git push origin a"),
                exact("git push origin b"),
                exact("rm -rf build"),
                exact("rm -rf dist"),
                exact("sudo ls a"),
                exact("sudo ls b"),
                exact("cat .env"),
                exact("cat api/.env"),
                exact("python3 -c 1"),
                exact("python3 -c 2"),
                exact("touch /srv/www/a"),
                exact("touch /srv/www/b"));
        openInProjects();
        awaitText("Nothing would change");
        assertThat(isUsable("#storeTidy")).isFalse();
        screenshot("tidy-empty");
        robot.push(KeyCode.ESCAPE);
        awaitText("git push origin a");
    }

    @Test
    void whatIsLeftOutStaysAsItIs() {
        GrantStore own = console().conversations().get(ID, project).grants();
        store(own, Side.ALLOW, READS);
        store(own, Side.ALLOW, exact("npm test"), exact("npm run lint"));
        store(own, Side.ALLOW, LONG_AGO, exact("./old"));
        click("#place-conversations");
        click("#tidy");
        click("Calls with the effect build");
        awaitText("From 7 grants to 3");
        click("Drop 1 unused grant");
        awaitText("From 7 grants to 4");
        click("#storeTidy");
        awaitText("it may read files and run 3 named commands");
        assertThat(entries(own, Side.ALLOW))
                .containsExactly(exact("npm test"), exact("npm run lint"), exact("./old"), effect(EffectKind.READ));
    }

    @Test
    void aGrantIsNeverDroppedForOneThatGoesToo() {
        store(lists(), Side.ALLOW, LONG_AGO, prefix("./seed"));
        store(
                lists(),
                Side.ALLOW,
                exact("./seed a.sql"),
                exact("./seed b.sql"),
                prefix("./load"),
                exact("./load a.sql"));
        openInProjects();
        click("#storeTidy");
        awaitText("Tidied up: removed 2 grants.");
        assertThat(entries(lists(), Side.ALLOW))
                .containsExactly(exact("./seed a.sql"), exact("./seed b.sql"), prefix("./load"));
    }

    @Test
    void aPreviewThatIsOutOfDateStoresNothing() {
        store(lists(), Side.ALLOW, READS);
        openInProjects();
        awaitText("From 4 grants to 1");
        lists().revoke(lists().read().on(Side.ALLOW).subList(0, 3));
        click("#storeTidy");
        awaitText("meanwhile, so nothing was");
        assertThat(entries(lists(), Side.ALLOW)).containsExactly(exact("rg total src"));
    }

    private void openInProjects() {
        console().activity().flush();
        click("#place-projects");
        until(() -> isUsable("#tidy"));
        robot.push(KeyCode.ALT, KeyCode.U);
    }
}
