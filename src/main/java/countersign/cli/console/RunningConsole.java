package countersign.cli.console;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.gate.Console;
import countersign.project.Home;
import countersign.server.HomeLock;
import countersign.server.HomeWatch;
import countersign.server.SocketServer;
import countersign.text.BadInput;
import countersign.ui.Desktop;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** A console with its lock, socket and window. They close in reverse order, whether the window is closed or the process is told to stop. */
public final class RunningConsole implements AutoCloseable {
    private final Terminal terminal;

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    public RunningConsole(Terminal terminal) {
        this.terminal = terminal;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "shutdown"));
    }

    /** Calls are taken from now on, even before the window is shown. */
    public synchronized Desktop.Unshown open(Home home) throws IOException {
        HomeLock lock = HomeLock.take(home);
        own(lock);
        Desktop desktop = startDesktop();
        Console console = new Console(home);
        own(console);
        own(ConsoleLog.start(console.home(), console.notices(), console::watch));
        Desktop.Unshown window = desktop.build(console);
        SocketServer server = SocketServer.start(console);
        own(server);
        own(new HomeWatch(lock, server, console.notices(), this::giveWay));
        return window;
    }

    synchronized void own(AutoCloseable part) {
        parts.push(part);
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                terminal.complain(Cli.describe(e));
            }
        }
    }

    /** On a thread of its own, since the shutdown waits for the one that found this out. */
    private void giveWay(HomeLock.Taken taken) {
        terminal.complain("the home was removed and " + taken.getMessage() + ", so this one closes");
        Thread.ofPlatform().name("give-way").start(() -> Runtime.getRuntime().exit(1));
    }

    private static Desktop startDesktop() {
        try {
            return Desktop.start();
        } catch (RuntimeException e) {
            throw explained(e);
        }
    }

    private static RuntimeException explained(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (message.contains("DISPLAY")) {
                return new BadInput(
                        "there is no display to open the window on. Run it in a desktop session (Wayland needs"
                                + " XWayland), or install xvfb and use xvfb-run.",
                        failure);
            }
            if (message.contains("GTK") || message.contains("glassgtk")) {
                return new BadInput(
                        "the window needs GTK 3. Install it: libgtk-3-0 on Debian and Ubuntu, gtk3 on Fedora and Arch.",
                        failure);
            }
        }
        return failure;
    }
}
