package countersign.server.routes;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.project.Home;
import countersign.rig.NodeScript;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the handler exactly as the manual prints it. */
class NamzuHandlerIT {
    private static final String HOST = """
            import readline from 'node:readline';
            const turn = new AbortController();
            for await (const line of readline.createInterface({ input: process.stdin })) {
              const { runId } = JSON.parse(line);
              const review = { type: 'tool_review', runId, toolCalls: [{ id: 'a', name: 'deploy', input: {} }] };
              if (!runId) turn.abort();
              else reviewTools(review, { sessionId: 'chat', signal: turn.signal }).then((reply) => console.log(reply.action));
            }
            """;

    @TempDir
    Path user;

    private ServedConsole served;
    private NodeScript host;

    @AfterEach
    void stop() throws IOException {
        host.close();
        served.close();
    }

    @ParameterizedTest
    @CsvSource({"COUNTERSIGN_HOME, elsewhere", "XDG_DATA_HOME, data", "COUNTERSIGN_HOME, ''", "XDG_DATA_HOME, ''"})
    void itFindsTheSocketAsTheConsoleDoes(String variable, String folder) throws IOException {
        start(Map.of(variable, folder.isEmpty() ? "" : user.resolve(folder).toString()));
        review("1");
        served.answer(Answer.of(Choice.ONCE));
        assertThat(host.next()).isEqualTo("approve_tools");
    }

    @Test
    void aSessionGrantOutlastsTheRun() throws IOException {
        start(Map.of());
        review("1");
        served.answer(Answer.of(
                Choice.SESSION,
                Proposals.exact(served.awaitWaiting(1).getFirst().subject())));
        assertThat(host.next()).isEqualTo("approve_tools");
        review("2");
        assertThat(host.next()).isEqualTo("approve_tools");
    }

    @Test
    void abortingTheTurnWithdrawsTheCard() throws IOException {
        start(Map.of());
        review("1");
        served.awaitWaiting(1);
        host.send(Json.object());
        assertThat(host.next()).isEqualTo("reject_tools");
        served.awaitWaiting(0);
    }

    private void start(Map<String, String> variables) throws IOException {
        var environment = new HashMap<>(variables);
        environment.put("HOME", user.toString());
        served = ServedConsole.on(Home.of(environment));
        String manual = Files.readString(Path.of("docs/api.md"));
        int from = manual.indexOf("```js\n") + "```js\n".length();
        String handler = manual.substring(from, manual.indexOf("```", from));
        host = new NodeScript(Files.writeString(user.resolve("host.mjs"), handler + HOST), List.of(), environment);
    }

    private void review(String run) throws IOException {
        host.send(Json.object().put("runId", run));
    }
}
