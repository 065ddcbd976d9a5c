package countersign.rig;

import static org.awaitility.Awaitility.await;

import countersign.project.Home;
import java.io.IOException;

/** A real {@code bin/countersign} with its window. */
public final class ConsoleProcess implements AutoCloseable {
    private final VirtualDisplay display;
    private final Process process;

    /** Returns once the window is open, by when the socket is too. */
    public ConsoleProcess(Home home, VirtualDisplay display) throws IOException {
        this(Programs.countersign(home), display);
    }

    public ConsoleProcess(ProcessBuilder builder, VirtualDisplay display) throws IOException {
        this.display = display;
        builder.redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("DISPLAY", display.name());
        process = builder.start();
        try {
            await("the window")
                    .atMost(Programs.PATIENCE)
                    .failFast("the console exited", () -> !process.isAlive())
                    .until(() -> !display.title().isEmpty());
        } catch (RuntimeException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    public long pid() {
        return process.pid();
    }

    /** As {@code kill -9}. */
    public void kill() {
        process.destroyForcibly().onExit().join();
        await("the window to go")
                .atMost(Programs.PATIENCE)
                .until(() -> display.title().isEmpty());
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
