package countersign.demo;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.calls.Overview;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.ui.WindowTest;
import java.time.Duration;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class DemoWindowTest extends WindowTest {
    private static final ConversationId RESUMED = new ConversationId("claude", "decimal-invoices");

    @Test
    void theDemoStartsWithAPastAndResumesOneOfItsConversations() throws Exception {
        Home own = home;
        try (var folder = new DemoFolder()) {
            SampleHistory.write(folder);
            restartOn(folder.home());

            click("#place-conversations");
            awaitText("Move the invoices from float to Decimal");
            awaitText("docs.sqlalchemy.org");
            assertThat(console()
                            .conversations()
                            .get(RESUMED, project)
                            .grants()
                            .read()
                            .on(Side.ALLOW))
                    .extracting(grant -> grant.entry().type())
                    .contains(Entry.Type.EFFECT, Entry.Type.SHELL);

            click("#place-projects");
            awaitText("handbook");
            assertThat(shownText()).contains("shop", "billing");
            screenshot("demo-projects");
            robot.interact(() -> window.showSuggestions(folder.resolve("shop")));
            awaitText("Edit the project");
            screenshot("demo-suggestions");

            click("#place-activity");
            awaitText("git reset --hard origin/main");
            screenshot("demo-activity");
            Overview overview =
                    Overview.read(console().database(), LocalDate.now(Programs.midday()), 28, Programs.midday());
            assertThat(overview.days())
                    .filteredOn(day -> day.calls(Overview.ANYONE) > 0)
                    .hasSizeGreaterThan(14);
            assertThat(console().notices().list()).isEmpty();

            try (var _ = new SampleAgents(folder, Duration.ZERO, _ -> {})) {
                awaitText("restored");
                click("#place-conversations");
                awaitText("docs.sqlalchemy.org");
                screenshot("demo-conversations");
            }
            restartOn(own);
        }
    }
}
