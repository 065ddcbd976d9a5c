package countersign.ui.presence;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.stage.WindowHelper;
import countersign.gate.Pending;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.project.config.Config;
import countersign.text.Json;
import countersign.text.Secrets;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PresenceTest extends WindowTest {
    private final Deque<Runnable> timers = new ArrayDeque<>();
    private final List<Notification> told = new ArrayList<>();
    private boolean watched;

    @Test
    void raisingTheWindowOrFocusingItRestartsTheGuard() {
        var reply = ask(bash("npm test"));
        awaitCard();
        var restarts = new AtomicInteger();
        robot.interact(() -> robot.lookup("#once").query().disabledProperty().subscribe((_, off) -> {
            restarts.addAndGet(off ? 1 : 0);
        }));
        assertThat(post("/v1/raise", Json.object().put("decision", "allow")).join())
                .isEmpty();
        until(() -> restarts.get() == 1);
        awaitCard();
        // The headless platform never takes the focus from a window by itself.
        robot.interact(() -> {
            WindowHelper.setFocused(stage, false);
            WindowHelper.setFocused(stage, true);
        });
        until(() -> restarts.get() == 2);
        assertThat(reply).isNotDone();
    }

    @Test
    void theCompactWindowAnswersCardsAndGivesBackItsSize() {
        var first = ask(bash("git push --force && rm -rf build"));
        awaitCard();
        var second = ask(bash("npm test"));
        double width = onWindow(stage::getWidth);
        click("#compact");
        console().notices().report("An older problem");
        console().notices().report("A newer problem");
        awaitText("A newer problem");
        awaitText("2 calls waiting");
        until(() -> stage.getScene().getRoot().getLayoutBounds().getWidth() < 600);
        assertThat(onWindow(stage::isAlwaysOnTop)).isTrue();
        assertThat(shownText()).doesNotContain("An older problem", "Conversations", "Granted in this conversation");
        until(() -> robot.lookup(".answer").queryAll().stream().allMatch(button -> {
            Bounds bounds = button.localToScene(button.getLayoutBounds());
            return bounds.getMaxX() <= stage.getWidth() && bounds.getMaxY() <= stage.getHeight();
        }));
        alt(KeyCode.N);
        assertThat(decided(first)).isEqualTo("deny by human");
        assertThat(second).isNotDone();

        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        awaitText("Granted in this conversation");
        until(() -> stage.getWidth() == width && !stage.isAlwaysOnTop());

        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        until(stage::isAlwaysOnTop);
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
        until(() -> stage.getWidth() == width && !stage.isAlwaysOnTop());
    }

    @Test
    void theFullAndTheCompactWindowEachKeepTheirPlace() {
        robot.interact(() -> stage.setX(40));
        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        until(stage::isAlwaysOnTop);
        robot.interact(() -> stage.setX(300));

        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        until(() -> stage.getX() == 40);
        robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        until(() -> stage.getX() == 300);
    }

    @Test
    void theMenuEntryNamesTheWindowsClass() throws IOException {
        assertThat(Files.readAllLines(Path.of("packaging/linux/countersign.desktop")))
                .contains("StartupWMClass=" + Identity.NAME);
    }

    @Test
    void quittingAsksFirstAndAllowsNothing() {
        var reply = ask(bash("npm test"));
        awaitCard();
        robot.interact(() -> Quitting.request(stage));
        awaitText("Quit with 1 call waiting?");
        robot.push(KeyCode.ENTER);
        until(() -> robot.lookup("#quit").queryAll().isEmpty());
        assertThat(onWindow(stage::isShowing)).isTrue();
        assertThat(reply).isNotDone();

        robot.interact(() -> Quitting.request(stage));
        click("#quit");
        assertThat(decided(reply)).isEqualTo("deny by expired");
        until(() -> !stage.isShowing());
    }

    @Test
    void withNothingWaitingTheKeyQuitsAtOnce() {
        robot.push(KeyCode.SHORTCUT, KeyCode.Q);
        until(() -> !stage.isShowing());
    }

    @Test
    void aBurstIsToldOnceAndThenNothingRuns() {
        Announcer<Pending> announcer = announcer();
        for (int i = 1; i <= 5; i++) {
            arrive(bash("make " + i));
            announcer.changed();
        }
        runTimers();
        announcer.changed();
        runTimers();
        assertThat(told).singleElement().satisfies(notification -> {
            assertThat(notification.title()).isEqualTo("5 new calls waiting");
            assertThat(notification.body()).contains("shop · Bash: make 1").endsWith("and 2 more");
        });
    }

    @Test
    void aCallThatWasSeenOrHasEndedIsNotTold() {
        Announcer<Pending> announcer = announcer();
        watched = true;
        arrive(bash("seen"));
        announcer.changed();
        runTimers();
        watched = false;
        announcer.changed();
        runTimers();
        arrive(bash("ended"));
        announcer.changed();
        console().release();
        runTimers();
        assertThat(told).isEmpty();
    }

    @Test
    void aNotificationIsMaskedAndStaysText() {
        arrive(call("login", Json.object().put("password", "correct-horse-battery")));
        arrive(bash("echo '<b>&' \\074 \u001b ghp_" + "a1B2".repeat(9)));
        var notification = Notification.of(console().waiting().list());
        assertThat(notification.body()).contains(Secrets.MASK).doesNotContain("horse", "a1B2", "\u001b");
        assertThat(notification.body()).contains("echo '<b>&' \\074");
    }

    private Announcer<Pending> announcer() {
        return new Announcer<>(
                console().waiting()::list,
                Pending::id,
                () -> watched,
                (_, action) -> timers.add(action),
                calls -> told.add(Notification.of(calls)));
    }

    @Test
    void aWaitInATerminalIsToldOnceAndFinishingOnlyIfWanted() {
        var news = new BoardNews();
        Board board = console().board();
        var announcer = new Announcer<>(
                () -> news.among(board.rows(), console().config().get().window()),
                BoardNews::identity,
                () -> watched,
                (_, action) -> timers.add(action),
                rows -> told.add(BoardNews.of(rows)));
        BiConsumer<String, Doing> report = (event, doing) -> {
            post(
                            "/v1/events",
                            request("first", "1", null)
                                    .put("event", event)
                                    .put("title", "Fix the cart")
                                    .put("text", "Use ghp_" + "a1B2".repeat(9) + "?"))
                    .join();
            until(() -> board.rows().stream().anyMatch(row -> row.doing() == doing));
            announcer.changed();
            runTimers();
        };

        report.accept("turn", Doing.WORKING);
        report.accept("question", Doing.QUESTION);
        report.accept("question", Doing.QUESTION);
        report.accept("finish", Doing.FINISHED);
        assertThat(told).extracting(Notification::title).containsExactly("Claude Code waits in its terminal");
        assertThat(told.getFirst().body())
                .startsWith("Claude Code in shop · Asks in its terminal: Use ")
                .doesNotContain("a1B2");

        report.accept("turn", Doing.WORKING);
        console().config().edit(config -> Config.section(config, "window").put("notifyFinished", true));
        report.accept("finish", Doing.FINISHED);
        assertThat(told)
                .hasSize(2)
                .last()
                .isEqualTo(
                        new Notification("Claude Code has finished", "Claude Code in shop · Finished: Fix the cart"));
    }

    private void arrive(JsonNode call) {
        int before = console().waiting().count();
        var _ = ask(call);
        until(() -> console().waiting().count() > before);
    }

    private void runTimers() {
        for (int i = 0; i < 5 && !timers.isEmpty(); i++) {
            timers.remove().run();
        }
        assertThat(timers).isEmpty();
    }
}
