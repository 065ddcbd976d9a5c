package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.project.Home;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An {@link Operator} in a process of its own. Its first order, whatever it says, opens the console. */
final class OperatorProcess implements AutoCloseable {
    private final Process process;

    /** {@code wrapper} is a command that runs the rest of its line, or nothing. */
    OperatorProcess(Home home, Path project, List<String> wrapper) throws IOException {
        List<String> java = Programs.java(Operator.class, project.toString());
        // A killed process would leave its copy of SQLite's library in the system's temporary folder.
        java.addAll(
                1,
                List.of(
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dslf4j.internal.verbosity=ERROR",
                        "-Dorg.sqlite.tmpdir=" + Files.createDirectories(home.user())));
        var builder = new ProcessBuilder(
                Stream.concat(wrapper.stream(), java.stream()).toList());
        builder.environment().putAll(home.environment());
        process = builder.redirectErrorStream(true).start();
    }

    void send(String... order) throws IOException {
        process.outputWriter(UTF_8)
                .append(String.join("\t", order))
                .append('\n')
                .flush();
    }

    /** Null once the process is gone. */
    String reply() throws IOException {
        return process.inputReader(UTF_8).readLine();
    }

    String ask(String... order) throws IOException {
        send(order);
        return reply();
    }

    /** SIGKILL. What the process had said by then can still be read. */
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    /** Makes every write to a file fail in the kernel, or ends that. */
    void fillDisk(boolean full) throws IOException {
        Programs.run(
                new ProcessBuilder("prlimit", "--pid=" + process.pid(), "--fsize=" + (full ? "0:" : "unlimited:")));
    }

    @Override
    public void close() {
        kill();
        process.destroyForcibly();
    }
}
