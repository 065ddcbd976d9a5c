package countersign.bench;

import countersign.rig.ConsoleProcess;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** What a covered call costs beside 10,000 grants, against the least that the same transport can cost. */
public final class SocketBench {
    private static final int STANDBYS = 15;
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private SocketBench() {}

    static void main() throws Exception {
        Desk desk = Desk.withGrants(10_000);
        try (var display = new VirtualDisplay();
                var _ = new ConsoleProcess(desk.home(), display)) {
            onOpenConnection(desk);
            asProcess(desk, "PreToolUse", "{}");
            asProcess(desk, "PermissionRequest", "\"allow\"");
            wholeCall(desk);
            closed(desk);
        }
    }

    /** Claude Code waits for the first two, and starts the third in the background. */
    private static void wholeCall(Desk desk) throws Exception {
        Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
        Callable<Boolean> screening = hook(desk, "PreToolUse", "{}");
        Callable<Boolean> deciding = hook(desk, "PermissionRequest", "\"allow\"");
        Callable<Boolean> after = hook(desk, "PostToolUse", "");
        cases.put("PreToolUse", screening);
        cases.put("and PermissionRequest", () -> screening.call() && deciding.call());
        cases.put("and PostToolUse", () -> screening.call() && deciding.call() && after.call());
        Times.compare("All the hooks of one call", 200, cases);
    }

    /** The other homes have no console. One grant in eleven is a refusal. */
    private static void closed(Desk open) throws Exception {
        Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
        cases.put("open, 10,000 grants", refusing(open));
        List<Desk> desks = List.of(Desk.withGrants(10), Desk.withGrants(11_000));
        firstCalls("10 grants", desks.getFirst(), open);
        firstCalls("1,000 refusals", desks.getLast(), open);
        cases.put("closed, 10 grants", refusing(desks.getFirst()));
        cases.put("closed, 1,000 refusals", refusing(desks.getLast()));
        cases.put("the same, not refused", hook(desks.getLast(), "PreToolUse", "{}"));
        Times.compare("With the console closed", 200, cases);
    }

    /** Each round starts a new standby, and pairs its calls with one to the open console. */
    private static void firstCalls(String beside, Desk closed, Desk open) throws Exception {
        Callable<Boolean> call = refusing(closed);
        Callable<Boolean> floor = refusing(open);
        var first = new Times();
        var second = new Times();
        var opened = new Times();
        for (int round = 0; round < STANDBYS; round++) {
            endStandby(closed);
            time(call, first);
            time(call, second);
            time(floor, opened);
        }
        System.out.printf(
                "closed, beside %s: first call %.0f ms, second %.1f ms, %.2f times the open hook (medians of %d)%n",
                beside, first.median(), second.median(), second.median() / opened.median(), STANDBYS);
    }

    private static void time(Callable<Boolean> call, Times times) throws Exception {
        long start = System.nanoTime();
        if (!call.call()) {
            throw new IllegalStateException("the call was not refused");
        }
        times.since(start);
    }

    /** A standby ends when its socket is gone, and only then frees its lock. */
    private static void endStandby(Desk desk) throws IOException {
        if (Files.deleteIfExists(desk.home().standbySocket())) {
            try (var lock = FileChannel.open(desk.home().folder().resolve("standby.lock"), StandardOpenOption.WRITE)) {
                lock.lock().release();
            }
        }
    }

    private static Callable<Boolean> hook(Desk desk, String event, String expected) throws IOException {
        String installed = desk.installedHook(event);
        return () -> shell(desk, installed, desk.hookPayload(event, covered())).contains(expected);
    }

    private static void onOpenConnection(Desk desk) throws Exception {
        try (var client = desk.connect()) {
            Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
            cases.put("GET /v1/health", () -> client.get("/v1/health").status() == 200);
            cases.put(
                    "covered call",
                    () -> Desk.allows(client.post("/v1/calls", desk.call(Desk.CONVERSATION.session(), covered()))));
            Times.compare("On an open connection", 10_000, cases);
        }
    }

    private static void asProcess(Desk desk, String event, String expected) throws Exception {
        String curl = "curl -sq --unix-socket '" + desk.home().socket()
                + "' --data-binary @- http://localhost/v1/hooks/claude";
        Map<String, Callable<Boolean>> cases = new LinkedHashMap<>();
        cases.put(
                "bare curl",
                () -> shell(desk, curl, desk.hookPayload(event, covered())).contains(expected));
        cases.put("installed hook", hook(desk, event, expected));
        Times.compare(event + ", as a process under sh -c", 300, cases);
    }

    private static Callable<Boolean> refusing(Desk desk) throws IOException {
        String installed = desk.installedHook("PreToolUse");
        return () -> shell(desk, installed, desk.hookPayload("PreToolUse", "git push --force"))
                .contains("\"deny\"");
    }

    /** A new command each time, so that no cache can answer for the matcher. */
    private static String covered() {
        return "npm test -- case" + SERIAL.incrementAndGet();
    }

    private static String shell(Desk desk, String command, String input) throws IOException {
        ProcessBuilder shell = Programs.countersign(desk.home()).command("/bin/sh", "-c", command);
        return Programs.finish(Programs.start(shell, input)).out();
    }
}
