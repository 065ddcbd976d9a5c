package countersign.cli.console;

import countersign.gate.Notice;
import countersign.gate.Notices;
import countersign.project.Home;
import countersign.text.Secrets;
import countersign.text.Visible;
import countersign.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the console's problems and failures to {@code logs/} in the home, on a thread of its own. */
final class ConsoleLog extends Handler implements AutoCloseable {
    static final int FILE_BYTES = 512 << 10;
    static final int FILES = 3;

    private static final int MAX_RECORD = 16_000;

    private final Home home;
    private final Notices notices;
    private final Path folder;
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());
    private final Thread.@Nullable UncaughtExceptionHandler earlier = Thread.getDefaultUncaughtExceptionHandler();
    private List<Notice> seen = List.of();
    private @Nullable FileHandler files;

    private ConsoleLog(Home home, Notices notices) {
        this.home = home;
        this.notices = notices;
        this.folder = home.folder().resolve("logs");
    }

    /** From now on, a failure that nothing catches is logged and shown as a notice. {@code watch} takes what to run when the notices change. */
    static ConsoleLog start(Home home, Notices notices, Consumer<Runnable> watch) {
        var log = new ConsoleLog(home, notices);
        Logger root = Logger.getLogger("");
        // A desktop session keeps what its programs write to stderr.
        Stream.of(root.getHandlers()).forEach(handler -> handler.setFormatter(new Masking()));
        root.addHandler(log);
        Thread.setDefaultUncaughtExceptionHandler(log::uncaught);
        watch.accept(log::noteProblems);
        log.noteProblems();
        return log;
    }

    @Override
    public synchronized void publish(LogRecord entry) {
        if (!writer.isShutdown()) {
            writer.execute(() -> write(entry));
        }
    }

    @Override
    public void flush() {
        // Each record is flushed as it is written.
    }

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(this);
        Thread.setDefaultUncaughtExceptionHandler(earlier);
        synchronized (this) {
            writer.shutdown();
        }
        writer.close();
        if (files != null) {
            files.close();
        }
    }

    private void uncaught(Thread thread, Throwable failure) {
        var entry = new LogRecord(Level.SEVERE, "Uncaught in thread " + thread.getName());
        entry.setThrown(failure);
        publish(entry);
        notices.report("Something went wrong inside the console ("
                + failure.getClass().getSimpleName()
                + "). Check that your last action took effect, and restart Countersign if the window misbehaves."
                + " To report it, attach " + folder.resolve("console-0.log") + ".");
    }

    private synchronized void noteProblems() {
        List<Notice> now = notices.list();
        for (Notice notice : now) {
            if (notice instanceof Notice.Problem(String text) && !seen.contains(notice)) {
                publish(new LogRecord(Level.WARNING, text));
            }
        }
        seen = now;
    }

    private void write(LogRecord entry) {
        try {
            if (files == null) {
                files = open();
            }
            files.publish(entry);
        } catch (IOException e) {
            // The same text each time, so it is one notice and is itself logged once.
            notices.report("The log cannot be written in " + folder + ": " + Words.cause(e) + ".");
        }
    }

    private FileHandler open() throws IOException {
        home.at(folder).create();
        var opened = new FileHandler(folder.toString().replace("%", "%%") + "/console-%g.log", FILE_BYTES, FILES, true);
        opened.setEncoding("UTF-8");
        opened.setFormatter(new Masking());
        return opened;
    }

    private static final class Masking extends Formatter {
        @Override
        public String format(LogRecord entry) {
            var text = new StringWriter().append(formatMessage(entry)).append('\n');
            if (entry.getThrown() != null) {
                entry.getThrown().printStackTrace(new PrintWriter(text));
            }
            // Masked as a whole, since a key can span lines. Later lines are indented, so none can pass for a record.
            return Secrets.maskedStart(text.toString(), MAX_RECORD)
                    .lines()
                    .map(line -> Visible.line(line.strip(), MAX_RECORD))
                    .collect(Collectors.joining("\n    ", entry.getInstant() + " " + entry.getLevel() + " ", "\n"));
        }
    }
}
