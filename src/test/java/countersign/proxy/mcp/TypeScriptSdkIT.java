package countersign.proxy.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.project.Home;
import countersign.proxy.SdkScripts;
import countersign.rig.NodeScript;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** The proxy as a process between the official TypeScript clients and server. */
class TypeScriptSdkIT {
    private static final String WITH_HANDSHAKE = "2025-11-25";
    private static final String STATELESS = "2026-07-28";
    private static final Answer NO = new Answer(Choice.DENY, List.of(), "Not today.", null);

    @TempDir
    Path user;

    private ServedConsole served;
    private NodeScript client;

    @AfterEach
    void stop() throws IOException {
        client.close();
        served.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {WITH_HANDSHAKE, STATELESS})
    void theClientIsNamedAndUnderstandsEveryWayInWhichACallEnds(String revision) throws Exception {
        connect(revision);
        client.send(call("touch", "refused"));
        Pending card = served.answer(NO);
        assertThat(client.next()).contains("\"isError\":true", "Not today.");
        assertThat(card.conversation().title()).isEqualTo("MCP server files, for sdk-client");

        client.send(call("touch", "allowed"));
        served.answer(Answer.of(Choice.ONCE));
        assertThat(client.next()).contains("made");

        client.send(call("touch", "late").put("timeout", 1000));
        assertThat(client.next()).contains("timed out");
        served.awaitWaiting(0);

        served.server().close();
        client.send(call("touch", "alone"));
        assertThat(client.next()).contains("\"isError\":true", "console is not running");
        assertThat(user.toFile().list()).contains("allowed").doesNotContain("refused", "late", "alone");
    }

    @Test
    void oneAnswerCoversAllRoundTripsOfOneCall() throws Exception {
        connect(STATELESS);
        client.send(call("confirm", "file"));
        served.answer(Answer.of(Choice.ONCE));
        assertThat(client.next()).contains("made");

        Files.delete(user.resolve("file"));
        client.send(call("confirm", "file"));
        served.answer(NO);
        assertThat(client.next()).contains("Not today.");
        assertThat(user.resolve("file")).doesNotExist();
    }

    @Test
    void aRefusedTaskFailsWithTheReason() throws Exception {
        connect(WITH_HANDSHAKE);
        client.send(call("touch", "file").set("task", Json.object().put("ttl", 60_000)));
        served.answer(NO);
        assertThat(client.next()).contains("Not today.");
    }

    private void connect(String revision) throws IOException {
        Home home = Programs.homeIn(user);
        served = ServedConsole.on(home);
        var args = new ArrayList<>(List.of(revision));
        args.addAll(SdkScripts.copiedTo(user).proxiedServer());
        client = new NodeScript(user.resolve("mcp-client.mjs"), args, home.environment());
    }

    private ObjectNode call(String tool, String file) {
        return Json.object().put("tool", tool).put("path", user.resolve(file).toString());
    }
}
