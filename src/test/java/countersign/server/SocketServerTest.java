package countersign.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.gate.Turn;
import countersign.gate.WaitingCalls;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient.Response;
import countersign.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

@Timeout(120)
class SocketServerTest {
    @TempDir
    Path folder;

    private Home home;
    private ServedConsole served;
    private SocketClient client;

    @BeforeEach
    void start() throws IOException {
        home = Programs.homeIn(folder);
        served = ServedConsole.on(home);
        client = served.connect();
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        served.close();
    }

    @Test
    void holdsACallUntilItIsAnswered() throws IOException {
        client.send("POST", "/v1/calls", call("deploy").toString());
        Pending pending = served.answer(Answer.of(Choice.ONCE));

        assertThat(client.receive().json()).isEqualTo(Json.parse("""
                {"decision":"allow","by":"human","reason":"The user allowed this call.",
                 "keys":{"call":"deploy:{}","tool":"deploy"}}"""));
        assertThat(pending.request().turn()).isEqualTo(Turn.UNKNOWN);
        assertThat(pending.request().timeout()).isEqualTo(Duration.ofDays(1));
    }

    @Test
    void refusesACallThatExpires() throws IOException {
        assertExpired(client.post(
                "/v1/calls", call("deploy").put("timeoutSeconds", 0.01).toString()));
    }

    @Test
    void aCallWhoseConversationEndsCountsAsExpired() throws IOException {
        client.send("POST", "/v1/calls", call("deploy").toString());
        served.console()
                .conversations()
                .ended(served.awaitWaiting(1).getFirst().request().conversation());

        assertExpired(client.receive());
    }

    @Test
    void pipelinedRepliesKeepTheirOrder() throws IOException {
        client.send("POST", "/v1/calls", call("first").toString());
        client.send("GET", "/v1/health", "");
        client.send("POST", "/v1/calls", call("second").toString());
        served.awaitWaiting(2)
                .reversed()
                .forEach(call -> served.console().gate().answer(call, Answer.of(Choice.DENY)));

        assertThat(client.receive().body()).contains("first");
        assertThat(client.receive().body()).contains("version");
        assertThat(client.receive().body()).contains("second");
    }

    @Test
    void aFullQueueRefusesMoreAndEmptiesWhenItsCallerLeaves() throws IOException {
        for (int i = 0; i < WaitingCalls.MAX_CALLS; i++) {
            client.send("POST", "/v1/calls", call("tool" + i).toString());
        }
        served.awaitWaiting(WaitingCalls.MAX_CALLS);
        try (SocketClient late = served.connect()) {
            assertError(late.post("/v1/calls", call("late").toString()), 429, "10,000 calls are already waiting");
        }

        client.close();

        assertThat(served.awaitWaiting(0)).isEmpty();
    }

    @Test
    void largeRequestsThatAreStuckHoldUpNoSmallOne() throws IOException {
        var stuck = new CompletableFuture<Boolean>();
        served.console().watch(stuck::join);
        List<SocketClient> senders = new ArrayList<>();
        try {
            for (int i = 0; i < 8; i++) {
                senders.add(served.connect());
                senders.getLast().send("POST", "/v1/calls", call("large") + " ".repeat(1 << 20));
            }
            served.awaitWaiting(1);
            assertThat(client.post(
                                    "/v1/calls",
                                    call("small").put("screen", true).toString())
                            .body())
                    .contains("\"ask\"");
        } finally {
            stuck.complete(true);
        }
        served.awaitWaiting(8);
        for (SocketClient sender : senders) {
            sender.close();
        }
    }

    @Test
    void takesAChunkedBodyAfterSayingContinue() throws IOException {
        raw("POST /v1/calls HTTP/1.1\r\nTransfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n");
        assertThat(client.receive().status()).isEqualTo(100);
        call("deploy")
                .toString()
                .chars()
                .mapToObj(c -> "1\r\n" + (char) c + "\r\n")
                .forEach(this::raw);
        raw("0\r\n\r\n");

        assertThat(served.awaitWaiting(1).getFirst().call().name()).isEqualTo("deploy");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"agent":null}              | "agent" must be
            {"conversation":7}          | "conversation" must be
            {"cwd":"shop"}              | absolute path
            {"turn":{}}                 | "turn" must be
            {"call":{"name":"x"}}       | "input" is missing
            {"call":[]}                 | "call" must be
            {"timeoutSeconds":0}        | timeoutSeconds
            {"timeoutSeconds":"5"}      | timeoutSeconds
            {"timeoutSeconds":1e999}    | timeoutSeconds
            """)
    void namesABadField(String change, String cause) throws IOException {
        assertError(
                client.post(
                        "/v1/calls",
                        call("x").setAll(Json.parse(change).asObject()).toString()),
                400,
                cause);
    }

    @Test
    void namesOtherBadRequestsAndCarriesOn() throws IOException {
        assertError(client.post("/v1/calls", ""), 400, "empty");
        assertError(client.post("/v1/calls", "{\"a\":1,\"a\":2}"), 400, "Duplicate");
        assertError(client.post("/v1/calls", "[".repeat(201) + "]".repeat(201)), 400, "depth");
        assertError(client.post("/v1/calls", " ".repeat(SocketServer.MAX_BODY + 1)), 413, "16 MiB");
        assertError(client.post("/v1/hooks/nobody", "{}"), 404, "/v1/hooks/nobody");
        assertError(client.get("/v1/calls"), 405, "POST");
        assertThat(client.get("/v1/health").json().path("version").asString()).isEqualTo(Version.CURRENT);
        raw("nonsense\r\n\r\n");
        assertError(client.receive(), 400, "not valid HTTP");
    }

    @Test
    void refusesALargeBodyBeforeItEnds() throws IOException {
        raw("POST /v1/calls HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1000001\r\n"
                + " ".repeat(SocketServer.MAX_BODY + 1));
        assertError(client.receive(), 413, "16 MiB");

        raw("\r\n0\r\n\r\nPOST /v1/calls HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n");
        assertError(client.receive(), 413, "16 MiB");
    }

    @Test
    void closesIdleAndSlowConnectionsButNotWaitingOnes() throws IOException {
        var console = new Console(home.at(folder.resolve("impatient")));
        try (var impatient = new ServedConsole(console, SocketServer.start(console, Duration.ofSeconds(1)));
                SocketClient waiting = impatient.connect()) {
            waiting.send("POST", "/v1/calls", call("deploy").toString());
            try (SocketClient idle = impatient.connect();
                    SocketClient slow = impatient.connect()) {
                slow.write("POST /v1/calls HTTP/1.1\r\nContent-Length: 9\r\n\r\n".getBytes(UTF_8), new byte[1]);
                assertThatThrownBy(idle::receive).isInstanceOf(IOException.class);
                assertError(slow.receive(), 408, "not finished within 1 second");
                assertThatThrownBy(slow::receive).isInstanceOf(IOException.class);
            }
            impatient.answer(Answer.of(Choice.ONCE));
            assertThat(waiting.receive().body()).contains("\"allow\"");
        }
    }

    @Test
    void closingRefusesWaitingCallsAndRemovesThePrivateSocket() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.socket())))
                .isEqualTo("rw-------");
        client.send("POST", "/v1/calls", call("deploy").toString());
        served.awaitWaiting(1);

        served.server().close();

        assertExpired(client.receive());
        assertThat(home.socket()).doesNotExist();
    }

    @Test
    void replacesAStaleSocket() throws IOException {
        Home crashed = home.at(folder.resolve("crashed"));
        crashed.create();
        Files.createFile(crashed.socket());

        try (var again = ServedConsole.on(crashed);
                SocketClient next = again.connect()) {
            assertThat(next.get("/v1/health").status()).isEqualTo(200);
        }
    }

    @Test
    void explainsASocketPathThatIsTooLong() {
        try (var console = new Console(home.at(folder.resolve("x".repeat(120))))) {
            assertThatThrownBy(() -> SocketServer.start(console))
                    .hasMessageContainingAll("too long", "COUNTERSIGN_HOME");
        }
    }

    @Test
    void aHomeIsLockedByOneAtATime() throws IOException {
        try (var _ = HomeLock.take(home)) {
            assertThatThrownBy(() -> HomeLock.take(home)).hasMessageContaining("already running");
        }
        HomeLock.take(home).close();
    }

    private ObjectNode call(String tool) {
        ObjectNode body =
                Json.object().put("agent", "test").put("conversation", "one").put("cwd", folder.toString());
        body.putObject("call").put("name", tool).putObject("input");
        return body;
    }

    private void raw(String text) {
        try {
            client.write(text.getBytes(UTF_8), new byte[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void assertExpired(Response response) {
        assertThat(response.body()).startsWith("{\"decision\":\"deny\",\"by\":\"expired\"");
    }

    private static void assertError(Response response, int status, String cause) {
        assertThat(response.status()).isEqualTo(status);
        assertThat(response.json().path("error").asString()).contains(cause);
    }
}
