package countersign.ui.presence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.project.Home;
import countersign.rig.FrameBuffer;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.server.SocketClient;
import countersign.ui.bus.FakeNotifications;
import countersign.ui.bus.FakePanel;
import countersign.ui.bus.FakeService;
import countersign.ui.bus.PrivateBus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real program on an X server, beside a real tray. */
class DesktopIT {
    private final List<Process> started = new ArrayList<>();
    private VirtualDisplay display;
    private Home home;

    @BeforeEach
    void openDisplay(@TempDir Path user) throws IOException {
        home = Programs.homeIn(user);
        home.create();
        display = new VirtualDisplay();
    }

    @AfterEach
    void closeDisplay() {
        started.reversed().forEach(DesktopIT::stop);
        display.close();
    }

    @Test
    void outlivesItsTrayAndAllowsNothingWhenToldToStop() throws Exception {
        Process tray = start(new ProcessBuilder("trayer"));
        awaitWindow("--name", "^panel$");
        Process console = start(Programs.countersign(home));
        awaitWindow("--class", "^" + Identity.NAME + "$");
        awaitWindow("--name", "^JavaEmbeddedFrame$");
        assertThat(start(Programs.countersign(home)).waitFor()).isZero();

        stop(tray);
        var reply = new FutureTask<>(this::ask);
        Thread.startVirtualThread(reply);
        awaitWindow("--name", "1 waiting");
        start(new ProcessBuilder("trayer"));
        awaitWindow("--name", "^JavaEmbeddedFrame$");

        stop(console);
        assertThat(reply.get().path("decision").asString()).isEqualTo("deny");
        assertThat(home.folder().resolve("logs")).doesNotExist();
    }

    @Test
    void theIconIsOnTheBusWhereItCanBeAndInTheOldTrayOtherwise(@TempDir Path folder) throws Exception {
        start(new ProcessBuilder("trayer"));
        awaitWindow("--name", "^panel$");
        try (var bus = new PrivateBus(folder)) {
            var panel = new FakePanel();
            panel.start(bus);
            Process console = startOn(bus, folder.resolve("stderr"));
            String item = FakeService.next(panel.items);
            // A call makes the console look for a tray a second later. It expires after that, and the tip follows on
            // the same thread.
            assertThat(ask(2).path("by").asString()).isEqualTo("expired");
            await().atMost(Programs.PATIENCE)
                    .until(() -> bus.call(
                                    item,
                                    "/StatusNotifierItem",
                                    "org.freedesktop.DBus.Properties.Get",
                                    "org.kde.StatusNotifierItem",
                                    "ToolTip")
                            .contains("'Countersign'"));
            assertThat(Files.readString(Path.of("/proc/" + console.pid() + "/maps")))
                    .doesNotContain("libawt");

            panel.stop();
            awaitWindow("--name", "^JavaEmbeddedFrame$");
            panel.start(bus);
            await("the old icon to go")
                    .atMost(Programs.PATIENCE)
                    .until(() -> !hasWindow("--name", "^JavaEmbeddedFrame$"));
            bus.kill();
            awaitWindow("--name", "^JavaEmbeddedFrame$");
            assertThat(home.folder().resolve("logs")).doesNotExist();
        }
    }

    @Test
    void missingServicesAndALostBusGoUnmentioned(@TempDir Path folder) throws Exception {
        Path stderr = folder.resolve("stderr");
        Process console;
        try (var bus = new PrivateBus(folder)) {
            var server = new FakeNotifications();
            server.start(bus);
            console = startOn(bus, stderr);
            awaitWindow("--class", "^" + Identity.NAME + "$");
            // Takes the focus from the window, which has no window manager to do it.
            start(new ProcessBuilder("xdotool", "search", "--name", "^Countersign", "windowunmap", "--sync"))
                    .waitFor();
            Thread.startVirtualThread(new FutureTask<>(this::ask));
            assertThat(FakeService.next(server.shown).body()).contains("deploy");
        }
        // GTK's own loop, in which a lost bus would end the process, has to turn for the title to change.
        Thread.startVirtualThread(new FutureTask<>(this::ask));
        await("the hidden window's new title")
                .atMost(Programs.PATIENCE)
                .until(() -> start(new ProcessBuilder("xdotool", "search", "--name", "2 waiting"))
                                .waitFor()
                        == 0);
        assertThat(console.isAlive()).isTrue();
        assertThat(stderr).content().isEmpty();
        assertThat(home.folder().resolve("logs")).doesNotExist();
    }

    @Test
    void theWindowsThreadSleepsUntilACallComes() throws Exception {
        Programs.run(Programs.countersign(home, "connect", "claude"));
        Process console = start(Programs.countersign(home));
        awaitWindow("--class", "^" + Identity.NAME + "$");
        var last = new AtomicReference<>("");
        await("half a second without a wake-up")
                .pollInterval(Duration.ofMillis(500))
                .atMost(Programs.PATIENCE)
                .until(() -> wakeUps(console), now -> last.getAndSet(now).equals(now));

        Thread.startVirtualThread(new FutureTask<>(this::ask));

        FrameBuffer screen = display.screen();
        await("the card's answers").atMost(Programs.PATIENCE).until(() -> screen.hasText(900, 700, 400, 100));
    }

    private static String wakeUps(Process console) throws IOException {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + console.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                String status = Files.readString(thread.resolve("status"));
                if (status.contains("JavaFX Applicat")) {
                    return status.substring(status.indexOf("voluntary_ctxt_switches"));
                }
            }
        }
        throw new AssertionError("the console has no window thread");
    }

    private JsonNode ask() throws IOException {
        return ask(3600);
    }

    private JsonNode ask(int timeoutSeconds) throws IOException {
        try (var client = new SocketClient(home.socket())) {
            return client.post("/v1/calls", """
                    {"agent": "script", "conversation": "one", "cwd": "%s", "timeoutSeconds": %d, "call": {"name": "deploy", "input": {}}}""".formatted(home.user(), timeoutSeconds))
                    .json();
        }
    }

    private void awaitWindow(String property, String pattern) {
        await(pattern).atMost(Programs.PATIENCE).until(() -> hasWindow(property, pattern));
    }

    private boolean hasWindow(String property, String pattern) throws IOException, InterruptedException {
        return start(new ProcessBuilder("xdotool", "search", "--onlyvisible", property, pattern))
                        .waitFor()
                == 0;
    }

    private Process startOn(PrivateBus bus, Path stderr) throws IOException {
        ProcessBuilder builder = Programs.countersign(home).redirectError(stderr.toFile());
        builder.environment().putAll(bus.environment());
        // GTK would look for the accessibility service, and say that there is none.
        builder.environment().put("NO_AT_BRIDGE", "1");
        return start(builder);
    }

    private Process start(ProcessBuilder builder) throws IOException {
        builder.environment().put("DISPLAY", display.name());
        builder.environment().put("HOME", home.user().toString());
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private static void stop(Process process) {
        process.destroy();
        process.onExit().join();
    }
}
