package countersign.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.Main;
import countersign.gate.WaitingCalls;
import countersign.rig.Programs;
import countersign.rig.WindowlessConsole;
import countersign.server.SocketClient;
import countersign.server.SocketServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input just below and past each stated limit, in its worst shapes, with the launcher's heap. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsIT {
    private static final String HEAP = "2g";
    private static final int BELOW = SocketServer.MAX_BODY - 1024;
    private static final String TOO_MANY = "Token count";

    private final List<SocketClient> callers = new ArrayList<>();
    private Bodies bodies;

    private interface Fault {
        void run(WindowlessConsole console, SocketClient client) throws Exception;
    }

    @BeforeEach
    void makeHome(@TempDir Path user) throws IOException {
        bodies = Bodies.in(user);
    }

    @Test
    void everyShapeGetsItsAnswerOrAClearRefusal() throws Exception {
        against(HEAP, (_, client) -> {
            for (int size = BELOW; size > 200_000; size /= 4) {
                for (var shape : Bodies.shapes(size).entrySet()) {
                    var reply = client.post(
                            "/v1/calls", bodies.call("covered", shape.getValue().get()));
                    boolean mustFit = size < 600_000 || shape.getKey().equals("text");
                    assertThat(start(reply.body()))
                            .as("%s of %d bytes", shape.getKey(), size)
                            .containsAnyOf("{\"decision\":\"allow\"", mustFit ? "allow" : TOO_MANY);
                }
            }
            assertThat(client.post("/v1/calls", " ".repeat(SocketServer.MAX_BODY + 1))
                            .status())
                    .isEqualTo(413);
            assertThat(client.post("/v1/calls", nested(198)).body()).contains("\"allow\"");
            assertThat(client.post("/v1/calls", nested(199)).body()).contains("depth (201)");
        });
    }

    @Test
    void longKeysAreNotKept() throws Exception {
        against("96m", (_, client) -> {
            for (int i = 0; i < 45; i++) {
                String input = Bodies.filled("{\"" + i, "k", "\":0}", 2 << 20);
                assertThat(client.post("/v1/calls", bodies.call("covered", input))
                                .status())
                        .isEqualTo(200);
            }
        });
    }

    @Test
    void manyLargeRequestsAtOnceAreEachAnsweredOrRefused() throws Exception {
        String large = bodies.call("covered", Bodies.text(BELOW / 2));
        against(HEAP, (console, _) -> {
            Callable<Integer> ask = () -> {
                try (SocketClient client = console.connect()) {
                    return client.post("/v1/calls", large).status();
                }
            };
            try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                assertThat(threads.invokeAll(Collections.nCopies(24, ask)).stream()
                                .map(Future::resultNow))
                        .contains(200)
                        .isSubsetOf(200, 429);
            }
        });
    }

    @Test
    void theQueueFillsBeforeTheMemoryDoes() throws Exception {
        List<String> calls = List.of(
                bodies.call("asked", Bodies.text(4 << 20)),
                bodies.call("asked", Bodies.filled("[", "{},", "0]", 100_000)),
                bodies.call("Bash", Bodies.filled("{\"command\":\"", "a;", "\"}", 4_000)),
                bodies.call("Bash", Bodies.filled("{\"command\":\"", "a;", "\"}", 90_000)),
                bodies.call("Bash", Bodies.filled("{\"command\":\"a\",\"description\":\"", "x", "\"}", 4 << 20)),
                bodies.call("asked", "{}")
                        .replaceFirst(
                                "\\{",
                                Bodies.filled("{\"cautions\":[", "\"" + "x".repeat(9999) + "\",", "\"\"],", 190_000)));
        against(HEAP, (console, client) -> {
            for (String call : calls) {
                assertThat(fill(console, callers, call)).contains("already waiting");
                assertThat(client.post("/v1/calls", bodies.call("covered", Bodies.text(BELOW)))
                                .status())
                        .isEqualTo(200);
                leave(callers);
                console.awaitWaiting(0);
            }
        });
    }

    @Test
    void tenThousandCallsCanWaitAndNoMore() throws Exception {
        against(HEAP, (console, client) -> {
            for (int i = 0; i < WaitingCalls.MAX_CALLS; i++) {
                client.send("POST", "/v1/calls", bodies.call("Bash", "{\"command\":\"make target-" + i + "\"}"));
            }
            console.awaitWaiting(WaitingCalls.MAX_CALLS);
            try (SocketClient late = console.connect()) {
                assertThat(late.post("/v1/calls", bodies.call("asked", "{}")).body())
                        .contains("10,000 calls");
            }
        });
    }

    @Test
    void noMoreThan128MiBCanWaitEvenInFieldsThatNoKeyHolds() throws Exception {
        String call = bodies.call("Bash", Bodies.filled("{\"command\":\"a\",\"description\":\"", "x", "\"}", BELOW));
        against(HEAP, (console, _) -> {
            assertThat(fill(console, callers, call)).contains("128 MiB");
            assertThat(console.waiting()).isEqualTo(8);
            leave(callers);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            keys                | {"name":"t","input":%s}                              | "tool":"t"
            check               | {"call":{"name":"t","input":%s}}                     | "decision":"ask"
            mcp --name s -- cat | {"id":1,"method":"ping","params":%s}                 | "method":"ping"
            """)
    void aCommandAnswersEachLineOrRefusesItAndGoesOn(String command, String line, String answer) throws IOException {
        List<String> inputs = Stream.of("text", "zeros", "empty objects")
                .map(shape -> Bodies.shapes(BELOW).get(shape).get())
                .collect(Collectors.toCollection(ArrayList::new));
        inputs.addAll(List.of(Bodies.text(3 * SocketServer.MAX_BODY), "[".repeat(201) + "]".repeat(201), "{}"));

        List<String> out = run(command, inputs.stream().map(line::formatted).toList()).stream()
                .map(reply -> start(reply) + reply.substring(Math.max(0, reply.length() - 50)))
                .toList();

        // A proxy's own replies can overtake its program's.
        assertThat(out).hasSize(6);
        assertThat(out).filteredOn(reply -> reply.contains(answer)).hasSize(2);
        assertThat(out).filteredOn(reply -> reply.contains(TOO_MANY)).hasSize(2);
        assertThat(out).anyMatch(reply -> reply.contains("16 MiB")).anyMatch(reply -> reply.contains("depth"));
    }

    @Test
    void theAcpProxyPassesOnAnUpdateThatItCannotRead() throws IOException {
        String update = "{\"jsonrpc\":\"2.0\",\"method\":\"session/update\",\"params\":%s}";
        List<String> lines = List.of(
                update.formatted(Bodies.shapes(BELOW).get("empty objects").get()),
                update.formatted(Bodies.text(3 * BELOW)),
                "{}");
        assertThat(run("acp -- cat", lines).equals(lines)).isTrue();
    }

    @Test
    void theOfflineHookRefusesWhatItCannotRead() throws IOException {
        String payload = "{\"hook_event_name\":\"PreToolUse\",\"tool_input\":%s}";
        assertThat(run(
                        "hook claude",
                        List.of(payload.formatted(
                                Bodies.shapes(BELOW).get("empty objects").get()))))
                .singleElement()
                .asString()
                .contains("\"deny\"", TOO_MANY);
        assertThat(run("hook claude", List.of(payload.formatted(Bodies.text(2 * BELOW)))))
                .singleElement()
                .asString()
                .contains("\"deny\"", "16 MiB");
    }

    private void against(String heap, Fault fault) throws Exception {
        try (var console = new WindowlessConsole(bodies.home(), ":", heap)) {
            try (var _ = new Bystander(bodies);
                    SocketClient client = console.connect()) {
                fault.run(console, client);
            }
            console.awaitWaiting(0);
            assertThat(console.problems()).isEmpty();
        }
    }

    /** Sends the call, from a new caller each time, until one more cannot wait, and returns the refusal of that one. */
    private static String fill(WindowlessConsole console, List<SocketClient> callers, String call) throws Exception {
        while (true) {
            SocketClient caller = console.connect();
            callers.add(caller);
            caller.send("POST", "/v1/calls", call);
            var reply = new FutureTask<>(caller::receive);
            Thread.startVirtualThread(reply);
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(Programs.PATIENCE)
                    .until(() -> reply.isDone() || console.waiting() >= callers.size());
            if (reply.isDone()) {
                return reply.get().body();
            }
        }
    }

    private static void leave(List<SocketClient> callers) throws IOException {
        while (!callers.isEmpty()) {
            callers.removeLast().close();
        }
    }

    private List<String> run(String command, List<String> lines) throws IOException {
        Path input = Files.write(bodies.home().user().resolve("input"), lines);
        var builder = new ProcessBuilder(WindowlessConsole.capped(HEAP, Main.class, command.split(" ")))
                .redirectInput(input.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(bodies.home().environment());
        return Programs.finish(builder.start()).out().lines().toList();
    }

    private String nested(int levels) {
        return bodies.call("covered", "[".repeat(levels) + "]".repeat(levels));
    }

    private static String start(String reply) {
        return reply.substring(0, Math.min(reply.length(), 300));
    }
}
