package countersign.proxy.acp;

import static countersign.proxy.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.advice.Proposals;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.project.Home;
import countersign.proxy.ConsoleLink;
import countersign.proxy.Outlet;
import countersign.proxy.Wire;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketServer;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcpProxyTest {
    private static final String OPTIONS = "[{'optionId':'always','kind':'allow_always'},"
            + "{'optionId':'yes','kind':'allow_once'},{'optionId':'never','kind':'reject_always'},{'optionId':'no','kind':'reject_once'}]";
    private static final String RAW = "{'toolCallId':'c','name':'run_shell_command','rawInput':{'command':'ls'}}";
    private static final String V1 = "'toolCall':" + RAW;
    private static final String RM = V1.replace("'ls'", "'rm y'");
    private static final String PUSH = V1.replace("'ls'", "'git push'");

    @TempDir
    Path user;

    private final Wire editor = new Wire();
    private final Wire agent = new Wire();
    private ServedConsole served;
    private AcpProxy proxy;

    @BeforeEach
    void serve() throws Exception {
        Files.createDirectory(user.resolve(".git"));
        Home home = Programs.homeIn(user);
        home.create();
        Files.writeString(
                home.config(),
                json(
                        "{'approvals':{'deny':[{'type':'shell','matcher':'prefix','pattern':'rm'},"
                                + "{'type':'path','matcher':'subtree','pattern':'/kept'},{'type':'mcpTool','matcher':'exact','server':'db','pattern':'drop'}]}}"));
        served = ServedConsole.on(home);
        launch(false, "session/new");
    }

    @AfterEach
    void stop() throws IOException {
        served.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                V1,
                "'title':'Run','subject':{'type':'tool_call','toolCall':" + RAW + "}",
                "'title':'Run','subject':{'type':'command','command':'ls'}"
            })
    void aGrantIsUsedThroughTheOneTimeOptionUntilItsTurnEnds(String call) throws Exception {
        ask(call);
        Pending card = grant(Choice.TURN);
        assertThat(card.call().command()).isEqualTo("ls");
        assertThat(card.request().cwd()).isEqualTo(user);
        assertThat(card.conversation().title()).isEqualTo("Tidy up");
        assertChosen("yes");
        ask(call);
        assertChosen("yes");
        prompt();
        ask(call);
        served.answer(Answer.of(Choice.DENY));
        assertChosen("no");
    }

    @Test
    void aCardGetsTheLatestPromptAndKeepsTheFirstAsItsTitle() throws Exception {
        fromEditor("{'id':3,'method':'session/prompt','params':{'sessionId':'1','prompt':[{'text':'Now list it'}]}}");
        ask(V1);
        Pending card = served.awaitWaiting(1).getFirst();
        assertThat(card.conversation().title()).isEqualTo("Tidy up");
        assertThat(card.conversation().prompt()).isEqualTo("Now list it");
    }

    @Test
    void aLineTooLongToReadMayBeAPromptAndEndsTheTurn() throws Exception {
        ask(V1);
        grant(Choice.TURN);
        assertChosen("yes");
        fromEditor("x".repeat(SocketServer.MAX_BODY + 200_000));
        ask(V1);
        assertThat(served.awaitWaiting(1)).hasSize(1);
    }

    @Test
    void aCommandInAnotherFolderIsAnotherCall() throws Exception {
        ask("'subject':{'type':'command','command':'ls','cwd':'" + user + "'}");
        grant(Choice.SESSION);
        assertChosen("yes");
        ask("'subject':{'type':'command','command':'ls','cwd':'/elsewhere'}");
        assertThat(served.awaitWaiting(1).getFirst().call().keys().call()).contains("/elsewhere");
    }

    @Test
    void aRequestWithoutRawInputIsShownWholeAndCoveredByNoGrant() throws Exception {
        ask(V1);
        grant(Choice.SESSION);
        assertChosen("yes");
        fromAgent("{'method':'session/update','params':{'sessionId':'1','update':"
                + "{'sessionUpdate':'tool_call','toolCallId':'c','kind':'execute','title':'ls'}}}");
        ask("'toolCall':{'toolCallId':'c','content':[{'type':'content','content':{'type':'text','text':'in /srv'}}]}");
        Pending card = served.awaitWaiting(1).getFirst();
        assertThat(card.call().command()).isEqualTo("ls");
        assertThat(card.call().cautions()).containsExactly("content: in /srv");
        assertThatThrownBy(() -> grant(Choice.SESSION)).hasMessageContaining("only be allowed once");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'kind':'execute','title':'cd x && rm y'",
                "'kind':'execute','title':'Clean','rawInput':{'command':'rm y'}",
                "'kind':'execute','title':'Clean','rawInput':{'command':['bash','-c','rm y']}",
                "'kind':'edit','title':'Write','locations':[{'path':'/kept/a'}]",
                "'kind':'edit','content':[{'type':'diff','path':'/kept/a','oldText':null,'newText':'x'}]",
                "'kind':'other','_meta':{'gemini-cli':{'mcp':{'server_name':'db','tool_name':'drop'}}}"
            })
    void refusalsCatchACallThatIsOnlyDescribed(String fields) throws Exception {
        ask("'toolCall':{'toolCallId':'c'," + fields + "}");
        assertChosen("no");
    }

    @Test
    void storedRefusalsHoldWithoutTheConsoleAndGrantsDoNot() throws Exception {
        ask(PUSH);
        grant(Choice.DENY_ALWAYS);
        assertChosen("no");
        ask(V1);
        grant(Choice.ALWAYS);
        assertChosen("yes");
        served.close();

        ask(PUSH);
        assertChosen("no");
        ask(V1.replace("'ls'", "'cd x && rm y'"));
        assertChosen("no");
        assertThat(editor.unread()).isEmpty();
        ask(V1);
        assertThat(editor.next()).isEqualTo(json(request(V1)));
    }

    @Test
    void refusalsHoldForARequestThatOnlyTheEditorCouldAllow() throws Exception {
        String refused = request(RM);
        Wire.feed(refused.replace("allow_once", "allow_always"), proxy::fromChild);
        assertChosen("no");
        Wire.feed(refused.replace("reject_once", "reject_always"), proxy::fromChild);
        assertCancelled();
        assertThat(editor.unread()).isEmpty();
    }

    @Test
    void aHeldRequestThatOnlyTheEditorCouldAllowGoesThereAfterAYes() throws Exception {
        String held = request(V1.replace("'ls'", "'$TOOL y'")).replace("reject_once", "reject_always");
        Wire.feed(held, proxy::fromChild);
        served.answer(Answer.of(Choice.ONCE));
        assertThat(editor.next()).isEqualTo(json(held));
        assertThat(agent.unread()).isEmpty();
    }

    @Test
    void cancellingWithdrawsTheCardAndSaysSo() throws Exception {
        ask(V1);
        served.awaitWaiting(1);
        fromEditor("{'method':'session/cancel','params':{'sessionId':'1'}}");
        assertThat(agent.next())
                .isEqualTo(json("{'jsonrpc':'2.0','id':0,'result':{'outcome':{'outcome':'cancelled'}}}"));
        served.awaitWaiting(0);
    }

    @Test
    void whatTheConsoleCannotAnswerGoesToTheEditorAsItCame() throws Exception {
        fromAgent(request(V1).replace("allow_once", "allow_always"));
        fromAgent(request(V1).replace("allow_always", "allow_once"));
        ask(V1);
        served.answer(Answer.of(Choice.HAND_BACK));
        assertThat(editor.next()).isEqualTo(json(request(V1)));
        ask(V1);
        served.awaitWaiting(1);
        served.server().close();
        assertThat(editor.next()).isEqualTo(json(request(V1)));
        fromAgent(request(V1));
        assertThat(agent.unread()).isEmpty();
    }

    @Test
    void sessionGrantsFollowAResumeAndNotAReusedId() throws Exception {
        for (boolean resumable : List.of(false, true)) {
            launch(resumable, "session/new");
            ask(V1);
            grant(Choice.SESSION);
            assertChosen("yes");
        }
        launch(true, "session/load");
        ask(V1);
        assertChosen("yes");
        launch(false, "session/new");
        ask(V1);
        assertThat(served.awaitWaiting(1)).hasSize(1);
    }

    @Test
    void eachMessageOfABatchIsTakenAlone() throws Exception {
        String update = "{'method':'session/update','params':{'sessionId':'1','update':{}}}";
        Wire.feed(
                "[" + update + "," + request(RM) + "," + request(V1).replace("'id':0", "'id':1") + "]",
                proxy::fromChild);
        assertChosen("no");
        served.answer(Answer.of(Choice.ONCE));
        assertChosen("yes");
        assertThat(editor.unread()).containsExactly(json(update));
    }

    @Test
    void aBatchThatAsksNothingPassesAsItCame() throws Exception {
        fromAgent("[ {'method':'session/update'}, {'id':7,'result':null} ]");
    }

    @Test
    void aRefusalCatchesOneOfTheCallsThatNamzuAsksAboutTogether() throws Exception {
        String together = "{'id':0,'method':'session/request_permission','params':{'sessionId':'1','toolCalls':["
                + "{'id':'a','name':'bash','input':{'command':'ls'}},{'id':'b','name':'bash','input':{'command':'%s'}}]}}";
        Wire.feed(together.formatted("rm y"), proxy::fromChild);
        assertCancelled();
        fromAgent(together.formatted("pwd"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"session/load", "session/resume", "session/new", "session/fork"})
    void aProjectsRefusalsHoldWhileItsSessionIsBeingOpened(String opener) throws Exception {
        refusePush();
        start(true);
        fromEditor("{'id':1,'method':'" + opener + "','params':{'sessionId':'2','cwd':'" + user + "'}}");
        askIn("2", PUSH);
        assertChosen("no");
        assertThat(editor.unread()).isEmpty();
    }

    @Test
    void aSessionThatFailedToLoadGetsNoGrant() throws Exception {
        launch(true, "session/new");
        ask(V1);
        grant(Choice.SESSION);
        assertChosen("yes");
        start(true);
        fromEditor("{'id':1,'method':'session/load','params':{'sessionId':'1','cwd':'" + user + "'}}");
        fromAgent("{'id':1,'error':{'code':-32002}}");
        fromAgent(request(V1));
    }

    @Test
    void anUnknownSessionIsBoundByTheRefusalsOfEveryOpenProjectAndByNoGrant(@TempDir Path other) throws Exception {
        Files.createDirectory(other.resolve(".git"));
        refusePush();
        ask(V1);
        grant(Choice.ALWAYS);
        assertChosen("yes");
        fromEditor("{'id':3,'method':'session/new','params':{'cwd':'" + other + "'}}");
        fromAgent("{'id':3,'result':{'sessionId':'2'}}");
        for (String session : List.of("stray", "", "x".repeat(600))) {
            for (String refused : List.of(RM, PUSH)) {
                askIn(session, refused);
                assertChosen("no");
            }
            askIn(session, V1);
            assertThat(editor.next()).contains("request_permission", "ls");
        }
        served.close();
        askIn("stray", PUSH);
        assertChosen("no");
    }

    @Test
    void refusalsHoldInASessionWithoutAFolderOrWithAnOverlongId() throws Exception {
        String id = "x".repeat(600);
        fromEditor("{'id':3,'method':'session/new','params':{'cwd':'.'}}");
        fromAgent("{'id':3,'result':{'sessionId':'" + id + "'}}");
        askIn(id, RM);
        assertChosen("no");
    }

    @Test
    void aSubagentWorksInItsParentsConversationAndInItsOwnFolder() throws Exception {
        ask(V1);
        Pending parents = grant(Choice.TURN);
        assertChosen("yes");
        announce("1", "'sessionId':'child','cwd':'" + user + "/sub'");
        announce("child", "'sessionId':'grandchild','title':'Explorer'");
        askIn("grandchild", RM);
        assertChosen("no");
        askIn("grandchild", PUSH);
        Pending card = served.answer(Answer.of(Choice.ONCE));
        assertChosen("yes");
        assertThat(card.conversation()).isSameAs(parents.conversation());
        assertThat(card.turn()).isSameAs(parents.turn());
        assertThat(card.request().subagent()).isEqualTo("Explorer");
        assertThat(card.request().cwd()).isEqualTo(user.resolve("sub"));
    }

    @Test
    void aSubagentThatIsAnnouncedAgainAfterAReloadJoinsTheNewTurn() throws Exception {
        launch(true, "session/new");
        announce("1", "'sessionId':'child'");
        fromEditor("{'id':3,'method':'session/load','params':{'sessionId':'1','cwd':'" + user + "'}}");
        announce("1", "'sessionId':'child'");
        fromAgent("{'id':3,'result':null}");
        prompt();
        ask(V1);
        grant(Choice.TURN);
        assertChosen("yes");
        askIn("child", V1);
        assertChosen("yes");
    }

    @Test
    void aSessionOfTheEditorsCannotBeAdoptedForItsGrants() throws Exception {
        ask(V1);
        grant(Choice.SESSION);
        assertChosen("yes");
        fromEditor("{'id':3,'method':'session/new','params':{'cwd':'" + user + "'}}");
        fromAgent("{'id':3,'result':{'sessionId':'2'}}");
        announce("1", "'sessionId':'2'");
        askIn("2", V1);
        assertThat(served.awaitWaiting(1).getFirst().request().subagent()).isNull();
    }

    @Test
    void cancellingASubagentLeavesItsParentsCardAndCancellingTheParentTakesBoth() throws Exception {
        announce("1", "'sessionId':'child'");
        Wire.feed(request(V1).replace("'id':0", "'id':1"), proxy::fromChild);
        askIn("child", PUSH);
        served.awaitWaiting(2);
        fromEditor("{'method':'session/cancel','params':{'sessionId':'child'}}");
        assertCancelled();
        assertThat(served.awaitWaiting(1).getFirst().call().command()).isEqualTo("ls");
        askIn("child", PUSH);
        served.awaitWaiting(2);
        fromEditor("{'method':'session/cancel','params':{'sessionId':'1'}}");
        assertCancelled();
        assertCancelled();
        served.awaitWaiting(0);
    }

    @Test
    void aRequestThatCannotBeCheckedGetsAnErrorAndNeverReachesTheEditor() throws Exception {
        String deep = RM + ",'x':" + "[".repeat(900) + "]".repeat(900);
        String large = RM + ",'x':'" + "x".repeat(SocketServer.MAX_BODY + 200_000) + "'";
        for (String line : List.of(
                request(RM + "," + V1),
                request(deep),
                "[" + request(deep) + "]",
                request(large),
                "{'params':{" + large + "},'id':0,'method':'session/request_permission'}")) {
            Wire.feed(line, proxy::fromChild);
            assertThat(agent.next()).contains("\"id\":0", "\"error\"", "did not pass this on");
        }
        ask(V1);
        served.awaitWaiting(1);
        ask(RM);
        assertThat(agent.next()).contains("already waiting");
        assertThat(editor.unread()).isEmpty();
    }

    @Test
    void otherLinesThatCannotBeReadPassAsTheyCame() throws Exception {
        String large = "'" + "x".repeat(SocketServer.MAX_BODY + 200_000) + "'";
        for (String line : List.of(
                "[INFO] starting",
                "{'method':'session/update','params':" + large + "}",
                "{'result':" + large + ",'id':9}")) {
            Wire.feed(line, proxy::fromChild);
            assertThat(editor.next().equals(json(line))).isTrue();
        }
    }

    @Test
    void aRequestWithANullIdOrAByteOrderMarkIsCheckedToo() throws Exception {
        Wire.feed(request(RM).replace("'id':0", "'id':null"), proxy::fromChild);
        assertChosen("no");
        Wire.feed("\uFEFF" + request(RM), proxy::fromChild);
        assertChosen("no");
    }

    private void refusePush() throws Exception {
        ask(PUSH);
        grant(Choice.DENY_ALWAYS);
        assertChosen("no");
    }

    private void announce(String parent, String fields) throws Exception {
        fromAgent("{'method':'session/update','params':{'sessionId':'" + parent
                + "','update':{'sessionUpdate':'subagent_update'," + fields + "}}}");
    }

    private void askIn(String session, String call) throws IOException {
        Wire.feed(request(call).replace("'sessionId':'1'", "'sessionId':'" + session + "'"), proxy::fromChild);
    }

    private void assertCancelled() throws InterruptedException {
        assertThat(agent.nextJson().at("/result/outcome/outcome").stringValue()).isEqualTo("cancelled");
    }

    private void start(boolean resumable) throws Exception {
        proxy = new AcpProxy(
                "sloth",
                new Outlet(editor),
                new Outlet(agent),
                new ConsoleLink(served.console().home(), _ -> {}));
        fromEditor("{'id':0,'method':'initialize'}");
        fromAgent("{'id':0,'result':{'agentCapabilities':{'loadSession':" + resumable + "}}}");
    }

    private void launch(boolean resumable, String opener) throws Exception {
        start(resumable);
        boolean fresh = opener.equals("session/new");
        fromEditor("{'id':1,'method':'" + opener + "','params':{" + (fresh ? "" : "'sessionId':'1',") + "'cwd':'" + user
                + "'}}");
        fromAgent("{'id':1,'result':" + (fresh ? "{'sessionId':'1'}}" : "null}"));
        prompt();
    }

    private void prompt() throws Exception {
        fromEditor("{'id':2,'method':'session/prompt','params':{'sessionId':'1','prompt':[{'text':'Tidy up'}]}}");
    }

    private Pending grant(Choice choice) {
        return served.answer(Answer.of(
                choice, Proposals.exact(served.awaitWaiting(1).getFirst().subject())));
    }

    private void assertChosen(String option) throws InterruptedException {
        assertThat(agent.nextJson().at("/result/outcome"))
                .isEqualTo(Json.object().put("outcome", "selected").put("optionId", option));
    }

    private static String request(String call) {
        return "{'id':0, 'method':'session/request_permission','params':{'sessionId':'1','options':" + OPTIONS + ","
                + call + "}}";
    }

    private void ask(String call) throws IOException {
        Wire.feed(request(call), proxy::fromChild);
    }

    private void fromEditor(String line) throws Exception {
        Wire.feed(line, proxy::fromClient);
        assertThat(agent.next()).isEqualTo(json(line));
    }

    private void fromAgent(String line) throws Exception {
        Wire.feed(line, proxy::fromChild);
        assertThat(editor.next()).isEqualTo(json(line));
    }
}
