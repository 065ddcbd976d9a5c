package countersign.server.routes;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.effect.Effects;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import countersign.ui.reading.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamzuRouteTest {
    private static final String LS = "{'id':'a','name':'bash','input':{'command':'ls'},'isDestructive':false}";
    private static final String RM = "{'id':'b','name':'bash','input':{'command':'rm x'},'isDestructive':true}";

    @TempDir
    Path user;

    private ServedConsole served;
    private SocketClient client;

    @BeforeEach
    void serve() throws IOException {
        served = ServedConsole.on(Programs.homeIn(user));
        client = served.connect();
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        served.close();
    }

    @Test
    void eachCallOfABatchHasItsOwnCardAndDecision() throws IOException {
        review("'runId':'r'", LS, RM);
        List<Pending> cards = served.awaitWaiting(2);
        assertThat(Reading.of(Effects.of(cards.get(0).subject(), Map.of())).callouts())
                .isEmpty();
        assertThat(Reading.of(Effects.of(cards.get(1).subject(), Map.of())).callouts())
                .anyMatch(callout -> callout.detail().contains("destructive"));
        served.console().gate().answer(cards.get(1), Answer.of(Choice.DENY));
        served.answer(Answer.of(Choice.ONCE));
        assertReply("{'action':'modify_tools','modifications':"
                + "[{'toolCallId':'a','action':'approve'},{'toolCallId':'b','action':'deny'}]}");
    }

    @Test
    void aTurnGrantStaysHereAndEndsWithTheTurn() throws IOException {
        review("'sessionId':'s','turnId':'1'", LS);
        grant(Choice.TURN);
        assertReply("{'action':'approve_tools'}");
        review("'sessionId':'s','turnId':'1'", LS);
        assertReply("{'action':'approve_tools'}");
        review("'sessionId':'s','turnId':'2'", LS);
        served.answer(new Answer(Choice.DENY, List.of(), "Not now.", null));
        assertReply("{'action':'reject_tools','feedback':'The user refused this call. Their reason: Not now.'}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'escalation':{'sandboxEscape':true}",
                "'requiresApproval':true",
                "'authorization':{'explicitReview':true}"
            })
    void noGrantCoversACallThatIsMarkedForAPerson(String mark) throws IOException {
        review("'runId':'r'", LS);
        grant(Choice.SESSION);
        assertReply("{'action':'approve_tools'}");
        review("'runId':'r'", LS.replace("'isDestructive':false", mark));
        served.answer(Answer.of(Choice.ONCE));
        assertReply("{'action':'approve_tools'" + (mark.contains("Escape") ? ",'confirmedEscalations':['a']}" : "}"));
    }

    @Test
    void anEditedCallIsAModification() throws IOException {
        review("'runId':'r'", LS);
        served.answer(new Answer(Choice.ONCE, List.of(), "", Json.object().put("command", "ls -l")));
        assertReply("{'action':'modify_tools','modifications':"
                + "[{'toolCallId':'a','action':'modify','modifiedInput':{'command':'ls -l'}}]}");
    }

    @Test
    void aCallerThatLeavesWithdrawsTheWholeBatch() throws IOException {
        review("'runId':'r'", LS, RM);
        served.awaitWaiting(2);
        client.close();
        assertThat(served.awaitWaiting(0)).isEmpty();
    }

    @Test
    void theFolderComesFromTheQueryOrIsSaidToBeMissing() throws IOException {
        client.send("POST", "/v1/namzu?cwd=" + user + "/a%20b", body("'runId':'placed'", LS));
        assertThat(served.answer(Answer.of(Choice.ONCE)).request().cwd()).isEqualTo(user.resolve("a b"));
        assertReply("{'action':'approve_tools'}");
        client.send("POST", "/v1/namzu", body("'runId':'r'", LS));
        assertThat(grant(Choice.SESSION).call().cautions())
                .singleElement()
                .asString()
                .contains("No working folder");
        assertReply("{'action':'approve_tools'}");
        client.send("POST", "/v1/namzu", body("'runId':'r'", LS));
        assertReply("{'action':'approve_tools'}");
    }

    @Test
    void badInputIsNamedAndLeavesNoCard() throws IOException {
        var causes = Map.of(
                "[]",
                "JSON object",
                "{\"type\":\"plan_approval\"}",
                "tool_review",
                body("'turnId':'t'", LS),
                "runId",
                body("'runId':'r'"),
                "toolCalls",
                body("'runId':'r'", LS, LS),
                "two calls",
                body("'runId':'r'", LS, "{'id':'b','name':'bash'}"),
                "input",
                body("'runId':'r','cwd':'here'", LS),
                "absolute");
        for (var bad : causes.entrySet()) {
            SocketClient.Response response = client.post("/v1/namzu", bad.getKey());
            assertThat(response.status()).isEqualTo(400);
            assertThat(response.body()).contains(bad.getValue());
        }
        assertThat(served.console().waiting().list()).isEmpty();
    }

    private Pending grant(Choice choice) {
        return served.answer(Answer.of(
                choice, Proposals.exact(served.awaitWaiting(1).getFirst().subject())));
    }

    private void review(String ids, String... calls) throws IOException {
        client.send("POST", "/v1/namzu", body(ids + ",'cwd':'" + user + "'", calls));
    }

    private static String body(String ids, String... calls) {
        return ("{'type':'tool_review','checkpointId':'c'," + ids + ",'toolCalls':[" + String.join(",", calls) + "]}")
                .replace('\'', '"');
    }

    private void assertReply(String expected) throws IOException {
        assertThat(client.receive().json()).isEqualTo(Json.parse(expected.replace('\'', '"')));
    }
}
