package countersign.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.project.Home;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs other programs for tests and benchmarks. */
public final class Programs {
    /** Long enough for a loaded machine. Only a failure waits it out. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));

    /** This checkout's, unless the variable names an installed one. */
    private static final Path COMMAND = Path.of(System.getenv().getOrDefault("COUNTERSIGN_COMMAND", "bin/countersign"));

    public record Result(int status, String out) {}

    private Programs() {}

    /** The {@code countersign} command, for the given home and none of the real user's folders or session bus. */
    public static ProcessBuilder countersign(Home home, String... args) {
        var builder = new ProcessBuilder(COMMAND.toAbsolutePath().toString());
        builder.command().addAll(List.of(args));
        builder.environment()
                .keySet()
                .removeAll(Set.of(
                        "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "OPENCODE_CONFIG_DIR", "COPILOT_HOME"));
        builder.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
        builder.environment().put("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        builder.environment().putAll(home.environment());
        return builder.redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** The command line of a class of this build, in a process of its own. */
    public static List<String> java(Class<?> main, String... args) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(args));
        return command;
    }

    public static boolean installed(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    public static Home homeIn(Path user) {
        return Home.of(Map.of(
                "HOME",
                user.toString(),
                "COUNTERSIGN_HOME",
                user.resolve("console").toString()));
    }

    /** Where it is about noon now, so that no test meets midnight. */
    public static ZoneOffset midday() {
        return ZoneOffset.ofHours(12 - OffsetTime.now(ZoneOffset.UTC).getHour());
    }

    public static Process start(ProcessBuilder builder, String input) throws IOException {
        Process process = builder.start();
        try (var in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return process;
    }

    public static Result finish(Process process) throws IOException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.onExit().join().exitValue(), out);
    }

    /** Returns what the program printed, which must succeed. */
    public static String run(ProcessBuilder builder) throws IOException {
        Result result =
                finish(builder.redirectError(ProcessBuilder.Redirect.INHERIT).start());
        if (result.status() != 0) {
            throw new IOException(builder.command() + " exited with " + result.status() + ": " + result.out());
        }
        return result.out();
    }

    public static long residentMebibytes(long pid) throws IOException {
        return Long.parseLong(run(new ProcessBuilder("ps", "-o", "rss=", "-p", "" + pid))
                        .strip())
                / 1024;
    }
}
