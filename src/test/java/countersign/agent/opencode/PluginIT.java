package countersign.agent.opencode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.agent.install.ConnectPlan;
import countersign.call.ConversationId;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.project.Home;
import countersign.rig.NodeScript;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The installed plug-in and hook script, between a stand-in for OpenCode 1 and a real console. */
class PluginIT {
    private ServedConsole served;
    private NodeScript host;
    private Path script;

    @BeforeEach
    void start(@TempDir Path user) throws IOException {
        Home home = Programs.homeIn(user);
        ConnectPlan plan = ConnectPlan.of(new OpenCode(), home, List.of("/bin/false"));
        plan.apply();
        script = plan.script().file();
        served = ServedConsole.on(home);
        host = new NodeScript(
                Path.of("src/test/resources/rig/opencode-host.mjs").toAbsolutePath(),
                List.of(
                        plan.settings().file().toString(),
                        Files.createDirectory(user.resolve("shop")).toString()),
                Map.of());
    }

    @AfterEach
    void stop() throws IOException {
        host.close();
        served.close();
    }

    @Test
    void eachCapturedQuestionShowsItsWholeCallAndALastingGrantIsStillAnsweredOnce() throws IOException {
        for (String name : List.of("shell", "shell-workdir", "write", "edit", "patch", "mcp", "read", "web-fetch")) {
            JsonNode before = captured(name + ".tool.execute.before");
            send("tool.execute.before", before.get("input"), before.get("output"));
            assertThat(host.next()).isEqualTo("went on");
            send("event", Json.object().set("event", captured(name + ".permission.asked")));

            Pending card = served.awaitWaiting(1).getFirst();
            assertThat(card.call().input()).isEqualTo(before.at("/output/args"));
            assertThat(card.call().mcp() != null).isEqualTo(name.equals("mcp"));
            served.answer(Answer.of(Choice.SESSION, Proposals.exact(card.subject())));
            assertThat(host.next()).isEqualTo("replied once");
        }
    }

    @Test
    void aYesDoesNotPassToAnotherCallWithTheSameId() throws IOException {
        run("main", "touch one");
        ask("main");
        served.answer(Answer.of(Choice.ONCE));
        assertThat(host.next()).isEqualTo("replied once");

        run("main", "touch two");
        ask("main");
        assertThat(served.answer(Answer.of(Choice.DENY)).request().traits()).contains(Request.Trait.ONCE_ONLY);
        assertThat(host.next()).isEqualTo("replied reject");
    }

    @Test
    void aSubagentAtAnyDepthSpeaksInTheTopConversation() throws IOException {
        run("grandchild", "touch one");
        ask("grandchild");
        Request request = served.awaitWaiting(1).getFirst().request();
        assertThat(request.conversation()).isEqualTo(new ConversationId("opencode", "main"));
        assertThat(request.subagent()).isEqualTo("general");

        event("session.idle", "{'sessionID':'grandchild'}");
        served.awaitWaiting(0);
    }

    @Test
    void aCallThatCannotBeCheckedDoesNotRunButAPromptIsNeverLost() throws IOException {
        assertThat(run("unknown", "ls")).isEqualTo("threw no such session");
        served.close();
        assertThat(run("main", "ls")).startsWith("threw Countersign could not be started");
        for (String broken : List.of("kill -9 $$", "exit 1", "echo '{\"decis'")) {
            Files.writeString(script, broken);
            assertThat(run("main", "ls")).startsWith("threw");
            send("chat.message", json("{'sessionID':'main'}"), json("{'parts':[]}"));
            assertThat(host.next()).isEqualTo("went on");
        }
        Files.delete(script);
        assertThat(run("main", "ls")).isEqualTo("went on");
        served = ServedConsole.on(served.console().home());
    }

    private String run(String session, String command) throws IOException {
        send(
                "tool.execute.before",
                json("{'tool':'bash','callID':'0','sessionID':'" + session + "'}"),
                json("{'args':{'command':'" + command + "'}}"));
        return host.next();
    }

    private void ask(String session) throws IOException {
        event("permission.asked", "{'id':'p','permission':'bash','tool':{'callID':'0'},'sessionID':'" + session + "'}");
    }

    private void event(String type, String properties) throws IOException {
        send("event", json("{'event':{'type':'" + type + "','properties':" + properties + "}}"));
    }

    private void send(String hook, JsonNode... args) throws IOException {
        ObjectNode line = Json.object().put("hook", hook);
        line.putArray("args").addAll(List.of(args));
        host.send(line);
    }

    private static JsonNode captured(String name) throws IOException {
        return Json.parse(Files.readString(Path.of("src/test/resources/payloads/opencode", name + ".json")));
    }

    private static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource({
        "reject, false, deny terminal false",
        "reject, true, deny terminal false",
        "once, false, pass terminal null"
    })
    void anAnswerInItsOwnPromptIsRecorded(String reply, boolean handedBack, String recorded) throws IOException {
        run("main", "touch one");
        ask("main");
        served.awaitWaiting(1);
        if (handedBack) {
            served.answer(Answer.of(Choice.HAND_BACK));
        }
        event("permission.replied", "{'sessionID':'main','requestID':'p','reply':'" + reply + "'}");

        await().atMost(Programs.PATIENCE).until(served::record, List.of(recorded)::equals);
    }

    @Test
    void onlyTheLatestSessionsAreRemembered() throws IOException {
        run("main", "ls");
        run("main", "ls");
        assertThat(lookups("main")).isEqualTo("1");

        run("nested-2000", "ls");
        run("main", "ls");
        assertThat(lookups("main")).isEqualTo("2");
    }

    private String lookups(String session) throws IOException {
        send("lookups", json("'" + session + "'"));
        return host.next();
    }
}
