package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.gate.Choice;
import countersign.rig.Programs;
import countersign.rig.WindowlessConsole;
import countersign.server.SocketClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Clients that stop writing, never finish, never read or never leave, against a console with few descriptors. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RudeClientsTest {
    private static Bodies bodies;
    private static WindowlessConsole console;

    private final List<AutoCloseable> clients = new ArrayList<>();
    private Bystander bystander;

    @BeforeAll
    static void start(@TempDir Path user) throws IOException {
        bodies = Bodies.in(user);
        console = new WindowlessConsole(bodies.home(), "ulimit -n 400", "256m");
    }

    @AfterAll
    static void stop() throws IOException {
        console.close();
    }

    @BeforeEach
    void watch() {
        bystander = new Bystander(bodies);
    }

    @AfterEach
    void theConsoleIsWhole() throws Exception {
        bystander.close();
        for (AutoCloseable client : clients) {
            client.close();
        }
        console.awaitWaiting(0);
        assertThat(console.problems()).isEmpty();
        try (SocketClient client = console.connect()) {
            String large = bodies.call("covered", Bodies.text(12 << 20));
            await("the room to be given back")
                    .atMost(Programs.PATIENCE)
                    .until(() -> client.post("/v1/calls", large).status() == 200);
        }
    }

    @Test
    void oneThatStopsWritingGetsEveryReplyThatNeedsNoPerson() throws IOException {
        String covered = Bodies.http(bodies.call("covered", Bodies.text(300_000)));
        String replies = lastWords(covered + Bodies.http(bodies.call("asked", "{}")) + covered);

        assertThat(replies.lines().filter(line -> line.startsWith("HTTP")))
                .containsExactly("HTTP/1.1 200 OK", "HTTP/1.1 400 Bad Request", "HTTP/1.1 200 OK");
        assertThat(replies).endsWith("\"tool\":\"covered\"}}\n");
        assertThat(console.waiting()).isZero();
    }

    @Test
    void oneThatStopsWritingWhileItWaitsLosesItsCardAndIsToldWhy() throws IOException {
        SocketChannel client = sending(Bodies.http(bodies.call("asked", "{}")));
        console.awaitWaiting(1);

        assertThat(rest(client.shutdownOutput())).contains("400 Bad Request", "keep it open in both directions");
        assertThat(console.waiting()).isZero();
    }

    @Test
    void aRequestThatIsCutShortAnywhereIsRefused() throws IOException {
        String request = Bodies.http(bodies.call("covered", "{}"));
        for (int sent = request.indexOf('\n') + 1; sent < request.length(); sent++) {
            assertThat(lastWords(request.substring(0, sent))).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void aRequestThatComesAByteAtATimeIsAnswered() throws IOException {
        SocketChannel client = sending("");
        for (byte next : Bodies.http(bodies.call("covered", "{}")).getBytes(UTF_8)) {
            client.write(ByteBuffer.wrap(new byte[] {next}));
            bystander.call();
        }
        assertThat(rest(client.shutdownOutput())).contains("\"allow\"");
    }

    @Test
    void aHeadPastItsLimitIsRefusedAndOneBelowItIsNot() throws IOException {
        String line = "GET /v1/health?%s HTTP/1.1\r\nX: %s\r\n\r\n";
        assertThat(lastWords(line.formatted("q".repeat(4000), "h".repeat(8000))))
                .startsWith("HTTP/1.1 200");
        assertThat(lastWords(line.formatted("q".repeat(4100), ""))).contains("400 Bad Request", "4096 bytes");
        assertThat(lastWords(line.formatted("", "h".repeat(8200)))).contains("400 Bad Request", "8192 bytes");
    }

    @Test
    void moreSilentConnectionsThanDescriptorsCostOnlyTheOldestTheirPlace() throws IOException {
        SocketChannel asking = sending(Bodies.http(bodies.call("patient", "{}")));
        console.awaitWaiting(1);
        SocketChannel oldest = sending("");
        for (int i = 0; i < 800; i++) {
            sending(i % 2 == 0 ? "" : Bodies.head(10) + "{");
            if (i % 50 == 0) {
                bystander.call();
            }
        }
        assertThat(rest(oldest)).isEmpty();

        // This needs new descriptors, for the list and its acceptance.
        console.answer(Choice.ALWAYS);
        assertThat(rest(asking.shutdownOutput())).contains("\"allow\"");
        assertThat(lastWords(Bodies.http(bodies.call("patient", "{}")))).contains("\"by\":\"project\"");
    }

    @Test
    void waitingCallsCannotTakeTheLastConnections() throws IOException {
        SocketChannel last = null;
        for (int i = 0; i < 500; i++) {
            last = sending(Bodies.http(bodies.call("asked", "[" + i + "]")));
            bystander.call();
        }
        var reply = ByteBuffer.allocate(1024);
        last.read(reply);
        assertThat(UTF_8.decode(reply.flip()).toString()).contains("429", "already waiting");
        assertThat(console.waiting()).isBetween(100, 400);
    }

    @Test
    void repliesThatAreNeverReadDoNotFillTheMemory() throws IOException {
        String large = Bodies.http(bodies.call("covered", Bodies.text(4 << 20)));
        SocketChannel last = null;
        for (int i = 0; i < 80; i++) {
            last = sending(large);
            last.read(ByteBuffer.allocate(1));
        }
        assertThat(rest(last.shutdownOutput())).contains("429", "too many large requests and replies");
    }

    @Test
    void repliesHeldUpBehindAWaitingCallDoNotFillTheMemory() throws IOException {
        SocketClient client = console.connect();
        clients.add(client);
        client.send("POST", "/v1/calls", bodies.call("asked", "{}"));
        String large = bodies.call("covered", Bodies.text(4 << 20));
        for (int i = 0; i < 80; i++) {
            client.send("POST", "/v1/calls", large);
        }
        console.answer(Choice.ONCE);

        Set<Integer> statuses = new HashSet<>();
        for (int i = 0; i <= 80; i++) {
            statuses.add(client.receive().status());
        }
        assertThat(statuses).containsExactlyInAnyOrder(200, 429);
    }

    @Test
    void bodiesThatNeverEndDoNotFillTheMemory() throws IOException {
        for (int size : new int[] {15 << 20, 1 << 20, 64 << 10}) {
            String unfinished = Bodies.head(size + 1) + " ".repeat(size);
            for (int i = 0; i < 30; i++) {
                sending(unfinished);
            }
        }
        assertThat(lastWords(Bodies.http(bodies.call("covered", Bodies.text(15 << 20)))))
                .startsWith("HTTP/1.1 429");
    }

    private SocketChannel sending(String text) throws IOException {
        SocketChannel client =
                SocketChannel.open(UnixDomainSocketAddress.of(bodies.home().socket()));
        clients.add(client);
        Channels.newOutputStream(client).write(text.getBytes(UTF_8));
        return client;
    }

    /** As socat does: it sends, shuts down its writing side, and reads to the end. */
    private String lastWords(String text) throws IOException {
        SocketChannel client = sending("");
        CompletableFuture<String> replies =
                CompletableFuture.supplyAsync(() -> rest(client), Thread::startVirtualThread);
        Channels.newOutputStream(client).write(text.getBytes(UTF_8));
        client.shutdownOutput();
        return replies.join();
    }

    private static String rest(SocketChannel client) {
        try {
            return new String(Channels.newInputStream(client).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
