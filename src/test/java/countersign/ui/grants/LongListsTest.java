package countersign.ui.grants;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.editor.GrantContext;
import countersign.editor.Snapshot;
import countersign.editor.Snapshots;
import countersign.editor.Summary;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LongListsTest extends EditorWindowTest {
    @Test
    void afterARevokeTheNextLineIsSelectedAndTheListStaysWhereItWas() {
        store(
                lists(),
                Side.ALLOW,
                IntStream.range(0, 80).mapToObj(i -> exact("make part" + i)).toArray(Entry[]::new));
        store(lists(), Side.DENY, prefix("git push"));
        click("#place-projects");
        awaitText("make part1");
        robot.interact(() -> list().scrollTo(48));
        click("make part50");
        robot.push(KeyCode.DELETE);
        awaitText("Revoked “make part50”");
        awaitSelected("make part51");
        robot.push(KeyCode.DELETE);
        awaitText("Revoked “make part51”");
        assertThat(entries(lists(), Side.ALLOW)).hasSize(78).contains(exact("make part0"));
        assertThat(shownText()).contains("make part49", "make part52");
        robot.push(KeyCode.DOWN);
        awaitSelected("make part53");
    }

    @Test
    void deleteNeverRunsOnIntoTheRefusalsOrPastALineThatWentElsewhere() {
        store(lists(), Side.ALLOW, exact("make a"), exact("make b"), exact("make c"));
        store(lists(), Side.DENY, prefix("git push"));
        click("#place-projects");
        click("make b");
        lists().revoke(List.of(lists().read().on(Side.ALLOW).get(1)));
        awaitListed("make a", "make c", "git push");
        awaitSelected();
        click("make c");
        robot.push(KeyCode.DELETE);
        awaitSelected("make a");
        robot.push(KeyCode.DELETE);
        awaitListed("git push");
        awaitSelected();
    }

    @Test
    void grantsAreFilteredSortedAndGrouped() throws IOException {
        store(
                lists(),
                Side.ALLOW,
                Instant.now().minusSeconds(600),
                exact("npm test"),
                prefix("git push"),
                exact("cat a.txt"));
        store(lists(), Side.ALLOW, exact("git status"));
        assertThat(decided(ask(bash("cat a.txt")))).isEqualTo("allow by project");
        console().activity().flush();
        click("#place-projects");
        awaitListed("npm test", "git push", "cat a.txt", "git status");
        choose("#order", "Most used");
        awaitListed("cat a.txt", "npm test", "git push", "git status");
        choose("#order", "Newest");
        awaitListed("git status", "npm test", "git push", "cat a.txt");
        choose("#order", "A to Z");
        awaitListed("cat a.txt", "git push", "git status", "npm test");
        choose("#grouping", "By effect");
        awaitListed("git push", "cat a.txt", "git status", "npm test");
        awaitText("Sends something to others");
        click("git push");
        screenshot("grouped");
        choose("#grouping", "By flag");
        awaitText("Not flagged");

        robot.push(KeyCode.ALT, KeyCode.F).write("GIT");
        awaitListed("git push", "git status");
        click("Revoke listed");
        awaitText("No rule matches");
        assertThat(entries(lists(), Side.ALLOW)).containsExactly(exact("npm test"), exact("cat a.txt"));
    }

    @Test
    void aVeryLongListGetsItsFlagsAfterItIsListed() {
        store(lists(), Side.ALLOW, prefix("git push"));
        store(
                lists(),
                Side.ALLOW,
                IntStream.range(0, 400).mapToObj(i -> exact("make part" + i)).toArray(Entry[]::new));
        var snapshots = new Snapshots(
                console().rules(), console().conversations(), console().database());
        Snapshot first = snapshots.glance(GrantContext.ofProject(project));
        assertThat(first.items()).hasSize(401).allMatch(item -> item.flags().isEmpty());
        assertThat(Summary.of(first).headline()).isEqualTo("Reading 401 rules…");
        assertThat(first.canTidy()).isFalse();
        click("#place-projects");
        awaitText("wide");
        click("git push");
        awaitText("It sends something to others");
    }

    @Test
    void wideFollowsFromWhatAGrantDoes() {
        store(
                lists(),
                Side.ALLOW,
                mcp("get_issue"),
                mcp("delete_repository"),
                mcp("issueCreate"),
                prefix("git push"),
                exact("git push origin main"),
                prefix("git log"),
                prefix("npm test"),
                effect(EffectKind.READ));
        click("#place-projects");
        awaitText("get_issue");
        robot.push(KeyCode.ALT, KeyCode.F).write("wide");
        awaitListed("delete_repository", "issueCreate", "git push");
        click("git push");
        awaitText("It sends something to others, whatever words follow.");
    }

    @Test
    void aProjectIsFoundByItsGrants() throws IOException {
        store(lists(), Side.DENY, prefix("terraform apply"));
        store(
                console().projects().at(Files.createDirectories(project.resolveSibling("blog"))),
                Side.ALLOW,
                exact("hugo serve"));
        click("#place-projects");
        awaitListed("hugo serve");
        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("Terraform");
        awaitListed("terraform apply");
        assertThat(shownText()).doesNotContain("blog");
    }

    private void choose(String menu, String choice) {
        click(menu);
        click(choice);
    }
}
