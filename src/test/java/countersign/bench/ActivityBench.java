package countersign.bench;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.gate.Console;
import countersign.history.CallFilter;
import countersign.history.CallPage;
import countersign.history.CallQueries;
import countersign.rig.RecordingConsole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.stream.IntStream;

/** Listing 1,000,000 recorded calls of 100,000 conversations under each filter, and recording more. */
public final class ActivityBench {
    private static final int PAGE = 200;
    private static final int RECORDED = 50_000;

    private static final String FILL = """
            BEGIN;
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
            INSERT INTO conversations (id, agent, session, project, title, started_at, active_at)
            SELECT i, iif(i = 7, 'gemini', iif(i % 3, 'claude', 'codex')), 's' || i, '/work/p' || (i % 500), 'Task ' || i, i, i FROM n;
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
            INSERT INTO calls (id, conversation, at, decision, decided_by, tool, reason, gist, cwd, whole, call)
            SELECT i, iif(i % 4, (i + 9) / 10, 1), unixepoch() * 1000 - 1000000 + i, iif(i % 50, 'allow', 'deny'),
                   iif(i % 100000, iif(i % 20, 'project', 'human'), 'expired'), 'Bash', 'Allowed by the project grant for npm test.',
                   'npm test -- src/checkout/case' || i || '.test.ts', '/work/p', 1,
                   json_object('name', 'Bash', 'input', json_object('command', 'npm test -- src/checkout/case' || i || '.test.ts',
                               'description', 'Run the tests of the checkout again')) FROM n;
            INSERT INTO rules (id, origin, side, text) VALUES (1, 'project', 'allow', 'Commands that start with npm test');
            INSERT INTO call_rules SELECT 1, id, 0 FROM calls WHERE decided_by = 'project';
            COMMIT; PRAGMA wal_checkpoint(TRUNCATE)""";

    private ActivityBench() {}

    public static void main(String[] args) throws IOException {
        RecordingConsole calls = RecordingConsole.in(
                Files.createTempDirectory(Path.of(System.getProperty("user.home")), "activity"),
                RecordingConsole.config(""));
        calls.outside(FILL);
        CallFilter all = CallFilter.ALL;
        CallFilter busiest = CallFilter.of(new ConversationId("claude", "s1"));
        var filters = new LinkedHashMap<String, CallFilter>();
        filters.put("none", all);
        filters.put("outcome, 2%", all.narrowed(Outcome.Decision.DENY, null, null, null, ""));
        filters.put("outcome, no match", all.narrowed(Outcome.Decision.HAND_BACK, null, null, null, ""));
        filters.put("decided by, 5%", all.narrowed(null, Outcome.By.HUMAN, null, null, ""));
        filters.put("decided by, 10 calls", all.narrowed(null, Outcome.By.EXPIRED, null, null, ""));
        filters.put("agent, 25%", all.narrowed(null, null, "codex", null, ""));
        filters.put("agent, 8 calls", all.narrowed(null, null, "gemini", null, ""));
        filters.put("project, 0.15%", all.narrowed(null, null, null, Path.of("/work/p9"), ""));
        filters.put("text, every call", all.narrowed(null, null, null, null, "checkout"));
        filters.put("text, no match", all.narrowed(null, null, null, null, "terraform"));
        filters.put("conversation, 25%", busiest);
        filters.put("conversation, 7 calls", CallFilter.of(new ConversationId("claude", "s2")));
        filters.put("grant, 95%", CallFilter.ofRule(1));
        filters.put("grant and text, no match", CallFilter.ofRule(1).narrowed(null, null, null, null, "terraform"));
        System.out.printf("%-28s %18s %26s%n", "filter", "slowest page (ms)", "200 calls or the end (ms)");
        filters.forEach((name, filter) -> {
            long[] median = IntStream.range(0, 3)
                    .mapToObj(_ -> list(calls.queries(), filter))
                    .sorted(Comparator.comparingLong(times -> times[1]))
                    .toList()
                    .get(1);
            System.out.printf("%-28s %18.1f %26.1f%n", name, median[0] / 1e6, median[1] / 1e6);
        });
        calls.console().close();

        var reopened = new RecordingConsole(new Console(calls.console().home()), calls.project());
        long start = System.nanoTime();
        reopened.list("file", RECORDED);
        System.out.printf(
                "deciding and recording: %,.0f calls a second%n", RECORDED * 1e9 / (System.nanoTime() - start));
        reopened.console().close();
    }

    /** The slowest page and the whole, in nanoseconds. */
    private static long[] list(CallQueries queries, CallFilter filter) {
        long[] times = new long[2];
        int found = 0;
        for (long before = CallQueries.NEWEST; before > 0 && found < PAGE; ) {
            long start = System.nanoTime();
            CallPage page = queries.page(filter, before, PAGE);
            long took = System.nanoTime() - start;
            times[0] = Math.max(times[0], took);
            times[1] += took;
            found += page.calls().size();
            before = page.floor();
        }
        return times;
    }
}
