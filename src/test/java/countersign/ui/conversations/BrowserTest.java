package countersign.ui.conversations;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.history.calls.RuleId;
import countersign.history.conversations.ConversationQueries;
import countersign.history.sloth.Stores;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class BrowserTest extends WindowTest {
    @Test
    void anEmptyHistoryFillsAsAgentsWork() throws IOException {
        click("#place-conversations");
        awaitText("No conversations yet");
        screenshot("conversations-empty");

        console()
                .conversations()
                .turnStarted(new ConversationId("claude", "first"), project, "1", "Repair the \u202Echeckout");
        awaitText("Session first");
        awaitText("Claude Code · shop");
        assertThat(shownText()).contains("Live").doesNotContain("\u202E");
    }

    @Test
    void searchesAndFilters() throws IOException {
        Histories.fill(home, 300);
        var live = new ConversationId("claude", "0d588ac3-489d-4a7a-a5a0-f64b206d2dde");
        console()
                .conversations()
                .turnStarted(live, project, "1", "Find out why the checkout fails for guests, and add a test for it");
        console()
                .conversations()
                .get(live, project)
                .grants()
                .apply(List.of(
                        new Change.Add(Side.ALLOW, Stores.shell("npm test")),
                        new Change.Add(Side.DENY, Stores.shell("git push"))));
        console().activity().flush();
        click("#place-conversations");
        awaitText("git push");
        screenshot("conversations");

        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("part27");
        awaitRows(279, 276, 273, 270, 27);
        awaitText("make part279");
        click("#agent");
        click("Codex");
        awaitRows(276, 270);
        click("#project");
        click("/work/blog");
        awaitRows(270);
        screenshot("conversations-filtered");

        robot.push(KeyCode.SHORTCUT, KeyCode.F).write("\"*");
        awaitText("No conversation matches");
        click("#clearFilters");
        click("#withGrants");
        until(() -> rows().size() == 100 && rows().stream().allMatch(row -> row.allows() > 0));
    }

    @Test
    void loadsPagesOnScrollingAndKeepsThePlaceWhenNewsArrives() {
        Histories.fill(home, 250);
        click("#place-conversations");
        awaitText("Session s250");
        assertThat(onWindow(this::rows)).hasSize(100);
        robot.push(KeyCode.END);
        until(() -> rows().size() == 200);
        awaitText("Session s151");
        long top = onWindow(this::topRow);
        assertThat(top).isBetween(152L, 170L);

        console().conversations().started(Histories.id(1), project);
        until(() -> rows().getFirst().number() == 1);

        assertThat(onWindow(this::topRow)).isEqualTo(top);
        robot.push(KeyCode.DOWN);
        awaitText("Session s150");
        robot.push(KeyCode.END);
        until(() -> rows().size() == 250);
    }

    @Test
    void deletesOnlyOnceConfirmed() throws IOException {
        Histories.fill(home, 3);
        click("#place-conversations");
        awaitText("make part3");
        robot.push(KeyCode.DELETE);
        awaitText("This cannot be undone");
        screenshot("conversations-delete");
        robot.push(KeyCode.SPACE);
        until(() -> !robot.lookup("#confirmation").query().isVisible());
        assertThat(new ConversationQueries(console().database()).find(3)).isPresent();

        click("#askToDelete");
        click("#confirmDelete");

        awaitRows(2, 1);
        awaitText("Session s2");
        assertThat(new ConversationQueries(console().database()).find(3)).isEmpty();
    }

    @Test
    void reviewLeadsToAnOldConversationWhoseGrantTheKeysRevoke() {
        Histories.fill(home, 3);
        console().conversations().started(Histories.id(3), project);
        console().conversations().started(new ConversationId("claude", "newer"), project);
        click("Show grants");
        awaitText("Session s3");
        awaitText("make part3");

        robot.push(KeyCode.ALT, KeyCode.G).push(KeyCode.DELETE);

        until(() -> rows().stream().allMatch(row -> row.allows() == 0));
    }

    @Test
    void opensAtAGrantFarDownTheListAndLeadsOnToTheCalls() {
        Histories.fill(home, 250);
        var old = Histories.id(3);
        Path shop = Path.of("/work/shop");
        Grant lint = Stores.shell("make lint");
        console().conversations().get(old, shop).grants().apply(List.of(new Change.Add(Side.ALLOW, lint)));

        robot.interact(() ->
                window.showGrant(old, RuleId.of(Rule.of(Origin.CONVERSATION, Side.ALLOW, lint), old, shop)));
        awaitText("Session s3");
        click("#remove");

        awaitText("Revoked “make lint”");
        click("#showCalls");
        until(() -> !isShown(robot.lookup("#conversations").query()));
    }

    private void awaitRows(int... numbers) {
        until(() -> Arrays.equals(
                rows().stream().mapToInt(row -> (int) row.number()).toArray(), numbers));
    }

    private List<Row> rows() {
        return List.copyOf(robot.lookup("#conversations").<Row>queryListView().getItems());
    }

    private long topRow() {
        var flow = (VirtualFlow<?>) robot.lookup("#conversations").query().lookup(".virtual-flow");
        flow.layout();
        return ((Row) flow.getFirstVisibleCell().getItem()).number();
    }
}
