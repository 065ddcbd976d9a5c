package countersign.bench;

import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;

/** What it costs to start the console and to leave it open. {@code COUNTERSIGN_COMMAND} may name an installed one. */
public final class StartupBench {
    private static final int RUNS = Integer.getInteger("runs", 7);
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration IDLE = Duration.ofSeconds(20);

    private final VirtualDisplay display;

    private StartupBench(VirtualDisplay display) {
        this.display = display;
    }

    public static void main(String[] args) throws Exception {
        try (var display = new VirtualDisplay()) {
            new StartupBench(display).run(Files.createTempDirectory(Path.of(System.getProperty("user.home")), "user"));
        }
    }

    private void run(Path user) throws Exception {
        Home home = Programs.homeIn(user);
        Programs.run(Programs.countersign(home, "connect", "claude"));
        ProcessBuilder console = Programs.countersign(home);
        ProcessBuilder bare = Programs.countersign(home);
        Process first = open(console);
        try {
            bare.command(bareCommand(first.info(), user));
            reportIdle(first);
        } finally {
            close(first);
        }
        close(open(bare));
        ProcessBuilder list = Programs.countersign(home, "grants", "list");
        Programs.run(list);

        double[] consoles = new double[RUNS];
        double[] bares = new double[RUNS];
        double[] lists = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            consoles[i] = timeToWindow(console);
            bares[i] = timeToWindow(bare);
            long start = System.nanoTime();
            Programs.run(list);
            lists[i] = (System.nanoTime() - start) / 1e6;
        }
        System.out.printf(
                "window on screen after %.0f ms, a bare one after %.0f ms: %.2f times; grants list %.0f ms (medians of %d)%n",
                median(consoles), median(bares), median(consoles) / median(bares), median(lists), RUNS);
    }

    /** The console's own runtime, options and libraries, with an archive of the bare window's classes. */
    private static List<String> bareCommand(ProcessHandle.Info console, Path folder) {
        // Only classes in a jar are archived.
        String jar = folder.resolve("bare.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar, "-C", "target/test-classes", "countersign/bench");
        List<String> arguments = List.of(console.arguments().orElseThrow());
        int end = arguments.indexOf("-jar");
        var command = new ArrayList<>(List.of(console.command().orElseThrow()));
        command.addAll(arguments.subList(0, end));
        command.addAll(List.of(
                "-XX:+AutoCreateSharedArchive",
                "-XX:SharedArchiveFile=" + folder.resolve("bare.jsa"),
                "-cp",
                jar + File.pathSeparator + arguments.get(end + 1),
                BareWindow.class.getName()));
        return command;
    }

    private static void reportIdle(Process console) throws Exception {
        Thread.sleep(SETTLING);
        Duration before = console.info().totalCpuDuration().orElseThrow();
        Thread.sleep(IDLE);
        Duration used = console.info().totalCpuDuration().orElseThrow().minus(before);
        String kibibytes = Programs.run(new ProcessBuilder("ps", "-o", "rss=", "-p", "" + console.pid()));
        System.out.printf(
                "idle: %d MiB resident, %.2f%% of a core%n",
                Long.parseLong(kibibytes.strip()) / 1024, 100.0 * used.toNanos() / IDLE.toNanos());
    }

    private double timeToWindow(ProcessBuilder builder) throws Exception {
        long start = System.nanoTime();
        Process process = open(builder);
        double millis = (System.nanoTime() - start) / 1e6;
        close(process);
        return millis;
    }

    private Process open(ProcessBuilder builder) throws Exception {
        builder.environment().put("DISPLAY", display.name());
        Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        while (display.title().isEmpty()) {
            if (!process.isAlive()) {
                throw new IOException(builder.command() + " exited with " + process.exitValue());
            }
            Thread.sleep(15);
        }
        return process;
    }

    private void close(Process process) throws Exception {
        process.destroy();
        process.waitFor();
        while (!display.title().isEmpty()) {
            Thread.sleep(15);
        }
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
