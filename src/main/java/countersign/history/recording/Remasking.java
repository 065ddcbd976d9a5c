package countersign.history.recording;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.CallSecrets;
import countersign.effect.Effects;
import countersign.grant.StoreFailure;
import countersign.history.calls.GrantRecords;
import countersign.history.calls.RecordedEffects;
import countersign.history.conversations.ConversationDocuments;
import countersign.history.conversations.SearchIndex;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import countersign.policy.OldSecrets;
import countersign.policy.Policy;
import countersign.text.BadInput;
import countersign.text.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Masks the titles, calls and grants that an earlier version stored by today's rules, and classes the calls: in the background, and once. */
public final class Remasking implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);

    /** An answer shares the writing connection, so each step is small. */
    private static final int STEP = 100;

    /**
     * In place of the last call that is left, an earlier version wrote 0, or this once the titles were done too. When all is
     * done, it is the negative of the time since which grants have been masked when they were made.
     */
    private static final long ONLY_GRANTS_LEFT = -1;

    private record Title(long conversation, String text) {}

    private record RuleText(long id, String text, boolean ofMaskedCall) {}

    private record Row(long id, String call, boolean whole, Site site) {}

    private record Reread(Row row, KeptCall kept, RecordedEffects effects) {}

    private final Database database;
    private final Policy policy;
    private final Instant began;
    private final Predicate<Stream<ConversationDocuments.Row>> maskGrants;
    private final Thread thread;
    private volatile boolean closed;

    /** {@code maskGrants} returns whether it has left none undone. */
    public Remasking(
            Database database, Policy policy, Instant began, Predicate<Stream<ConversationDocuments.Row>> maskGrants) {
        this.began = began;
        this.maskGrants = maskGrants;
        this.database = database;
        this.policy = policy;
        this.thread = Thread.ofPlatform().name("remask").daemon().start(this::run);
    }

    /** The time that was given to the run that finished it. Empty also if the database cannot say. */
    public static Optional<Instant> doneAt(Database database) {
        try {
            return Optional.of(database.lookups().number("SELECT up_to FROM remasking"))
                    .filter(upTo -> upTo < ONLY_GRANTS_LEFT)
                    .map(upTo -> Instant.ofEpochMilli(-upTo));
        } catch (StoreFailure e) {
            return Optional.empty();
        }
    }

    /** Does not wait, since a step may be on a stalled drive. One that meets the closed database is done at the next start. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
    }

    private void run() {
        try {
            if (!pause() || upTo() < ONLY_GRANTS_LEFT) {
                return;
            }
            boolean isNew = database.lookups().number("SELECT count(*) FROM remasking") == 0;
            if (upTo() != ONLY_GRANTS_LEFT) {
                maskTitles();
            }
            while (pause() && upTo() > 0) {
                step();
            }
            maskRules();
            boolean whole =
                    maskGrants.test(new ConversationDocuments(database).all().takeWhile(_ -> !closed));
            if (!closed) {
                write(sql -> {
                    // The search has a copy of each grant.
                    SearchIndex.catchUp(sql);
                    sql.update("DELETE FROM remasking WHERE up_to <= 0");
                    sql.update(
                            "INSERT INTO remasking SELECT ? WHERE NOT EXISTS (SELECT 1 FROM remasking)",
                            whole ? -began.toEpochMilli() : ONLY_GRANTS_LEFT);
                });
                if (!isNew) {
                    database.erase();
                }
            }
        } catch (StoreFailure e) {
            // Whoever needs the database reports this. The next start goes on from here.
        }
    }

    /** Returns whether to go on. */
    private boolean pause() {
        LockSupport.parkNanos(PAUSE.toNanos());
        return !closed;
    }

    private long upTo() {
        return database.lookups().number("SELECT up_to FROM remasking");
    }

    private void maskTitles() {
        List<Title> titles = titlesAfter(0);
        while (!titles.isEmpty() && !closed) {
            List<Title> masked = titles.stream()
                    .map(title -> new Title(title.conversation(), Secrets.mask(title.text())))
                    .filter(Predicate.not(Set.copyOf(titles)::contains))
                    .toList();
            if (!masked.isEmpty() && pause()) {
                write(sql -> {
                    masked.forEach(title -> sql.update(
                            "UPDATE conversations SET title = ? WHERE id = ?", title.text(), title.conversation()));
                    // The search has a copy of each title.
                    SearchIndex.catchUp(sql);
                });
            }
            titles = titlesAfter(titles.getLast().conversation());
        }
    }

    /** Their rows outlive a revoke. */
    private void maskRules() {
        List<RuleText> rules = database.browser()
                .list(
                        "SELECT id, text, text LIKE '%…' AND EXISTS (SELECT 1 FROM call_rules JOIN calls ON calls.id = call_rules.call"
                                + " WHERE rule = rules.id AND NOT whole) FROM rules",
                        row -> new RuleText(row.getLong(1), row.getString(2), row.getBoolean(3)));
        for (RuleText rule : rules) {
            String masked = closed ? rule.text() : OldSecrets.inRecord(rule.text(), rule.ofMaskedCall());
            if (!masked.equals(rule.text())) {
                new GrantRecords(database).reword(rule.id(), masked);
            }
        }
    }

    private List<Title> titlesAfter(long conversation) {
        return database.browser()
                .list(
                        "SELECT id, title FROM conversations WHERE id > ? AND title IS NOT NULL ORDER BY id LIMIT ?",
                        row -> new Title(row.getLong(1), row.getString(2)),
                        conversation,
                        STEP);
    }

    private void write(Consumer<Sql> changes) {
        database.follow();
        Sql sql = database.writer();
        sql.transaction(() -> {
            changes.accept(sql);
            return true;
        });
    }

    private void step() {
        long upTo = upTo();
        List<Row> rows = database.browser()
                .list(
                        "SELECT c.id, c.call, c.cwd, v.project, c.whole FROM calls c CROSS JOIN conversations v ON v.id = c.conversation"
                                + " WHERE c.id <= ? ORDER BY c.id DESC LIMIT ?",
                        row -> new Row(
                                row.getLong(1),
                                row.getString(2),
                                row.getBoolean(5),
                                new Site(Path.of(row.getString(3)), List.of(Path.of(row.getString(4))))),
                        upTo,
                        STEP);
        List<Reread> reread = rows.stream().flatMap(row -> reread(row).stream()).toList();
        write(sql -> {
            // An import may have renumbered some of them meanwhile. The next step then reads them again.
            if (rows.stream().allMatch(row -> sql.number("SELECT 1 FROM calls WHERE id = ?", row.id()) == 1)) {
                reread.forEach(call -> store(sql, call));
                sql.update(
                        "UPDATE remasking SET up_to = ? WHERE up_to = ?",
                        rows.isEmpty() ? 0 : rows.getLast().id() - 1,
                        upTo);
            }
        });
    }

    private static void store(Sql sql, Reread call) {
        long id = call.row().id();
        // The gist of a patch was its JSON, and is now its files.
        sql.update(
                "UPDATE calls SET gist = ?1 WHERE id = ?2 AND gist <> ?1",
                call.kept().gist(),
                id);
        if (!call.kept().whole()) {
            sql.update(
                    "UPDATE calls SET call = ?, whole = 0 WHERE id = ?",
                    call.kept().toJson(),
                    id);
        }
        boolean dangerous = !call.effects().dangers().isEmpty();
        // What was masked or cut may have held a danger, so such a call cannot be called harmless.
        if (dangerous || call.row().whole()) {
            sql.update(
                    "UPDATE calls SET effects = ?, dangerous = ? WHERE id = ?",
                    call.effects().write(),
                    dangerous,
                    id);
        }
    }

    private Optional<Reread> reread(Row row) {
        try {
            ToolCall call = KeptCall.read(row.call(), true).call();
            Effects effects = policy.effects(new Subject(call, row.site()));
            return Optional.of(
                    new Reread(row, KeptCall.of(call, CallSecrets.mask(effects)), RecordedEffects.of(effects)));
        } catch (BadInput e) {
            return Optional.empty();
        }
    }
}
