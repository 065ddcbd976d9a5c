package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketServer;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The person's answer, let go from a barrier at the same moment as something else that would end or change the call. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AnswerRaceTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 300);
    private static final int CALLS_PER_CONVERSATION = 20;

    private final Random random = new Random(Long.getLong("seed", 7));
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final List<Round> rounds = new ArrayList<>();
    private Home home;
    private Console console;
    private int races;

    /** One call. {@code pressed} are the answers that the gate acknowledged. */
    private final class Round {
        final ConversationId conversation = new ConversationId("test", "c" + rounds.size() / CALLS_PER_CONVERSATION);
        final ToolCall call = new ToolCall("Bash", Json.object().put("command", "make t" + rounds.size()));
        final Entry entry = Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, call.command());
        final List<Choice> pressed = new CopyOnWriteArrayList<>();
        final CompletableFuture<Outcome> reply;
        final Pending pending;
        volatile boolean revoked;
        volatile boolean refused;

        Round(Duration timeout) {
            rounds.add(this);
            reply = console.gate().submit(Request.of(conversation, Turn.CURRENT, home.user(), call, timeout));
            pending = console.waiting().list().stream().findAny().orElse(null);
        }

        void press(Choice choice) {
            try {
                if (pending != null && console.gate().answer(pending, Answer.of(choice, entry))) {
                    pressed.add(choice);
                }
            } catch (BadInput e) {
                assertThat(e).hasMessageContaining("Refused by the rule");
            }
        }

        GrantStore store() {
            return console.conversations().get(conversation, home.user()).grants();
        }

        boolean isStored(GrantStore store, Side side) {
            return store.read().on(side).stream()
                    .anyMatch(grant -> grant.entry().equals(entry));
        }

        String told() {
            return reply.isCancelled()
                    ? "deny withdrawn"
                    : reply.join().decision().key() + " " + reply.join().by().key();
        }
    }

    @BeforeEach
    void start(@TempDir Path user) throws IOException {
        home = Programs.homeIn(user.toRealPath());
        home.create();
        console = new Console(home);
    }

    @AfterEach
    void stop() {
        threads.close();
        console.close();
    }

    @Test
    void withExpiry() throws Exception {
        new Round(Duration.ofDays(1)).press(Choice.SESSION);
        var late = new Round(Duration.ofMillis(1));
        late.reply.join();
        late.press(Choice.SESSION);
        for (int i = 0; i < ROUNDS; i++) {
            var round = new Round(Duration.ofMillis(1));
            spin(random.nextInt(1500));
            round.press(Choice.SESSION);
            round.reply.join();
        }
        assertAgreement("allow human", "deny expired");
    }

    @Test
    void withWithdrawal() throws Exception {
        race(ROUNDS, round -> assertThat(round.reply.cancel(false)).isEqualTo(round.reply.isCancelled()));
        assertAgreement("allow human", "deny withdrawn");
    }

    @Test
    void withTheEndOfTheConversation() throws Exception {
        race(ROUNDS, round -> console.conversations().ended(round.conversation));
        assertAgreement("allow human", "deny withdrawn");
    }

    @Test
    void withASecondClick() throws Exception {
        race(ROUNDS, round -> round.press(Choice.DENY));
        assertAgreement("allow human", "deny human");
    }

    @Test
    void withARevoke() throws Exception {
        race(
                ROUNDS,
                round -> round.revoked = !console.gate()
                        .edit(round.store(), List.of(new Change.Remove(Side.ALLOW, grant(round, Side.ALLOW))))
                        .isEmpty());
        assertAgreement("allow human");
    }

    @Test
    void withANewRefusal() throws Exception {
        race(ROUNDS, round -> {
            console.gate().edit(round.store(), List.of(new Change.Add(Side.DENY, grant(round, Side.DENY))));
            round.refused = true;
        });
        assertAgreement("allow human", "deny conversation");
    }

    @Test
    void withQuitting() throws Exception {
        for (int i = 0; i < ROUNDS / 5; i++) {
            race(1, _ -> console.close());
            console = new Console(home);
        }
        assertAgreement("allow human", "deny closed");
    }

    @Test
    void withACallerThatHangsUp() throws Exception {
        var bodies = new Bodies(home);
        Map<String, String> replies = new HashMap<>();
        Map<String, Boolean> acknowledged = new ConcurrentHashMap<>();
        try (var served = new ServedConsole(console, SocketServer.start(console))) {
            var arrived = new Semaphore(0);
            console.watch(arrived::release);
            for (int i = 0; i < ROUNDS; i++) {
                String tool = "t" + i;
                try (var client = SocketChannel.open(UnixDomainSocketAddress.of(home.socket()))) {
                    client.write(UTF_8.encode(Bodies.http(bodies.call(tool, "{}"))));
                    while (served.console().waiting().count() == 0) {
                        arrived.acquire();
                    }
                    Pending pending = console.waiting().list().getFirst();
                    Answer session = Answer.of(Choice.SESSION, Proposals.exact(pending.subject()));
                    together(() -> acknowledged.put(tool, console.gate().answer(pending, session)), () -> {
                        client.shutdownOutput();
                        // The console hears of it later, on a thread of its own.
                        await().pollDelay(Duration.ZERO)
                                .pollInterval(Duration.ofMillis(1))
                                .atMost(Programs.PATIENCE)
                                .until(() -> console.waiting().count() == 0);
                        return client;
                    });
                    replies.put(tool, new String(Channels.newInputStream(client).readAllBytes(), UTF_8));
                }
            }
        }
        console = new Console(home);
        Map<String, String> records = records("tool");
        List<String> granted = console
                .conversations()
                .get(new ConversationId("test", "one"), home.user())
                .grants()
                .read()
                .on(Side.ALLOW)
                .stream()
                .map(grant -> grant.entry().pattern())
                .toList();
        acknowledged.forEach((tool, allowed) -> {
            assertThat(replies.get(tool)).contains(allowed ? "\"allow\"" : "withdrawn");
            assertThat(records.get(tool)).isEqualTo(allowed ? "allow human" : "deny withdrawn");
            assertThat(granted.contains(tool + ":{}")).as(tool).isEqualTo(allowed);
        });
        assertThat(acknowledged).containsValues(true, false);
    }

    private void race(int times, Consumer<Round> rival) throws Exception {
        for (int i = 0; i < times; i++) {
            var round = new Round(Duration.ofDays(1));
            together(
                    Executors.callable(() -> round.press(Choice.SESSION)),
                    Executors.callable(() -> rival.accept(round)));
            assertThat(round.reply).isDone();
        }
    }

    /**
     * The first two times they go in turn, so that both endings come up on any machine. After that, one of the two is held back by
     * up to a few milliseconds, and most often by far less.
     */
    private void together(Callable<?> one, Callable<?> other) throws Exception {
        if (++races <= 2) {
            (races == 1 ? one : other).call();
            (races == 1 ? other : one).call();
            return;
        }
        var barrier = new CyclicBarrier(2);
        int lead = (random.nextBoolean() ? 1 : -1) * random.nextInt(1 << random.nextInt(13));
        Future<?> first = threads.submit(() -> after(barrier, lead, one));
        Future<?> second = threads.submit(() -> after(barrier, -lead, other));
        first.get();
        second.get();
    }

    private static Object after(CyclicBarrier barrier, int micros, Callable<?> move) throws Exception {
        barrier.await();
        spin(micros);
        return move.call();
    }

    private static void spin(int micros) {
        for (long end = System.nanoTime() + 1000L * micros; System.nanoTime() < end; ) {
            Thread.onSpinWait();
        }
    }

    /** After a restart, so that only what is on disk counts. Each ending must have come up, and no other. */
    private void assertAgreement(String... endings) {
        console.close();
        console = new Console(home);
        Map<String, String> records = records("gist");
        for (Round round : rounds) {
            String command = round.call.command();
            assertThat(records.get(command)).as(command).isEqualTo(round.told());
            assertThat(round.pressed).as(command).hasSize(round.told().endsWith("human") ? 1 : 0);
            boolean allowed = round.told().startsWith("allow");
            assertThat(round.pressed.contains(Choice.SESSION)).as(command).isEqualTo(allowed);
            assertThat(round.isStored(round.store(), Side.ALLOW)).as(command).isEqualTo(allowed && !round.revoked);
            assertThat(round.isStored(round.store(), Side.DENY)).as(command).isEqualTo(round.refused);
        }
        assertThat(rounds.stream().map(Round::told).distinct()).containsExactlyInAnyOrder(endings);
    }

    /** Fails if a call has two. */
    private Map<String, String> records(String by) {
        try (var sql = java.sql.DriverManager.getConnection("jdbc:sqlite:" + home.database());
                var query = sql.createStatement();
                var rows = query.executeQuery("SELECT " + by + ", decision || ' ' || decided_by FROM calls")) {
            Map<String, String> records = new HashMap<>();
            while (rows.next()) {
                assertThat(records.put(rows.getString(1), rows.getString(2))).isNull();
            }
            return records;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private static Grant grant(Round round, Side side) {
        return Proposals.grant(round.entry, round.pending.subject(), side, Scope.SESSION, Instant.now());
    }
}
