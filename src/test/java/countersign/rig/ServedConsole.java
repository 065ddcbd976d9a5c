package countersign.rig;

import static org.awaitility.Awaitility.await;

import countersign.gate.Answer;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.project.Home;
import countersign.server.SocketClient;
import countersign.server.SocketServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A console and its socket inside the test's process, with no window. */
public record ServedConsole(Console console, SocketServer server) implements AutoCloseable {
    public static ServedConsole on(Home home) throws IOException {
        var console = new Console(home);
        return new ServedConsole(console, SocketServer.start(console));
    }

    public SocketClient connect() throws IOException {
        return new SocketClient(console.home().socket());
    }

    public List<Pending> awaitWaiting(int count) {
        return await().pollInterval(Duration.ofMillis(5))
                .atMost(Programs.PATIENCE)
                .until(console.waiting()::list, calls -> calls.size() == count);
    }

    /** Answers the one call that is, or is about to be, waiting. */
    public Pending answer(Answer answer) {
        Pending pending = awaitWaiting(1).getFirst();
        console.gate().answer(pending, answer);
        return pending;
    }

    public List<String> record() {
        return RecordingConsole.record(console);
    }

    @Override
    public void close() throws IOException {
        server.close();
        console.close();
    }
}
