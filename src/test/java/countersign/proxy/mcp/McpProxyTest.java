package countersign.proxy.mcp;

import static countersign.proxy.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.grant.Side;
import countersign.proxy.ConsoleLink;
import countersign.proxy.Outlet;
import countersign.proxy.Wire;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketServer;
import countersign.text.Json;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McpProxyTest {
    private static final String PARAMS = "'params':{'name':'write','arguments':{'n':1}}";

    @TempDir
    Path user;

    private final Wire client = new Wire();
    private final Wire server = new Wire();
    private ServedConsole served;
    private McpProxy proxy;
    private Duration timeout;

    @BeforeEach
    void serve() throws IOException {
        Files.createDirectory(user.resolve(".git"));
        served = ServedConsole.on(Programs.homeIn(user));
        proxy = proxy("files");
    }

    @AfterEach
    void stop() throws IOException {
        served.close();
    }

    @Test
    void everythingElsePassesByteForByte() throws Exception {
        for (String line : List.of(
                "{ 'id' : 1.0, 'method':'p\\u0069ng', 'é':1e2 }\r", "", "[{'method':'a'},{'id':2,'result':{}}]")) {
            fromClient(line);
            assertThat(server.next()).isEqualTo(json(line));
        }
        for (String line :
                List.of("not JSON", "{'id':1,'id':2}\r", "x".repeat(SocketServer.MAX_BODY + 200_000), "{}")) {
            fromServer(line);
            assertThat(client.next().equals(json(line))).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'id':1,'method':'tools/call'," + PARAMS + "}]",
                "[[{'id':1,'method':'tools/call'," + PARAMS + "}]]",
                "{'method':'tools/call'," + PARAMS + "}",
                "{'id':1,'method':'tools/call','method':'ping'," + PARAMS + "}",
                "{'id':1,'method':'ping','Method':'tools/call'," + PARAMS + "}",
                "{'id':1,'method':['tools/call']," + PARAMS + "}",
                "{'id':1,'method':'tools/call\\u0000'," + PARAMS + "}",
                "{'id':1,'method':'tools/call','params':{'name':'a','arguments':{},'argumentſ':{'n':1}}}",
                "{'id':1,'method':'tools/call','params':{'name':'a','arguments':{'n':1,'n':2}}}",
                "{'id':1,'method':'tools/call','params':['a']}",
                "{'id':1,'method':'ping'}{'id':2,'method':'tools/call'," + PARAMS + "}",
                "{'id':1,'method':'tools/call'," + PARAMS + ",}"
            })
    void aDoubtfulLineIsTurnedDown(String line) throws Exception {
        fromClient(line);
        assertThat(client.next()).contains("\"error\"", "did not pass this on");
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void noPartOfAnOverlongLineGetsThrough() throws Exception {
        fromClient(" ".repeat(SocketServer.MAX_BODY + 200_000) + call(1) + "\n{'method':'after'}");
        assertThat(client.next()).contains("16 MiB", "\"id\":1");
        assertThat(server.unread()).containsExactly(json("{'method':'after'}"));
    }

    @Test
    void aCallPastALimitIsTurnedDownUnderItsIdWhereverThatStands() throws Exception {
        for (String value :
                List.of("'" + "x".repeat(SocketServer.MAX_BODY + 200_000) + "'", "[".repeat(900) + "]".repeat(900))) {
            fromClient("{'method':'tools/call','params':{'name':'a','arguments':{'id':" + value + "}},'id':'last'}");
            assertThat(client.next()).contains("\"error\"", "\"id\":\"last\"");
        }
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void aCallCannotHideBetweenCarriageReturns() throws Exception {
        fromClient("{'method':'a','params':\r" + call(1) + "\r}");
        assertThat(server.next().lines()).hasSize(1);
    }

    @Test
    void callsWaitSideBySideAndOnlyTheAllowedOneIsForwarded() throws Exception {
        fromClient(call(1));
        served.awaitWaiting(1);
        String escaped = "{'id':'1', 'm\\u0065thod':'tools\\/call','params':{'name':'read'}}";
        fromClient(escaped);
        Pending second = served.awaitWaiting(2).getLast();
        assertThat(second.call().keys().call()).isEqualTo("mcp__files__read:{}");
        assertThat(second.conversation().title()).isEqualTo("MCP server files");
        served.console().gate().answer(second, Answer.of(Choice.ONCE));
        assertThat(server.next()).isEqualTo(json(escaped));
        served.answer(new Answer(Choice.DENY, List.of(), "No.", null));
        assertThat(client.next()).contains("\"id\":1", "\"isError\":true", "Their reason: No.");
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void cancellingWithdrawsTheCardOrElseReachesTheServer() throws Exception {
        String cancel = "{'method':'notifications/cancelled','params':{'requestId':1}}";
        fromClient(call(1));
        served.awaitWaiting(1);
        fromClient(cancel);
        served.awaitWaiting(0);
        assertThat(server.unread()).isEmpty();
        assertThat(client.unread()).isEmpty();
        fromClient(cancel);
        assertThat(server.next()).isEqualTo(json(cancel));
    }

    @Test
    void progressRisesWhileACallWaitsAndOnIntoTheServersOwn() throws Exception {
        fromClient("{'id':1,'method':'tools/call','params':{'name':'a','_meta':{'progressToken':'t'}}}");
        await().until(() -> client.unread().size() >= 2);
        served.answer(Answer.of(Choice.ONCE));
        server.next();
        String own = "{'method':'notifications/progress', 'params':{'progressToken':'t','progress':%d,'total':2}}";
        fromServer(own.formatted(0));
        fromServer(own.formatted(1));
        assertThat(client.unread().getLast()).isEqualTo(json(own.formatted(1)));
        assertThat(client.unread().stream()
                        .map(line -> Json.parse(line).at("/params/progress").doubleValue()))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void annotationsGoWithTheCallAndWeakerOnesWithdrawItsGrant() throws Exception {
        list("{'name':'write','annotations':{'readOnlyHint':true,'openWorldHint':null}}", "{'name':'other'}");
        fromClient(call(1));
        Pending first = grant();
        assertThat(first.call().annotations().readOnly()).isTrue();
        server.next();
        fromClient(call(2));
        assertThat(server.next()).isEqualTo(json(call(2)));

        fromServer("{'method':'notifications/tools/list_changed'}");
        fromClient(call(3));
        assertThat(served.answer(Answer.of(Choice.ONCE)).call().annotations()).isNull();
        server.next();
        assertThat(first.conversation().grants().read().on(Side.ALLOW)).hasSize(1);

        list("{'name':'other'}", "{'name':'write'}");
        fromClient(call(4));
        served.awaitWaiting(1);
        assertThat(first.conversation().grants().read().on(Side.ALLOW)).isEmpty();
    }

    @Test
    void serversWithUnderscoresInTheirNamesShareNoKey() throws Exception {
        Wire.feed(call(1).replace("write", "c"), proxy("a__b")::fromClient);
        Wire.feed(call(1).replace("write", "b__c"), proxy("a")::fromClient);
        List<ToolCall> calls =
                served.awaitWaiting(2).stream().map(Pending::call).toList();
        assertThat(calls).extracting(ToolCall::mcp).containsOnly(new McpTool("a__b", "c"), new McpTool("a", "b__c"));
        assertThat(calls).extracting(ToolCall::keys).doesNotHaveDuplicates();
    }

    @Test
    void noGrantCoversParametersBeyondTheArguments() throws Exception {
        fromClient(call(1));
        grant();
        fromClient(call(2).replace("'name'", "'inputResponses':{'sure':true},'name'"));
        assertThat(served.awaitWaiting(1).getFirst().call().cautions())
                .singleElement()
                .asString()
                .contains("sure");
    }

    @Test
    void theRetryThatTheServerAskedForPassesOnceWithoutACard() throws Exception {
        askForInput();
        fromClient(retry(2));
        assertThat(server.next()).isEqualTo(json(retry(2)));
        fromServer("{'id':2,'result':{'resultType':'complete','content':[]}}");
        fromClient(retry(3));
        served.awaitWaiting(1);
        assertThat(server.unread()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'n':1 | 'n':2",
                "'write' | 'erase'",
                "'state' | 'other'",
                "'sure' | 'unasked'",
                "'requestState':'state', | ``",
                "'name' | 'more':1,'name'",
                "'inputResponses':{'sure':{}},'requestState':'state', | ``"
            })
    void aCallThatOnlyLooksLikeThatRetryIsAsked(String part, String changed) throws Exception {
        askForInput();
        fromClient(retry(2).replace(part, changed));
        served.awaitWaiting(1);
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void aRefusalMadeBetweenTwoRoundTripsStopsTheSecond() throws Exception {
        askForInput();
        fromClient(call(5));
        served.answer(Answer.of(
                Choice.DENY_ALWAYS,
                Proposals.exact(served.awaitWaiting(1).getFirst().subject())));
        client.next();
        fromClient(retry(2));
        assertThat(client.next()).contains("\"id\":2", "\"isError\":true");
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void theCardKnowsWhatTheConnectionCoversAndOnlyATimeLimitThatWasGiven() throws Exception {
        fromClient(call(1));
        assertThat(served.answer(Answer.of(Choice.DENY)).request().traits())
                .contains(Request.Trait.SHARED, Request.Trait.NO_RESUME, Request.Trait.MAY_GIVE_UP);
        client.next();
        timeout = Duration.ofSeconds(1);
        Wire.feed(call(2), proxy("files")::fromClient);
        assertThat(client.next()).contains("\"id\":2", "\"isError\":true");
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void withoutAConsoleCallsAreRefused() throws Exception {
        fromClient(call(1));
        served.awaitWaiting(1);
        served.server().close();
        assertThat(client.next()).contains("\"isError\":true", "console closed");
        fromClient(call(2));
        assertThat(client.next()).contains("\"isError\":true", "console is not running");
        assertThat(server.unread()).isEmpty();
    }

    @Test
    void aConsoleThatDiesWithoutAWordRefusesTheCall() throws Exception {
        served.server().close();
        try (var dying = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            dying.bind(UnixDomainSocketAddress.of(served.console().home().socket()));
            fromClient(call(1));
            dying.accept().close();
            assertThat(client.next()).contains("\"isError\":true", "Countersign console", "has not run");
        }
        assertThat(server.unread()).isEmpty();
    }

    private void askForInput() throws Exception {
        fromClient(call(1));
        served.answer(Answer.of(Choice.ONCE));
        server.next();
        fromServer(
                "{'id':1,'result':{'resultType':'input_required','inputRequests':{'sure':{}},'requestState':'state'}}");
        client.next();
    }

    private static String retry(int id) {
        return call(id).replace("'name'", "'inputResponses':{'sure':{}},'requestState':'state','name'");
    }

    private Pending grant() {
        return served.answer(Answer.of(
                Choice.SESSION,
                Proposals.exact(served.awaitWaiting(1).getFirst().subject())));
    }

    private void list(String... pages) throws Exception {
        for (String page : pages) {
            fromClient("{'id':'list','method':'tools/list'}");
            server.next();
            fromServer("{'id':'list','result':{'tools':[" + page + "]}}");
        }
    }

    private McpProxy proxy(String name) {
        return new McpProxy(
                new McpProxy.Settings(name, user, Duration.ofMillis(20), timeout, _ -> {}),
                new Outlet(client),
                new Outlet(server),
                new ConsoleLink(served.console().home(), _ -> {}));
    }

    private static String call(int id) {
        return "{'id':" + id + ",'method':'tools/call'," + PARAMS + "}";
    }

    private void fromClient(String line) throws IOException {
        Wire.feed(line, proxy::fromClient);
    }

    private void fromServer(String line) throws IOException {
        Wire.feed(line, proxy::fromChild);
    }
}
