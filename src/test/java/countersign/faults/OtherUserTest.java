package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import countersign.agent.claude.ClaudeCode;
import countersign.agent.install.ConnectPlan;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.rig.WindowlessConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** Another user of the machine, played by {@code nobody}, against a console that was started with a umask of 000. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OtherUserTest {
    private static final String SECRET = "only-for-my-eyes";

    @TempDir
    Path user;

    @ParameterizedTest
    @CsvSource({",false", "rwxrwxrwx,false", "rwxr-xr-x,false", "rwxrwxrwx,true"})
    void canNeitherReadNorWriteNorConnect(String modeBefore, boolean linked) throws IOException {
        assumeTrue(asNobody("true").status() == 0, "only root can run a program as nobody, with setpriv");
        open(user, "rwxr-xr-x");
        Path real = user.resolve("data/console");
        if (modeBefore != null) {
            open(Files.createDirectories(real), modeBefore);
            open(real.getParent(), "rwxr-xr-x");
        }
        Path folder = linked ? Files.createSymbolicLink(user.resolve("link"), real) : real;
        Home home = Home.of(Map.of("HOME", user.toString(), "COUNTERSIGN_HOME", folder.toString()));
        Path plain = open(Files.writeString(user.resolve("plain"), "anyone"), "rw-r--r--");
        assertThat(asNobody("cat \"$1\"", plain).out()).isEqualTo("anyone");

        try (var console = new WindowlessConsole(home, "umask 000", "256m");
                SocketClient client = console.connect()) {
            for (Choice choice : List.of(Choice.SESSION, Choice.ALWAYS, Choice.DENY_ALWAYS)) {
                client.send("POST", "/v1/calls", new Bodies(home).call(SECRET + choice, "{}"));
                console.awaitWaiting(1);
                console.answer(choice);
                client.receive();
            }
            console.export(user.resolve("calls.jsonl"));
            Files.createDirectories(home.folderOf(ClaudeCode.SETTINGS));
            open(
                    Files.writeString(
                            home.folderOf(ClaudeCode.SETTINGS).resolve("settings.json"),
                            "{\"env\":{\"A\":\"" + SECRET + "\"}}"),
                    "rw-------");
            ConnectPlan.of(new ClaudeCode(), home, List.of("countersign")).apply();

            List<Path> files;
            try (Stream<Path> all = Files.walk(user)) {
                files = all.filter(file ->
                                Files.isRegularFile(file) && !file.equals(plain) && !file.endsWith(".gitignore"))
                        .toList();
            }
            assertThat(files.stream().map(file -> file.getFileName().toString()))
                    .contains(
                            "history.db",
                            "history.db-wal",
                            "history.db-shm",
                            "allowlist.json",
                            "denylist.json",
                            "calls.jsonl",
                            "settings.json.countersign-backup");
            assertThat(asNobody("for f; do cat \"$f\" >/dev/null && echo \"$f\"; done", files.toArray(Path[]::new))
                            .out())
                    .isEmpty();
            assertThat(asNobody("ls \"$1\" || touch \"$1/config.json\" || mv \"$1\" \"$1.old\"", real)
                            .status())
                    .isNotZero();
            // Status 7 is curl's for a failure to connect.
            assertThat(asNobody("curl -q --noproxy '*' --unix-socket \"$1\" http://localhost/v1/health", home.socket())
                            .status())
                    .isEqualTo(7);
        }
    }

    @ParameterizedTest
    @CsvSource({"dash,PreToolUse", "bash,PreToolUse", "bash,PermissionRequest"})
    void findsNoPayloadInTheArgumentsEnvironmentOrFilesOfAWaitingHook(String shell, String event) throws IOException {
        assumeTrue(
                Files.isDirectory(Path.of("/proc/self")) && Files.exists(Path.of("/bin", shell)),
                "needs /proc and " + shell);
        Home home = Programs.homeIn(user);
        ConnectPlan.of(new ClaudeCode(), home, List.of("/no/such/countersign")).apply();
        Files.writeString(home.config(), """
                {"approvals":{"escalate":[{"type":"tool","matcher":"exact","pattern":"held"}]}}""");
        ObjectNode payload = Json.object()
                .put("session_id", "one")
                .put("cwd", user.toString())
                .put("hook_event_name", event)
                .put("tool_name", "held");
        // More than a pipe holds, from which size every bash puts a here-document in a file.
        payload.putObject("tool_input").put("text", SECRET + "x".repeat(70_000));
        Path sh = Files.createSymbolicLink(user.resolve("sh"), Path.of("/bin", shell));
        var builder = new ProcessBuilder(
                sh.toString(),
                home.folder().resolve("countersign-hook-claude.sh").toString(),
                event);
        builder.environment().put("HOME", user.toString());
        builder.environment().put("payload", "a variable of the agent's own");

        try (var served = ServedConsole.on(home)) {
            Process hook = Programs.start(builder, Json.compact(payload));
            served.awaitWaiting(1);
            Map<Path, String> traces = new HashMap<>();
            Stream.concat(Stream.of(hook.toHandle()), hook.descendants()).forEach(each -> collect(each, traces));
            served.answer(Answer.of(Choice.ONCE));

            assertThat(Programs.finish(hook).out()).contains("\"allow\"");
            assertThat(traces.values()).anyMatch(text -> text.startsWith("curl"));
            assertThat(traces.keySet()).noneMatch(place -> traces.get(place).contains(SECRET));
        }
    }

    private static void collect(ProcessHandle process, Map<Path, String> traces) {
        Path folder = Path.of("/proc", Long.toString(process.pid()));
        // Only what the hook could have opened: its standard streams, and the descriptors that a shell moves them to.
        Stream.concat(Stream.of("cmdline", "environ"), IntStream.range(0, 16).mapToObj(number -> "fd/" + number))
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .forEach(place -> {
                    try {
                        traces.put(place, new String(Files.readAllBytes(place), UTF_8));
                    } catch (IOException ended) {
                        // The hook's watcher starts a new sleep every second.
                    }
                });
    }

    private static Path open(Path path, String mode) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static Programs.Result asNobody(String script, Path... arguments) throws IOException {
        var builder = new ProcessBuilder(
                "/bin/sh",
                "-c",
                "exec setpriv --reuid=65534 --regid=65534 --clear-groups /bin/sh -c \"$0\" sh \"$@\"",
                script);
        Stream.of(arguments).map(Path::toString).forEach(builder.command()::add);
        return Programs.finish(
                builder.redirectError(ProcessBuilder.Redirect.DISCARD).start());
    }
}
