package countersign.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.demo.DemoFolder;
import countersign.project.Home;
import countersign.rig.ConsoleProcess;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.text.Json;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.node.ObjectNode;

/** What the MCP proxy adds to a call. The server is {@code cat}, which sends back what reaches it and costs next to nothing. */
public final class ProxyBench {
    private static final String CONFIG = """
            {"approvals":{"allow":[{"type":"mcpTool","server":"echo","matcher":"exact","pattern":"say"}]}}""";

    private ProxyBench() {}

    static void main() throws Exception {
        try (var folder = new DemoFolder();
                var display = new VirtualDisplay()) {
            Home home = folder.home();
            Files.writeString(home.config(), CONFIG);
            try (var _ = new ConsoleProcess(home, display)) {
                Process bare = new ProcessBuilder("cat").start();
                Process proxy = Programs.countersign(home, "mcp", "--name", "echo", "--", "cat")
                        .directory(home.user().toFile())
                        .start();
                try {
                    Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
                    cases.put("no proxy", roundTrip(bare, "tools/call"));
                    cases.put("passed through", roundTrip(proxy, "prompts/get"));
                    cases.put("covered call", roundTrip(proxy, "tools/call"));
                    Times.compare("A round trip to the server", 5_000, cases);
                } finally {
                    bare.destroy();
                    proxy.destroy();
                    proxy.waitFor();
                }
            }
        }
    }

    private static Callable<Boolean> roundTrip(Process server, String method) {
        var serial = new AtomicInteger();
        return () -> {
            int id = serial.incrementAndGet();
            ObjectNode request =
                    Json.object().put("jsonrpc", "2.0").put("id", id).put("method", method);
            request.putObject("params")
                    .put("name", "say")
                    .putObject("arguments")
                    .put("text", "case " + id);
            String line = Json.compact(request);
            server.outputWriter(UTF_8).append(line).append('\n').flush();
            return line.equals(server.inputReader(UTF_8).readLine());
        };
    }
}
