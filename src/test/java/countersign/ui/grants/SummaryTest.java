package countersign.ui.grants;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SummaryTest extends EditorWindowTest {
    private GrantStore own;

    @BeforeEach
    void startAConversation() {
        console().conversations().turnStarted(ID, project, "1", "Find out why the checkout fails for guests");
        own = console().conversations().get(ID, project).grants();
    }

    @Test
    void aConversationOpensOnItsOwnGrantsWithTheInheritedFolded() throws IOException {
        liveALittle();
        awaitText(
                "Without asking, it may read files, change files, commit, run builds and tests, download, run 6 named commands and use 1 tool.");
        assertThat(shownText())
                .contains(
                        "Reads, lists and searches files in the project",
                        "Downloads from",
                        "docs.stripe.com",
                        "./scripts/seed …",
                        "Is refused",
                        "2 allowed · 1 refused")
                .doesNotContain("Uses git", "terraform");
        screenshot("summary");
        robot.interact(() -> stage.setHeight(960));
        click("#fold-project");
        awaitText("Uses git");
        awaitText("terraform …");
        screenshot("summary-unfolded");
        click("#fold-project");
        until(() -> !shownText().contains("Uses git"));
    }

    @Test
    void noQuoteLeavesItsRowAtAnyWidth() {
        liveALittle();
        awaitText("docs.stripe.com");
        for (int width = 900; width < 1240; width += 20) {
            int next = width;
            robot.interact(() -> stage.setWidth(next));
            until(() -> robot.lookup(".statement").queryAll().stream()
                    .allMatch(row -> row.lookupAll(".quote").stream()
                            .allMatch(quote -> row.localToScene(row.getLayoutBounds())
                                    .contains(quote.localToScene(quote.getLayoutBounds())))));
        }
    }

    @Test
    void anInheritedDangerIsNeverFolded() {
        store(console().userLists(), Side.ALLOW, exact("sudo rm -rf /var/cache/shop"));
        open();
        awaitText("It may act as another user");
        assertThat(shownText())
                .contains("It may lose work or resources for good", "from every project", "None. What you answer");
    }

    @Test
    void aSentenceIsRevokedForTheNextCallAndUndone() {
        store(own, Side.ALLOW, prefix("git push"), effect(EffectKind.READ));
        open();
        awaitText("It may send something to others");
        robot.doubleClickOn(onWindow(() -> robot.lookup((Node node) ->
                        "Revoke: Sends something to others with 1 command".equals(node.getAccessibleText()))
                .<Node>query()));
        awaitText("Without asking, it may read files.");
        assertThat(entries(own, Side.ALLOW)).containsExactly(effect(EffectKind.READ));
        var reply = ask(bash("git push origin main"));
        served.awaitWaiting(1);
        robot.push(KeyCode.CONTROL, KeyCode.Z);
        assertThat(decided(reply)).isEqualTo("allow by conversation");
        awaitText("It may send something to others");
    }

    @Test
    void aQuoteLeadsToItsLineAndTheKeysLeadBack() {
        store(
                own,
                Side.ALLOW,
                IntStream.range(0, 9).mapToObj(i -> exact("bin/tool part" + i)).toArray(Entry[]::new));
        open();
        click("bin/tool part3");
        awaitSelected("bin/tool part3");
        robot.push(KeyCode.ALT, KeyCode.B);
        awaitText("Runs 9 other commands");
        robot.push(KeyCode.DELETE).push(KeyCode.ALT, KeyCode.W);
        click("and 4 more");
        awaitSelected("bin/tool part5");
        assertThat(entries(own, Side.ALLOW)).hasSize(9);
    }

    @Test
    void itClaimsNothingThatIsNotInForce() throws IOException {
        store(own, Side.ALLOW, exact("git push origin main"));
        store(lists(), Side.DENY, prefix("git push"));
        Files.writeString(
                project.resolve(".countersign/allowlist.json"),
                "{\"grants\":[{\"entry\":" + EntryJson.write(prefix("bash")) + "}]}");
        open();
        awaitText("No grant lets it do anything unasked.");
        assertThat(shownText())
                .contains("Gains nothing by 1 overridden", "1 allow rule from outside")
                .doesNotContain("It may");

        store(own, Side.ALLOW, effect(EffectKind.READ));
        awaitText("it may read files");
        Files.writeString(project.resolve(".countersign/denylist.json"), "{");
        awaitText("For now, no grant allows it anything.");
    }

    @Test
    void theWholeShellIsSaidPlainly() throws IOException {
        open();
        awaitText("No grant lets it do anything unasked.");
        screenshot("summary-empty");
        store(own, Side.ALLOW, Entry.of(Entry.Type.TOOL, Entry.Match.EXACT, "Bash"), effect(EffectKind.READ));
        awaitText("Without asking, it may do practically anything.");
    }

    private void liveALittle() {
        store(
                own,
                Side.ALLOW,
                effect(EffectKind.READ),
                effect(EffectKind.WRITE),
                Entry.ofEffect(EffectKind.FETCH, null, "docs.stripe.com"),
                prefix("./scripts/seed"),
                exact("npm install stripe"),
                prefix("docker compose up"),
                mcp("get_issue"),
                exact("git reset --hard origin/main"),
                exact("npm run deploy -- --target staging --region eu-west-1 --skip-checks --verbose"));
        store(own, Side.DENY, Entry.ofEffect(EffectKind.READ, "~/.ssh/**", null));
        store(lists(), Side.ALLOW, effect(EffectKind.COMMIT), prefix("git push"));
        store(lists(), Side.DENY, prefix("terraform"));
        store(console().userLists(), Side.ALLOW, effect(EffectKind.BUILD));
        assertThat(decided(ask(bash("ls src")))).isEqualTo("allow by conversation");
        open();
    }

    private void open() {
        console().activity().flush();
        click("#place-conversations");
    }
}
