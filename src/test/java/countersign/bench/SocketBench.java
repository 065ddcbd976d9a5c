package countersign.bench;

import countersign.cli.demo.DemoFolder;
import countersign.project.Home;
import countersign.rig.ConsoleProcess;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a covered call costs against a real console process, beside the least that the same transport can cost. */
public final class SocketBench {
    private static final String CONFIG = """
            {"approvals":{"allow":[{"type":"shell","matcher":"prefix","pattern":"npm test"}]}}""";

    private SocketBench() {}

    static void main() throws Exception {
        try (var folder = new DemoFolder();
                var display = new VirtualDisplay()) {
            Home home = folder.home();
            Files.writeString(home.config(), CONFIG);
            Programs.run(Programs.countersign(home, "connect", "claude"));
            try (var _ = new ConsoleProcess(home, display)) {
                onOpenConnection(home);
                asProcesses(home);
            }
        }
    }

    private static void onOpenConnection(Home home) throws Exception {
        ObjectNode call =
                Json.object().put("agent", "bench").put("conversation", "one").put("cwd", project(home));
        int[] serial = {0};
        try (var client = new SocketClient(home.socket())) {
            Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
            cases.put("GET /v1/health", () -> client.get("/v1/health").status() == 200);
            cases.put("covered call", () -> {
                // A new command each time, so that no cache can answer for the matcher.
                call.putObject("call")
                        .put("name", "Bash")
                        .putObject("input")
                        .put("command", "npm test -- case" + serial[0]++);
                return client.post("/v1/calls", Json.compact(call)).body().startsWith("{\"decision\":\"allow\"");
            });
            compare("On an open connection", 10_000, cases);
        }
    }

    private static void asProcesses(Home home) throws Exception {
        JsonNode hooks = Json.parse(Files.readString(home.claude().resolve("settings.json")))
                .path("hooks");
        for (String event : List.of("PreToolUse", "PermissionRequest")) {
            ObjectNode payload = Json.object()
                    .put("session_id", "two")
                    .put("cwd", project(home))
                    .put("hook_event_name", event)
                    .put("tool_name", "Bash");
            payload.putObject("tool_input").put("command", "npm test");
            String expected = event.equals("PreToolUse") ? "{}" : "\"allow\"";
            String installed = hooks.path(event).at("/0/hooks/0/command").asString();
            String curl =
                    "curl -sq --unix-socket '" + home.socket() + "' --data-binary @- http://localhost/v1/hooks/claude";
            Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
            cases.put("bare curl", () -> shell(curl, payload).contains(expected));
            cases.put("installed hook", () -> shell(installed, payload).contains(expected));
            compare(event + ", as a process under sh -c", 200, cases);
        }
    }

    /** The cases take turns, so that a busy moment falls on all alike. The first is the floor. */
    static void compare(String title, int rounds, Map<String, Callable<Boolean>> cases) throws Exception {
        Map<String, long[]> nanos = new LinkedHashMap<>();
        cases.keySet().forEach(name -> nanos.put(name, new long[rounds]));
        for (int round = -rounds / 5; round < rounds; round++) {
            for (var next : cases.entrySet()) {
                long start = System.nanoTime();
                if (!next.getValue().call()) {
                    throw new IllegalStateException(next.getKey() + " got the wrong reply");
                }
                nanos.get(next.getKey())[Math.max(round, 0)] = System.nanoTime() - start;
            }
        }
        nanos.values().forEach(Arrays::sort);
        double floor = nanos.values().iterator().next()[rounds / 2];
        System.out.printf("%s (%,d rounds)%n", title, rounds);
        nanos.forEach((name, times) -> System.out.printf(
                "  %-16s median %7.3f ms   p99 %7.3f ms   %.2fx%n",
                name, times[rounds / 2] / 1e6, times[rounds * 99 / 100] / 1e6, times[rounds / 2] / floor));
    }

    private static String shell(String command, JsonNode input) throws IOException {
        return Programs.finish(Programs.start(new ProcessBuilder("/bin/sh", "-c", command), Json.compact(input)))
                .out();
    }

    private static String project(Home home) {
        return home.user().resolve("shop").toString();
    }
}
