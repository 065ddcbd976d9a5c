package countersign.server;

import countersign.project.Problems;
import countersign.project.StandingProblems;
import countersign.text.Words;
import countersign.threads.Repeater;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Puts the lock and the socket back when the home is removed or replaced under a running console. */
public final class HomeWatch implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final HomeLock lock;
    private final SocketServer server;
    private final Problems problems;
    private final StandingProblems outage;
    private final Consumer<HomeLock.Taken> displaced;
    private final Repeater repeater;

    /** {@code displaced} hears that another console took the home first, and must end this one. */
    public HomeWatch(HomeLock lock, SocketServer server, Problems problems, Consumer<HomeLock.Taken> displaced) {
        this.lock = lock;
        this.server = server;
        this.problems = problems;
        this.outage = new StandingProblems(problems);
        this.displaced = displaced;
        this.repeater = new Repeater("home", PAUSE, PAUSE, this::look);
    }

    @Override
    public void close() {
        repeater.close();
    }

    private void look() {
        try {
            if (lock.renew()) {
                problems.report("Countersign's home folder, or its lock, was removed while the console ran."
                        + " Your settings and the agents' hook were kept there: check Settings and Agents.");
            }
            server.renew();
            outage.set(List.of());
        } catch (HomeLock.Taken taken) {
            displaced.accept(taken);
        } catch (IOException e) {
            outage.set(List.of("Agents cannot reach the console, because its home folder cannot be used: "
                    + Words.cause(e) + ". The console keeps trying."));
        }
    }
}
