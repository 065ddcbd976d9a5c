package countersign.proxy.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.Main;
import countersign.advice.Proposals;
import countersign.call.Hints;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The proxy as a process between the official SDK's client and server. */
class McpSdkTest {
    @TempDir
    Path user;

    @Test
    void onlyAllowedCallsRun() throws Exception {
        Home home = Programs.homeIn(user);
        List<String> command = Programs.java(Main.class, "mcp", "--name", "files", "--");
        command.addAll(Programs.java(TouchServer.class));
        var proxy = ServerParameters.builder(command.getFirst())
                .args(command.subList(1, command.size()))
                .env(home.environment())
                .build();
        var progress = new CompletableFuture<McpSchema.ProgressNotification>();
        try (var served = ServedConsole.on(home);
                var client = McpClient.sync(new StdioClientTransport(proxy, McpJsonDefaults.getMapper()))
                        .initializationTimeout(Programs.PATIENCE)
                        .requestTimeout(Programs.PATIENCE)
                        .progressConsumer(progress::complete)
                        .build()) {
            client.initialize();
            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .containsExactly("touch");

            var refused = touch(client, "refused");
            assertThat(progress)
                    .succeedsWithin(Programs.PATIENCE)
                    .extracting(McpSchema.ProgressNotification::progressToken)
                    .isEqualTo("refused");
            served.answer(Answer.of(Choice.DENY));
            assertThat(refused.join().isError()).isTrue();

            var granted = touch(client, "granted");
            Pending card = served.awaitWaiting(1).getFirst();
            assertThat(card.call().annotations()).isEqualTo(new Hints(false, false, true, false));
            served.answer(Answer.of(Choice.SESSION, Proposals.wholeTool(card.subject())));
            assertThat(granted.join().content().toString()).contains("made");
            assertThat(touch(client, "covered").join().content().toString()).contains("made");

            served.server().close();
            assertThat(touch(client, "alone").join().content().toString()).contains("console is not running");
        }
        assertThat(user.toFile().list()).contains("granted", "covered").doesNotContain("refused", "alone");
    }

    private CompletableFuture<McpSchema.CallToolResult> touch(McpSyncClient client, String name) {
        var request = McpSchema.CallToolRequest.builder("touch")
                .arguments(Map.of("path", user.resolve(name).toString()))
                .progressToken(name)
                .build();
        return CompletableFuture.supplyAsync(() -> client.callTool(request), Thread::startVirtualThread);
    }
}
