package countersign.ui;

import static countersign.ui.bus.FakeService.next;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.stage.WindowHelper;
import countersign.rig.Timers;
import countersign.text.Secrets;
import countersign.ui.bus.FakeNotifications;
import countersign.ui.bus.FakePanel;
import countersign.ui.bus.FakePortal;
import countersign.ui.bus.PrivateBus;
import countersign.ui.bus.SessionBus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.application.Application;
import org.freedesktop.dbus.types.UInt32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The window on a session bus of the test's own. */
@EnabledIf("countersign.ui.bus.PrivateBus#installed")
class DesktopTest extends WindowTest {
    private final Executor worker =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    private PrivateBus bus;

    @BeforeEach
    void startBus(@TempDir Path folder) throws Exception {
        bus = new PrivateBus(folder);
    }

    @AfterEach
    void stopBus() {
        bus.close();
    }

    @Test
    void aClickOnANotificationRaisesItsCardAndAnswersNothing() throws Exception {
        var server = new FakeNotifications("actions", "body-markup");
        server.start(bus);
        var first = ask(bash("make first"));
        awaitCard();
        robot.interact(() -> WindowHelper.setFocused(stage, true));
        join();
        // Past the time in which calls are gathered, so the first counts as seen.
        Timers.awaitThoseDue(Duration.ofSeconds(1), worker);
        robot.interact(() -> {
            window.show(Place.SETTINGS);
            WindowHelper.setFocused(stage, false);
        });
        var second = ask(bash("echo '<b>' ghp_" + "a1B2".repeat(9)));
        FakeNotifications.Shown shown = next(server.shown);
        assertThat(shown.body()).contains("echo '&lt;b&gt;'", Secrets.MASK).doesNotContain("a1B2", "first");

        server.invoke(shown.id(), "default");
        awaitCard();
        var guards = new AtomicInteger();
        robot.interact(() -> robot.lookup("#once").query().disabledProperty().subscribe((_, off) -> {
            guards.addAndGet(off ? 1 : 0);
        }));
        server.invoke(shown.id(), "default");
        until(() -> guards.get() > 0);
        awaitCard();
        assertThat(second).isNotDone();

        click("#once");
        assertThat(decided(second)).isEqualTo("allow by human");
        assertThat(first).isNotDone();
    }

    @Test
    void theTrayCountsCallsAndItsQuitAsksFirst() throws Exception {
        var panel = new FakePanel();
        panel.start(bus);
        join();
        String item = next(panel.items);
        var reply = ask(bash("npm test"));
        awaitCard();
        assertThat(bus.call(
                        item,
                        "/StatusNotifierItem",
                        "org.freedesktop.DBus.Properties.Get",
                        "org.kde.StatusNotifierItem",
                        "ToolTip"))
                .contains("Countersign: 1 waiting");

        for (String entry : new String[] {"1", "2", "2", "2"}) {
            assertThat(bus.call(item, "/MenuBar", "com.canonical.dbusmenu.Event", entry, "clicked", "<0>", "uint32 0"))
                    .isEqualTo("()");
        }
        awaitText("Quit with 1 call waiting?");
        assertThat(onWindow(stage::isShowing)).isTrue();
        assertThat(reply).isNotDone();
    }

    @Test
    void theSystemThemeFollowsThePortalAndAChosenOneDoesNot() throws Exception {
        var portal = new FakePortal(2, 1);
        portal.start(bus);
        robot.interact(Theme.SYSTEM::apply);
        join();
        until(() -> Application.getUserAgentStylesheet().contains("dark"));
        robot.interact(Theme.LIGHT::apply);
        assertThat(onWindow(Application::getUserAgentStylesheet)).contains("light");
        robot.interact(Theme.SYSTEM::apply);
        assertThat(onWindow(Application::getUserAgentStylesheet)).contains("dark");
        portal.change("color-scheme", new UInt32(0));
        until(() -> Application.getUserAgentStylesheet().contains("light"));
    }

    @Test
    void callsAreAnsweredWhileTheBusHangs() throws Exception {
        bus.freeze();
        join();
        var reply = ask(bash("npm test"));
        click("#once");
        assertThat(decided(reply)).isEqualTo("allow by human");
    }

    private void join() {
        robot.interact(() -> Desktop.join(console(), window, SessionBus.open(bus.environment()), worker));
    }
}
