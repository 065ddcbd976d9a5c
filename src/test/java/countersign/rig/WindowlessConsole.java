package countersign.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Notice;
import countersign.gate.Pending;
import countersign.history.calls.CallExport;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.project.Home;
import countersign.server.HomeLock;
import countersign.server.SocketClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A console and its socket in a process of their own, so that they can be given limits. It dies if memory runs out. */
public final class WindowlessConsole implements AutoCloseable {
    private final Home home;
    private final Process process;

    /** {@code setup} is run by the shell that starts it, as in {@code ulimit -n 256}. */
    public WindowlessConsole(Home home, String setup, String heap) throws IOException {
        this.home = home;
        var command = new ArrayList<>(List.of("/bin/sh", "-c", setup + "; exec \"$@\"", "sh"));
        command.addAll(capped(heap, WindowlessConsole.class));
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(home.environment());
        process = builder.start();
        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("ready");
    }

    /** The command line of a class of this build with a heap such as {@code 256m}. */
    public static List<String> capped(String heap, Class<?> main, String... args) {
        List<String> command = Programs.java(main, args);
        command.addAll(1, List.of("-Xmx" + heap, "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED"));
        return command;
    }

    public SocketClient connect() throws IOException {
        return new SocketClient(home.socket());
    }

    public int waiting() throws IOException {
        return Integer.parseInt(order("count"));
    }

    public void awaitWaiting(int count) {
        await().pollInterval(Duration.ofMillis(10)).atMost(Programs.PATIENCE).until(() -> waiting() == count);
    }

    /** Answers the oldest call, at the Exact width. */
    public void answer(Choice choice) throws IOException {
        assertThat(order(choice.name())).isEqualTo("true");
    }

    public void export(Path file) throws IOException {
        assertThat(Long.parseLong(order(file.toString()))).isPositive();
    }

    /** What the window would show as problems. */
    public String problems() throws IOException {
        return order("problems");
    }

    @Override
    public void close() throws IOException {
        try {
            process.getOutputStream().close();
            assertThat(process.onExit()
                            .orTimeout(Programs.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                            .join()
                            .exitValue())
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private String order(String line) throws IOException {
        process.outputWriter(UTF_8).append(line).append('\n').flush();
        return process.inputReader(UTF_8).readLine();
    }

    static void main() throws IOException {
        Home home = Home.of(System.getenv());
        try (var _ = HomeLock.take(home);
                var served = ServedConsole.on(home)) {
            IO.println("ready");
            for (String line = IO.readln(); line != null; line = IO.readln()) {
                IO.println(obey(line, served.console()));
            }
        }
    }

    private static Object obey(String order, Console console) {
        return switch (order) {
            case "count" -> console.waiting().count();
            case "problems" -> {
                console.activity().flush();
                yield console.notices().list().stream()
                        .filter(Notice.Problem.class::isInstance)
                        .map(Object::toString)
                        .collect(joining(" "));
            }
            case String file
            when file.startsWith("/") -> {
                console.activity().flush();
                yield CallExport.write(new CallQueries(console.database()), CallFilter.ALL, Path.of(file));
            }
            default -> {
                Pending oldest = console.waiting().list().getFirst();
                yield console.gate()
                        .answer(oldest, Answer.of(Choice.valueOf(order), Proposals.exact(oldest.subject())));
            }
        };
    }
}
