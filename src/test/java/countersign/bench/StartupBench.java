package countersign.bench;

import countersign.project.Home;
import countersign.rig.FrameBuffer;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.server.SocketClient;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** What it costs to start the console and to leave it open. {@code COUNTERSIGN_COMMAND} may name an installed one. */
public final class StartupBench {
    private static final int RUNS = Integer.getInteger("runs", 21);
    private static final Duration SETTLING = Duration.ofSeconds(16);
    private static final Duration IDLE = Duration.ofSeconds(Integer.getInteger("idle", 32));
    private static final int CARDS = 144;

    private final VirtualDisplay display;

    private final FrameBuffer screen;

    private StartupBench(VirtualDisplay display) throws IOException {
        this.display = display;
        this.screen = display.screen();
    }

    public static void main(String[] args) throws Exception {
        try (var display = new VirtualDisplay()) {
            new StartupBench(display).run(Workload.of(1).home());
        }
    }

    private void run(Home home) throws Exception {
        Programs.run(Programs.countersign(home, "connect", "claude"));
        ProcessBuilder console = Programs.countersign(home);
        Process first = open(console);
        ProcessHandle.Info java;
        try {
            java = first.info();
            reportIdle("just opened", first);
            display.focus();
            for (String place : List.of("2", "3", "4", "5", "6", "comma", "1")) {
                display.press("ctrl+" + place);
                reportIdle("on Ctrl+" + place, first);
            }
            showCards(home);
            reportIdle("after " + CARDS + " cards", first);
        } finally {
            close(first);
        }
        ProcessBuilder listing = floor(ListWindow.class, java, home);
        ProcessBuilder bare = floor(ButtonWindow.class, java, home);
        ProcessBuilder list = Programs.countersign(home, "grants", "list");
        Programs.run(list);

        var consoles = new Times();
        var listings = new Times();
        var bares = new Times();
        var lists = new Times();
        for (int i = 0; i < RUNS; i++) {
            timeToWindow(console, consoles);
            timeToWindow(listing, listings);
            timeToWindow(bare, bares);
            long start = System.nanoTime();
            Programs.run(list);
            lists.since(start);
        }
        System.out.printf(
                "window painted after %.0f ms: %.2f times a list window (%.0f ms), %.2f times one button (%.0f ms)%n",
                consoles.median(),
                consoles.median() / listings.median(),
                listings.median(),
                consoles.median() / bares.median(),
                bares.median());
        System.out.printf("grants list: %.0f ms (medians of %d)%n", lists.median(), RUNS);
    }

    /** Gives a floor the console's own runtime, options and libraries, and an archive of the same kind. */
    private ProcessBuilder floor(Class<?> window, ProcessHandle.Info console, Home home) throws Exception {
        Path folder = Files.createTempDirectory(home.folder().getParent(), "floor");
        // Only classes in a jar are archived.
        String jar = folder.resolve("bare.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar, "-C", "target/test-classes", "countersign/bench");
        List<String> arguments = List.of(console.arguments().orElseThrow());
        int end = arguments.indexOf("-jar");
        boolean ahead = arguments.stream().anyMatch(option -> option.startsWith("-XX:AOTCache="));
        Path archive = folder.resolve("bare.archive");
        var command = new ArrayList<>(List.of(console.command().orElseThrow()));
        command.add((ahead ? "-XX:AOTCacheOutput=" : "-XX:SharedArchiveFile=") + archive);
        arguments.subList(0, end).stream()
                .filter(option -> !option.matches("-XX:(AOTCache|SharedArchiveFile)=.*"))
                .forEach(command::add);
        command.addAll(
                List.of("-cp", jar + File.pathSeparator + arguments.get(end + 1), window.getName(), folder.toString()));
        ProcessBuilder builder = Programs.countersign(home).command(command);
        builder.environment().put("GDK_GL", "disable");
        close(open(builder));
        if (!Files.exists(archive)) {
            throw new IOException(window + ": its classes were not archived");
        }
        command.set(1, command.get(1).replace("AOTCacheOutput", "AOTCache"));
        return builder;
    }

    /** Each is withdrawn once it has been drawn. */
    private static void showCards(Home home) throws Exception {
        var desk = new Desk(home, home.user().resolve("project0"));
        for (int i = 0; i < CARDS; i++) {
            try (SocketClient client = desk.connect()) {
                client.send(
                        "POST",
                        "/v1/calls",
                        desk.call("cards" + i / 12, "./task" + i + " --all && git push origin topic" + i));
                Thread.sleep(200);
            }
        }
    }

    private static void reportIdle(String when, Process console) throws Exception {
        Thread.sleep(SETTLING);
        Duration before = console.info().totalCpuDuration().orElseThrow();
        Thread.sleep(IDLE);
        Duration used = console.info().totalCpuDuration().orElseThrow().minus(before);
        System.out.printf(
                "idle, %s: %d MiB resident, %.2f%% of a core%n",
                when, Programs.residentMebibytes(console.pid()), 100.0 * used.toNanos() / IDLE.toNanos());
    }

    private void timeToWindow(ProcessBuilder builder, Times times) throws Exception {
        long start = System.nanoTime();
        Process process = open(builder);
        times.since(start);
        close(process);
    }

    private Process open(ProcessBuilder builder) throws Exception {
        builder.environment().put("DISPLAY", display.name());
        Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        while (!isPainted()) {
            if (!process.isAlive()) {
                throw new IOException(builder.command() + " exited with " + process.exitValue());
            }
            Thread.sleep(3);
        }
        return process;
    }

    private void close(Process process) throws Exception {
        process.destroy();
        process.waitFor();
        while (isPainted()) {
            Thread.sleep(15);
        }
    }

    /** All three windows have text at their middle. */
    private boolean isPainted() {
        return screen.hasText(700, 380, 200, 140);
    }
}
