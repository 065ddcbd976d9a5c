package countersign.bench;

import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.gate.Conversation;
import countersign.grant.Change;
import countersign.history.conversations.ConversationFilter;
import countersign.history.conversations.ConversationQueries;
import countersign.history.db.Sql;
import countersign.history.sloth.Stores;
import countersign.project.Home;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A throw-away user's history, projects and Gaunt Sloth stores, at some multiple of a usual size. */
record Workload(Home home, int times) {
    /** The latest conversation. It has a quarter of all calls, and as many grants as its project. */
    static final ConversationId BUSIEST = new ConversationId("claude", "s1");

    static Workload of(int times) throws IOException {
        Path user = Files.createTempDirectory(Path.of(System.getProperty("user.home")), "user")
                .toRealPath();
        var workload = new Workload(Programs.homeIn(user), times);
        workload.fill();
        return workload;
    }

    /** Made once for each home, since the largest takes a while. */
    static Workload kept(int times) throws IOException {
        Path user = Path.of(System.getProperty("user.home")).toRealPath().resolve("user" + times);
        boolean made = Files.exists(user);
        var workload = new Workload(Programs.homeIn(Files.createDirectories(user)), times);
        if (!made) {
            workload.fill();
        }
        return workload;
    }

    int conversations() {
        return 1000 * times;
    }

    int calls() {
        return 10 * conversations();
    }

    int projects() {
        return 20 * times;
    }

    /** In {@link #BUSIEST}, and again in its project. */
    int grants() {
        return 50 * times;
    }

    int slothConversations() {
        return 100 * times;
    }

    Path project(int number) {
        return home.user().resolve("project" + number);
    }

    /** Each conversation has five turns, and every other one a grant. */
    Path slothStore(Stores.Layout layout) throws IOException {
        return new Stores(home.user().resolve(layout + ".db"), layout)
                .fill(slothConversations(), project(0).toString())
                .path();
    }

    private void fill() throws IOException {
        home.create();
        new Console(home).close();
        try (Sql sql = Stores.connect(home.database())) {
            sql.script(history());
        }
        List<Change> grants = MixedGrants.of(2 * grants()).stream()
                .<Change>map(rule -> new Change.Add(rule.side(), rule.grant()))
                .toList();
        try (var console = new Console(home)) {
            for (int number = 0; number < projects(); number++) {
                Files.createDirectories(project(number).resolve(".git"));
                if (number % 10 == 5) {
                    console.projects().at(project(number)).apply(grants.subList(0, 10));
                }
            }
            // The first listing indexes what was written above.
            new ConversationQueries(console.database()).page(ConversationFilter.ALL, null, 1);
            Conversation busiest = console.conversations().get(BUSIEST, project(1));
            busiest.project().apply(grants.subList(0, grants()));
            busiest.grants().apply(grants.subList(grants(), grants.size()));
        }
    }

    /** Activity is scattered over the ids, so that no query gains from reading rows in their stored order. */
    private String history() {
        return """
            PRAGMA synchronous = OFF; PRAGMA cache_size = -400000; BEGIN;
            CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %2$d) SELECT i FROM n;
            INSERT INTO conversations (id, agent, session, project, title, started_at, active_at, grants)
            SELECT i, iif(i %% 3, 'claude', 'codex'), 's' || i, '%4$s/project' || (i %% %3$d),
                printf('%%s the %%s of ticket %%d.', '["Fix","Review","Speed up","Document"]' ->> (i %% 4),
                    iif(i = 500, 'zeppelin', '["checkout","login page","importer","report","cache"]' ->> (i %% 5)), i),
                0, unixepoch() * 1000 - 60000 - ((i - 1) * 7919 %% %1$d) * 60000,
                iif(i %% 2, NULL, replace('%5$s', 'PART', 'part' || i))
            FROM n WHERE i <= %1$d;
            INSERT INTO calls (id, conversation, at, decision, decided_by, tool, reason, gist, cwd, whole, effects, dangerous, call)
            SELECT i, owner, unixepoch() * 1000 - (%2$d - i) * 27 * 86400000 / %2$d, iif(i = 1, 'deny', 'allow'), iif(i = 1, 'expired', iif(i %% 20, '["project","conversation","agent","project","human"]' ->> (i %% 19 %% 5), 'config')), 'Bash',
                'Allowed by the project grant for npm test.', command, '%4$s/project' || (owner %% %3$d), 1,
                iif(i %% 997 = 1, 'destroy', iif(i %% 50 > 20, 'read', 'build')), i %% 997 = 1,
                json_object('name', 'Bash', 'input', json_object('command', command, 'description', 'Run the tests again'))
            FROM (SELECT i, iif(i %% 4, (i + 9) / 10, 1) AS owner,
                iif(i = 1, 'terraform destroy', 'npm test -- src/checkout/case' || i || '.test.ts') AS command FROM n);
            INSERT INTO rules (id, origin, side, text) VALUES (1, 'project', 'allow', 'Commands that start with npm test');
            INSERT INTO call_rules SELECT 1, id, 0 FROM calls WHERE id > 1;
            COMMIT; PRAGMA wal_checkpoint(TRUNCATE)""".formatted(conversations(), calls(), projects(), home.user(), Stores.allowing("make PART"));
    }
}
