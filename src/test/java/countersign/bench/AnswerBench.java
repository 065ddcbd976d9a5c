package countersign.bench;

import static org.awaitility.Awaitility.await;

import countersign.rig.ConsoleProcess;
import countersign.rig.FrameBuffer;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.server.SocketClient;
import countersign.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** From the socket to pixels, and from a key press back to the socket, against a real console under X. */
public final class AnswerBench {
    private static final int CROWD = 1000;
    private static final Duration PAST_THE_GUARD = Duration.ofMillis(550);

    /** What JavaFX's pulse logger prints for a frame that took longer than one refresh. */
    private static final Pattern SLOW_FRAME = Pattern.compile("PULSE: \\d+ \\[\\d+ms:(\\d+)ms]");

    private final Desk desk;
    private final VirtualDisplay display;
    private final FrameBuffer screen;
    private final Writer keyboard;

    private AnswerBench(Desk desk, VirtualDisplay display, Writer keyboard) throws IOException {
        this.desk = desk;
        this.display = display;
        this.screen = display.screen();
        this.keyboard = keyboard;
    }

    static void main() throws Exception {
        try (var display = new VirtualDisplay();
                Writer keyboard = display.script()) {
            for (int grants : List.of(10, 10_000)) {
                var bench = new AnswerBench(Desk.withGrants(grants), display, keyboard);
                try (var _ = new ConsoleProcess(bench.desk.home(), display)) {
                    display.focus();
                    String beside = ", beside " + Words.count(grants, "grant");
                    bench.oneByOne("Session" + beside, 30, "alt+s", i -> "npm run job" + i + " 2>&1 | tail -n 5");
                    bench.oneByOne("Always" + beside, 15, "alt+a", i -> "cargo build -p crate" + i);
                    if (grants == 10) {
                        bench.oneByOne("Session, 100 kB", 5, "alt+s", i -> "echo padding\n".repeat(7_700) + "ls " + i);
                        bench.oneByOne("Session, 1 MB", 5, "alt+s", i -> "echo padding\n".repeat(77_000) + "ls " + i);
                        bench.oneByOne("Session, 10 MB", 3, "alt+s", i -> "echo padding\n".repeat(700_000) + "ls " + i);
                    }
                }
            }
            new AnswerBench(Desk.withGrants(10), display, keyboard).crowd();
        }
    }

    private void oneByOne(String name, int count, String chord, IntFunction<String> command) throws Exception {
        var painted = new Times();
        var released = new Times();
        try (SocketClient agent = desk.connect()) {
            for (int i = 0; i < count; i++) {
                String body = desk.call(Desk.CONVERSATION.session(), command.apply(i));
                long sent = System.nanoTime();
                agent.send("POST", "/v1/calls", body);
                awaitCard(true);
                painted.since(sent);
                Thread.sleep(PAST_THE_GUARD.plusMillis(body.length() / 5000));
                long pressed = press(chord);
                expectAllow(agent);
                released.since(pressed);
                awaitCard(false);
                Thread.sleep(100);
            }
        }
        System.out.printf(
                "%-32s card painted %6.1f ms   key press to agent released %6.1f ms   (medians of %d)%n",
                name, painted.median(), released.median(), count);
    }

    private void crowd() throws Exception {
        Path frames = desk.home().user().resolve("frames.log");
        ProcessBuilder logging = Programs.countersign(desk.home()).redirectError(frames.toFile());
        logging.environment().put("JDK_JAVA_OPTIONS", "-Djavafx.pulseLogger=true");
        try (var _ = new ConsoleProcess(logging, display);
                SocketClient agents = desk.connect()) {
            display.focus();
            oneByOne("Once", 3, "alt+o", i -> "make first" + i);
            coveredCalls();
            double alone = coveredCalls();
            int before = Files.readString(frames).length();
            for (int i = 0; i < CROWD; i++) {
                agents.send("POST", "/v1/calls", desk.call("crowd" + i % 100, "make crowd"));
            }
            await().atMost(Programs.PATIENCE).until(() -> display.title().contains(CROWD + " waiting"));
            for (int i = 0; i < 40; i++) {
                press("alt+Down");
                Thread.sleep(100);
            }
            Thread.sleep(PAST_THE_GUARD);
            double crowded = coveredCalls();
            long pressed = press("alt+a");
            for (int i = 0; i < CROWD; i++) {
                expectAllow(agents);
            }
            double settled = (System.nanoTime() - pressed) / 1e6;
            await().atMost(Programs.PATIENCE).until(() -> !display.title().contains("waiting"));
            int longest = SLOW_FRAME
                    .matcher(Files.readString(frames).substring(before))
                    .results()
                    .mapToInt(frame -> Integer.parseInt(frame.group(1)))
                    .max()
                    .orElseThrow();
            System.out.printf(
                    "1,000 waiting from 100 conversations: longest frame %d ms; a covered call %.3f ms against %.3f ms (%.2fx); settled by one grant in %.0f ms%n",
                    longest, crowded, alone, crowded / alone, settled);
        }
    }

    private double coveredCalls() throws IOException {
        var times = new Times();
        try (SocketClient agent = desk.connect()) {
            for (int i = 0; i < 5000; i++) {
                long sent = System.nanoTime();
                agent.send("POST", "/v1/calls", desk.call("covered", "npm test -- case" + sent));
                expectAllow(agent);
                times.since(sent);
            }
        }
        return times.median();
    }

    /** Returns when the press began. */
    private long press(String chord) throws IOException {
        long now = System.nanoTime();
        keyboard.append("key --delay 0 ").append(chord).append('\n').flush();
        return now;
    }

    /** Only a card has text at the foot of the window: its answers. */
    private void awaitCard(boolean shown) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .atMost(Programs.PATIENCE)
                .until(() -> screen.hasText(900, 700, 400, 100) == shown);
    }

    private static void expectAllow(SocketClient agent) throws IOException {
        if (!Desk.allows(agent.receive())) {
            throw new IllegalStateException("the call was not allowed");
        }
    }
}
