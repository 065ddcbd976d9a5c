package countersign.ui.queue;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.editor.Snapshots;
import countersign.editor.Trials;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.history.calls.GrantRecords;
import countersign.project.Home;
import countersign.text.Json;
import countersign.ui.common.Tasks;
import countersign.ui.queue.card.CardViewModel;
import countersign.ui.queue.card.Receipts;
import countersign.ui.queue.card.Width;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The queue and its card without a window, with the guard's timer in the test's hands. */
class QueueViewModelTest {
    private final Deque<Runnable> timers = new ArrayDeque<>();

    @TempDir
    Path folder;

    private Console console;
    private CardViewModel card;
    private QueueViewModel queue;

    @BeforeEach
    void open() throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        home.create();
        console = new Console(home);
        var tasks = new Tasks(Runnable::run, Runnable::run, Runnable::run, console.notices()::report);
        card = new CardViewModel(
                console.gate(),
                console.rules(),
                new Receipts(console.gate(), console.rules(), console.waiting(), tasks),
                console.notices(),
                tasks,
                (_, action) -> timers.add(action));
        queue = new QueueViewModel(
                console.waiting(),
                console.gate(),
                console.levels(),
                new Snapshots(console.rules(), console.conversations(), console.database()),
                new Trials(console.rules().policy(), new GrantRecords(console.database())),
                console.notices(),
                tasks,
                card);
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void aNewCardIgnoresAnswersUntilItsOwnGuardEnds() {
        var first = ask("a", "npm test");
        var second = ask("a", "npm publish");
        card.answer(Choice.ONCE);
        assertThat(first).isNotDone();

        first.cancel(false);
        queue.refresh();
        timers.removeFirst().run();
        card.answer(Choice.ONCE);
        assertThat(second).as("the first card's timer must not arm the second").isNotDone();

        timers.removeFirst().run();
        card.answer(Choice.ONCE);
        assertThat(second.join().decision()).isEqualTo(Outcome.Decision.ALLOW);
    }

    @Test
    void anAnswerToAWithdrawnCallStoresNothingAndSparesTheNext() {
        var first = ask("a", "npm test");
        var second = ask("a", "npm test");
        timers.removeFirst().run();
        first.cancel(false);

        card.answer(Choice.SESSION);

        assertThat(second).isNotDone();
        assertThat(queue.conversation.get().grants().read().isEmpty()).isTrue();
        assertThat(console.notices().list()).singleElement().asString().contains("already ended");
    }

    @Test
    void arrivingCallsJoinTheirConversationAndLeaveTheSelectionAlone() {
        var _ = ask("a", "one");
        var _ = ask("b", "two");
        queue.select(List.of(queue.rows.get(1).pending()));
        card.width.set(Width.TOOL);
        var _ = ask("a", "three");

        assertThat(queue.rows).extracting(row -> row.pending().call().command()).containsExactly("one", "three", "two");
        assertThat(queue.selected.get().getFirst().call().command()).isEqualTo("two");
        assertThat(card.width.get()).isEqualTo(Width.TOOL);
    }

    @Test
    void eachCardStartsAtExactWithNoReason() {
        var first = ask("a", "one");
        var _ = ask("a", "two");
        card.width.set(Width.TOOL);
        card.confirmed.set(true);
        card.reason.set("not this one");
        first.cancel(false);
        queue.refresh();

        assertThat(card.width.get()).isEqualTo(Width.EXACT);
        assertThat(card.confirmed.get()).isFalse();
        assertThat(card.reason.get()).isEmpty();
    }

    @Test
    void aRevokeBesideTheQueueSaysWhatStillAllowsTheCall() {
        var _ = ask("a", "npm test");
        timers.removeFirst().run();
        card.answer(Choice.SESSION);
        var _ = ask("a", "npm test -- cart");
        timers.removeLast().run();
        card.choose(Width.SIMILAR);
        card.answer(Choice.TURN);
        queue.refresh();

        queue.revoke(queue.inForce.getLast());

        assertThat(console.notices().list()).singleElement().asString().contains("still allowed", "this turn");
    }

    @Test
    void anEmptiedHostDoesNotGrantTheWholeTool() {
        var reply = ask("a", new ToolCall("WebFetch", Json.object().put("url", "https://docs.example/a")));
        timers.removeFirst().run();
        card.choose(Width.SIMILAR);
        card.patterns.set(0, " ");
        card.answer(Choice.SESSION);

        assertThat(card.width.get()).isEqualTo(Width.SIMILAR);
        assertThat(reply).isNotDone();
    }

    private CompletableFuture<Outcome> ask(String conversation, String command) {
        return ask(conversation, new ToolCall("Bash", Json.object().put("command", command)));
    }

    private CompletableFuture<Outcome> ask(String conversation, ToolCall call) {
        var reply = console.gate()
                .submit(Request.of(
                        new ConversationId("test", conversation),
                        Turn.CURRENT,
                        folder.resolve("shop"),
                        call,
                        Duration.ofHours(1)));
        queue.refresh();
        return reply;
    }
}
