package countersign.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.agent.claude.ClaudeCode;
import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.Change;
import countersign.proxy.Wire;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Every command as a whole process, at a usual size and at ten and a hundred times it, beside {@code --version}. */
public final class CommandsBench {
    private static final int ROUNDS = 3;
    private static final String COVERING = """
            {"approvals":{"allow":[{"type":"mcpTool","server":"echo","matcher":"exact","pattern":"say"},
            {"type":"tool","matcher":"exact","pattern":"say"}]}}""";

    private final Map<String, Map<String, Callable<Boolean>>> cases = new LinkedHashMap<>();

    private CommandsBench() {}

    static void main() throws Exception {
        var bench = new CommandsBench();
        Desk served = Desk.withGrants(10);
        Files.writeString(served.home().config(), COVERING);
        for (String size : System.getProperty("sizes", "1,10,100").split(",", -1)) {
            int scale = Integer.parseInt(size);
            Desk desk = Desk.withGrants(100 * scale);
            bench.addSettings(desk, 100 * scale);
            bench.addLines(desk, 1000 * scale);
            bench.addHistory(desk, 100 * scale);
            bench.addRecord(Desk.withGrants(10), 1000 * scale);
            bench.addProxies(served, 100 * scale);
        }
        try (var _ = ServedConsole.on(served.home())) {
            for (var command : bench.cases.entrySet()) {
                Map<String, Callable<Boolean>> sizes = new LinkedHashMap<>();
                sizes.put("--version", () -> run(served, "--version").startsWith("countersign"));
                sizes.putAll(command.getValue());
                Times.compare(command.getKey(), ROUNDS, sizes);
            }
        }
    }

    private void addSettings(Desk desk, int rules) throws IOException {
        ObjectNode settings = Json.object();
        ArrayNode allowed = settings.putObject("permissions").putArray("allow");
        IntStream.range(0, rules).forEach(i -> allowed.add("Bash(npm run task" + i + ":*)"));
        Path file = desk.home().folderOf(ClaudeCode.SETTINGS).resolve("settings.json");
        String before = Json.pretty(settings);
        Files.writeString(file, before);
        run(desk, "connect claude");
        String after = Files.readString(file);

        add("connect", rules, "rules in the settings", () -> {
            Files.writeString(file, before);
            return run(desk, "connect claude").startsWith("Connected");
        });
        add("disconnect", rules, "rules in the settings", () -> {
            Files.writeString(file, after);
            return run(desk, "disconnect claude").startsWith("Disconnected");
        });
        add("import", rules, "rules", () -> {
            Files.writeString(file, before);
            return count(run(desk, "import claude --json"), "\"entries\"") == rules;
        });
        add("doctor", rules, "rules, conversations", () -> {
            Files.writeString(file, after);
            return run(desk, "doctor").contains("Last heard from");
        });
    }

    private void addLines(Desk desk, int lines) throws IOException {
        IntFunction<String> call =
                i -> "{\"name\":\"Bash\",\"input\":{\"command\":\"npm test -- case" + i + " | tail -5\"}}";
        Path calls = write(desk, "calls", lines, call);
        Path checks = write(
                desk, "checks", lines, i -> "{\"cwd\":\"" + desk.project() + "\",\"call\":" + call.apply(i) + "}");
        add(
                "keys",
                lines,
                "lines",
                () -> count(run(command(desk, "keys").redirectInput(calls.toFile())), "\"tool\"") == lines);
        add(
                "check",
                lines,
                "lines",
                () -> count(run(command(desk, "check").redirectInput(checks.toFile())), "\"allow\"") == lines);
    }

    private void addHistory(Desk desk, int conversations) {
        List<Change> grants = MixedGrants.of(10).stream()
                .<Change>map(rule -> new Change.Add(rule.side(), rule.grant()))
                .toList();
        try (var console = new Console(desk.home())) {
            for (int i = 1; i < conversations; i++) {
                console.conversations()
                        .get(new ConversationId("claude", "session-" + i), desk.project())
                        .grants()
                        .apply(grants);
            }
        }
        add(
                "conversations",
                conversations,
                "conversations",
                () -> count(run(desk, "conversations"), "claude") == conversations);
        add(
                "grants list",
                conversations,
                "conversations",
                () -> count(run(desk, "grants list"), "git status") == conversations - 1);
        add(
                "grants revoke",
                conversations / 2,
                "grants in one",
                () -> run(desk, "grants revoke --index 1 " + Desk.CONVERSATION.session())
                        .startsWith("Revoked"));
    }

    private void addRecord(Desk desk, int calls) {
        try (var console = new Console(desk.home())) {
            for (int i = 0; i < calls; i++) {
                var _ = console.gate()
                        .submit(new Request(
                                Desk.CONVERSATION,
                                Turn.CURRENT,
                                desk.project(),
                                ToolCall.ofCommand("go test ./part" + i),
                                null,
                                null,
                                Programs.PATIENCE,
                                Request.Stage.SCREEN,
                                Set.of()));
            }
        }
        add(
                "suggest",
                calls,
                "calls",
                () -> run(command(desk, "suggest --json")
                                .directory(desk.project().toFile()))
                        .contains("build"));
        add("activity", calls, "calls", () -> run(desk, "activity").contains("go test"));
    }

    /** The program is {@code cat}, so what is sent to it comes back as if it were its own. */
    private void addProxies(Desk desk, int calls) {
        String call = "{'id':%d,'method':'tools/call','params':{'name':'say'}}";
        add(
                "mcp",
                calls,
                "covered calls",
                () -> converse(command(desk, "mcp --name echo -- cat"), List.of(), call, calls, "tools/call"));

        List<String> opening = List.of(
                "{'id':'s','method':'session/new','params':{'cwd':'" + desk.project() + "'}}",
                "{'id':'s','result':{'sessionId':'1'}}");
        String request = "{'id':%d,'method':'session/request_permission','params':{'sessionId':'1',"
                + "'toolCall':{'toolCallId':'c','name':'say','rawInput':{}},"
                + "'options':[{'optionId':'yes','kind':'allow_once'},{'optionId':'no','kind':'reject_once'}]}}";
        add(
                "acp",
                calls,
                "covered calls",
                () -> converse(command(desk, "acp -- cat"), opening, request, calls, "\"optionId\":\"yes\"}}"));
    }

    private static boolean converse(
            ProcessBuilder proxy, List<String> opening, String request, int times, String expected) throws IOException {
        Process process = proxy.start();
        boolean right = true;
        try (var in = process.outputWriter(UTF_8)) {
            for (int i = -opening.size(); i < times; i++) {
                in.append(Wire.json(i < 0 ? opening.get(i + opening.size()) : request.formatted(i)))
                        .append('\n')
                        .flush();
                right &= process.inputReader(UTF_8).readLine().contains(i < 0 ? "" : expected);
            }
        }
        return process.onExit().join().exitValue() == 0 && right;
    }

    private void add(String command, int size, String unit, Callable<Boolean> run) {
        cases.computeIfAbsent(command, _ -> new LinkedHashMap<>()).put("%,d %s".formatted(size, unit), run);
    }

    private static Path write(Desk desk, String name, int count, IntFunction<String> line) throws IOException {
        return Files.write(
                desk.home().user().resolve(name),
                IntStream.range(0, count).mapToObj(line).toList());
    }

    private static long count(String output, String mark) {
        return output.lines().filter(line -> line.contains(mark)).count();
    }

    private static ProcessBuilder command(Desk desk, String words) {
        return Programs.countersign(desk.home(), words.split(" "))
                .directory(desk.project().toFile());
    }

    private static String run(Desk desk, String words) throws IOException {
        return run(command(desk, words));
    }

    private static String run(ProcessBuilder command) throws IOException {
        return Programs.finish(command.start()).out();
    }
}
