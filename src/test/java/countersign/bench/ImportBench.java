package countersign.bench;

import com.sun.management.OperatingSystemMXBean;
import countersign.advice.Proposals;
import countersign.agent.claude.ClaudeCode;
import countersign.agent.past.PastImport;
import countersign.agent.past.TranscriptFiles;
import countersign.agent.past.Transcripts;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.rig.ClaudeLines;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import countersign.threads.HeapKeeper;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.node.ObjectNode;

/** Imports a gigabyte ({@code -Dmegabytes}) of Claude Code's transcripts into a console that answers calls meanwhile. */
public final class ImportBench {
    private static final long BYTES = Long.getLong("megabytes", 1000) * 1_000_000;
    private static final List<String> COMMANDS = List.of(
            "git status --short && git diff --stat",
            "go test ./internal/cart#/... 2>&1 | tail -20",
            "rg -n 'total#' src | head -40",
            "sed -n '#,+60p' src/cart.go",
            "ls -la src/part#",
            "npm run lint",
            "gh pr view # --json title,body",
            "git add -A && git commit -m \"$(cat <<'EOF'\nRound the total of cart #\n\nIt was off by a cent.\nEOF\n)\"",
            "python3 -c 'import json; print(json.load(open(\"out#.json\")))'",
            "cd src && find . -name '*#.go' | xargs wc -l");
    private static final String CODE =
            "\tif total, err := cart.Sum(ctx, \"net\"); err != nil {\n\t\treturn fmt.Errorf(\"sum → %w\", err)\n\t}\n"
                    .repeat(2000);
    private static final Random RANDOM = new Random(1);

    private ImportBench() {}

    public static void main(String[] args) throws Exception {
        Path user = Files.createTempDirectory(Path.of(System.getProperty("user.home")), "user")
                .toRealPath();
        var desk = new Desk(
                Programs.homeIn(user),
                Files.createDirectories(user.resolve("shop/.git")).getParent());

        // In a process of its own, whose memory does not count.
        Programs.run(new ProcessBuilder(Programs.java(Writing.class, user.toString(), "" + BYTES)));
        desk.home().create();
        Files.writeString(desk.home().config(), RecordingConsole.config(""));
        try (var _ = HeapKeeper.start();
                var served = ServedConsole.on(desk.home());
                SocketClient client = served.connect()) {
            Instant warm = Instant.now().plusSeconds(5);
            answer("Before", desk, served, client, () -> Instant.now().isAfter(warm));
            long resident = mebibytes("VmRSS");
            Transcripts transcripts = new ClaudeCode().transcripts(desk.home()).orElseThrow();
            long bytes = TranscriptFiles.of(transcripts).bytes();
            var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            long cpu = system.getProcessCpuTime();
            long start = System.nanoTime();
            var task = new FutureTask<>(() -> new PastImport(
                            "claude",
                            transcripts,
                            served.console().database(),
                            served.console().rules().policy())
                    .run(_ -> {}));
            Thread.ofPlatform().name("import").start(task);
            answer("Meanwhile", desk, served, client, task::isDone);
            double seconds = (System.nanoTime() - start) / 1e9;
            double cpuSeconds = (system.getProcessCpuTime() - cpu) / 1e9;
            System.out.printf(
                    "%,d MB, %,d calls, %,d files in %.1f s: %.0f MB/s (the whole process used the processor for %.1f s; load %.1f)%n",
                    bytes / 1_000_000,
                    task.get().calls(),
                    task.get().files(),
                    seconds,
                    bytes / 1e6 / seconds,
                    cpuSeconds,
                    system.getSystemLoadAverage());
            System.out.printf(
                    "Resident: %d MiB before, at most %d MiB more. History: %,d MB%n",
                    resident,
                    mebibytes("VmHWM") - resident,
                    Files.size(desk.home().database()) / 1_000_000);
        }
    }

    /** Twenty covered calls a second, and one that is answered with Session. */
    private static void answer(String when, Desk desk, ServedConsole served, SocketClient client, BooleanSupplier over)
            throws Exception {
        var covered = new Times();
        var answered = new Times();
        for (int i = 0; !over.getAsBoolean(); i++) {
            long start = System.nanoTime();
            SocketClient.Response reply;
            if (i % 20 == 1) {
                client.send("POST", "/v1/calls", desk.call("live", "./task " + when + i));
                Pending pending = served.awaitWaiting(1).getFirst();
                start = System.nanoTime();
                served.console().gate().answer(pending, Answer.of(Choice.SESSION, Proposals.exact(pending.subject())));
                reply = client.receive();
            } else {
                reply = client.post("/v1/calls", desk.call("live", "ls " + i));
            }
            (i % 20 == 1 ? answered : covered).since(start);
            if (!Desk.allows(reply)) {
                throw new IllegalStateException(reply.body());
            }
            Thread.sleep(50);
        }
        System.out.printf(
                "%-10s a covered call: median %.1f ms, p99 %.1f ms; an answer: median %.0f ms, at most %.0f ms%n",
                when, covered.median(), covered.percentile(99), answered.median(), answered.percentile(100));
    }

    private static long mebibytes(String field) throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }

    /** Conversations of up to 600 calls: 60% commands, 22% reads, 15% edits and 3% new files, with thoughts between. */
    static final class Writing {
        private Writing() {}

        static void main(String[] args) throws IOException {
            Path user = Path.of(args[0]);
            Instant start = Instant.now().minus(Duration.ofDays(200));
            for (long written = 0; written < Long.parseLong(args[1]); start = start.plus(Duration.ofHours(4))) {
                var lines = new ClaudeLines(UUID.randomUUID().toString(), user.resolve("shop"), start);
                Path file = lines.file(Programs.homeIn(user));
                try (Writer out = Files.newBufferedWriter(file)) {
                    for (int i = RANDOM.nextInt(600); i >= 0; i--) {
                        out.write(i % 15 == 0 ? lines.prompt("Fix the total of cart " + i) : "");
                        out.write(
                                i % 2 == 0
                                        ? lines.assistant(Json.object()
                                                .put("type", "thinking")
                                                .put("thinking", text(500))
                                                .put("signature", "Eu8B".repeat(200)))
                                        : "");
                        out.write(call(lines, user + "/shop/src/cart" + i + ".go"));
                    }
                }
                written += Files.size(file);
            }
        }

        /** Claude Code keeps each result twice: as the model saw it, and in fields. */
        private static String call(ClaudeLines lines, String file) {
            String id = "toolu_" + UUID.randomUUID().toString().substring(12);
            int kind = RANDOM.nextInt(100);
            String tool = kind < 60 ? "Bash" : kind < 82 ? "Read" : kind < 97 ? "Edit" : "Write";
            ObjectNode input = switch (tool) {
                case "Bash" ->
                    Json.object()
                            .put("command", COMMANDS.get(kind % COMMANDS.size()).replace("#", "" + RANDOM.nextInt(900)))
                            .put("description", "Look at the cart");
                case "Edit" ->
                    Json.object()
                            .put("file_path", file)
                            .put("old_string", text(300))
                            .put("new_string", text(500));
                case "Write" -> Json.object().put("file_path", file).put("content", text(4000));
                default -> Json.object().put("file_path", file);
            };
            String content = text(tool.equals("Bash") ? 1500 : tool.equals("Read") ? 7000 : 12_000);
            ObjectNode more = Json.object()
                    .set("toolUseResult", Json.object().put("content", content).put("interrupted", false));
            return lines.call(id, tool, input)
                    + lines.result(id, kind < 82 ? content : "The file has been updated.", false, more);
        }

        /** Most are short, and a few long. */
        private static String text(int mean) {
            return CODE.substring(0, Math.min(CODE.length(), (int) (RANDOM.nextExponential() * mean)));
        }
    }
}
