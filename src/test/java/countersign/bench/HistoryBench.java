package countersign.bench;

import countersign.gate.Console;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.ConversationFilter;
import countersign.history.ConversationQueries;
import countersign.history.ConversationSummary;
import countersign.history.Sql;
import countersign.project.Home;
import countersign.review.GrantContext;
import countersign.review.Review;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.sqlite.SQLiteConfig;

/** Browses a history of 100,000 conversations and 1,000,000 calls. */
public final class HistoryBench {
    private static final int CONVERSATIONS = 100_000;
    private static final int CALLS = 1_000_000;
    private static final int PAGE = 100;
    private static final int RUNS = 11;

    /** Activity is scattered over the ids, so that no query gains from reading rows in their stored order. */
    private static final String DATA = """
            PRAGMA synchronous = OFF; PRAGMA cache_size = -400000; BEGIN;
            CREATE TEMP TABLE n AS
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %2$d) SELECT i FROM n;
            INSERT INTO conversations (agent, session, project, title, started_at, active_at, grants)
            SELECT '["claude","codex","gemini"]' ->> (i %% 3), printf('%%08x', i * 2654435761 %% 4294967296),
                   '/home/me/work/project' || (i %% 40),
                   printf('%%s the %%s of ticket %%d and run the tests%%s', '["Fix","Review","Speed up","Document"]' ->> (i %% 4),
                          '["checkout","login page","importer","billing report","cache"]' ->> (i %% 5), i,
                          iif(i %% 20000, iif(i * 7919 %% %1$d < 5000, ' legacy', ''), ' zeppelin')),
                   0, 1750000000000 + (i * 7919 %% %1$d) * 60000,
                   iif(i %% 2, NULL, '{"version":1,"allow":[{"entry":{"type":"shell","matcher":"prefix","pattern":"npm test"}},'
                       || '{"entry":{"type":"shell","matcher":"exact","pattern":"make part' || i || '"}}],"deny":[]}')
            FROM n WHERE i <= %1$d;
            INSERT INTO calls (id, conversation, at, decision, decided_by, tool, reason, gist, cwd, whole, call)
            SELECT i, 1 + (i - 1) * %1$d / %2$d, 1750000000000 + i * 6000, 'allow', 'conversation', 'Bash', 'Covered by a grant.',
                   'npm test', '/home/me/work', 1, '{"name":"Bash","input":{"command":"npm test"}}' FROM n;
            INSERT INTO rules (id, origin, side, conversation, uses, text)
            SELECT id, 'conversation', 'allow', id, 10, 'Commands starting with npm test' FROM conversations;
            INSERT INTO call_rules (rule, call, made) SELECT conversation, id, 0 FROM calls;
            COMMIT;""".formatted(CONVERSATIONS, CALLS);

    private HistoryBench() {}

    public static void main(String[] args) throws IOException {
        Home home = Home.of(System.getenv());
        home.create();
        new Console(home).close();
        try (var sql = new Sql(Sql.uri(home.database()), "The benchmark's history", new SQLiteConfig())) {
            sql.script(DATA);
        }
        try (var console = new Console(home)) {
            var queries = new ConversationQueries(console.database());
            long start = System.nanoTime();
            List<ConversationSummary> all = queries.page(ConversationFilter.ALL, null, CONVERSATIONS);
            System.out.printf(
                    "%,d conversations and %,d calls, indexed in %.1f s%n",
                    all.size(), CALLS, (System.nanoTime() - start) / 1e9);

            measure("first page", _ -> firstPage(queries, ConversationFilter.ALL));
            measure(
                    "page 900",
                    _ -> queries.page(ConversationFilter.ALL, all.get(899 * PAGE), PAGE)
                            .size());
            search(queries, "a rare word", "zeppelin");
            search(queries, "a word in every one", "ticket");
            search(queries, "a word in the oldest 5%", "legacy");
            search(queries, "a grant", "make part4242");
            search(queries, "no match", "xylophone");
            search(queries, "one letter", "e");
            search(queries, "one letter, no match", "q");
            var filter = new ConversationFilter("", "codex", Path.of("/home/me/work/project8"), true);
            measure("agent, project and has grants", _ -> firstPage(queries, filter));
            measure(
                    "agents and projects",
                    _ -> queries.agents().size() + queries.projects().size());
            measure("opening a conversation", run -> {
                ConversationSummary row = queries.find(2 + run * 8000L).orElseThrow();
                return new Review(console, GrantContext.ofConversation(row.id(), row.project()), null)
                        .items()
                        .size();
            });
            for (int held : List.of(10, 10_000)) {
                GrantStore store = console.conversations()
                        .get(all.get(held + RUNS).id(), home.user())
                        .grants();
                store.apply(
                        IntStream.range(0, held).mapToObj(HistoryBench::allow).toList());
                measure(
                        "saving a grant beside " + held,
                        run -> store.apply(List.of(allow(held + run))).size());
            }
            measure("deleting a conversation", run -> {
                console.conversations().delete(all.get(run).id());
                return 1;
            });
        }
    }

    private static Change allow(int number) {
        Entry entry = Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, "git show topic" + number);
        return new Change.Add(Side.ALLOW, Grant.of(entry, Scope.SESSION, Instant.EPOCH));
    }

    private static void search(ConversationQueries queries, String name, String text) {
        measure("search: " + name, _ -> firstPage(queries, ConversationFilter.searching(text)));
    }

    private static int firstPage(ConversationQueries queries, ConversationFilter filter) {
        return queries.page(filter, null, PAGE).size();
    }

    private static void measure(String name, IntUnaryOperator work) {
        long[] nanos = new long[RUNS];
        int rows = 0;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            rows = work.applyAsInt(run);
            nanos[run] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        System.out.printf(
                "%-34s %3d rows, median %6.1f ms, slowest %6.1f ms%n",
                name, rows, nanos[RUNS / 2] / 1e6, nanos[RUNS - 1] / 1e6);
    }
}
