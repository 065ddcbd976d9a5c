package countersign.history.recording;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.effect.CallSecrets;
import countersign.effect.Effects;
import countersign.grant.StoreFailure;
import countersign.history.calls.CallIds;
import countersign.history.calls.RecordedEffects;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationSummary;
import countersign.history.conversations.ConversationTable;
import countersign.history.conversations.SearchIndex;
import countersign.history.conversations.Titles;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import countersign.policy.Policy;
import countersign.text.Sha256;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes what an import finds, in small transactions, and leaves out what is there already. It touches no grant.
 * Every method throws {@link StoreFailure} on failure; what was written before stays.
 */
public final class ImportWriter implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(ImportWriter.class.getName());

    /** An answer may have to wait for one batch. */
    private static final int BATCH = 250;
    /** A larger call is masked and cut at once, so that two batches stay small. */
    private static final int MAX_QUEUED_INPUT = 16_000;

    private static final int READERS = Math.clamp(Runtime.getRuntime().availableProcessors() - 1L, 1, 3);
    /** How far a hook's clock may be from that of the transcript's line about the same call. */
    private static final Duration SLACK = Duration.ofSeconds(5);

    static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private static final String INSERT = """
            INSERT INTO calls (id, conversation, at, decision, decided_by, ran, reason, tool, subagent, gist, cwd,
                whole, call, effects, dangerous, imported, agent_id)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING""";
    /** A fork repeats calls in another conversation. A live call has another gist if the person edited it. */
    private static final String SAME_ID = """
            SELECT c.id FROM calls c CROSS JOIN conversations v ON v.id = c.conversation
            WHERE c.agent_id = ? AND v.agent = ? AND c.tool = ? AND (c.gist = ? OR (c.conversation = ? AND c.imported IS NULL))
            LIMIT 1""";
    /**
     * An id that may be reused needs the same time as well, or for a live call one while it was under way. Only a call
     * that ended bounds that time closely enough to tell a fork's copy from another conversation's call.
     */
    private static final String SAME_ID_AND_TIME = """
            SELECT c.id FROM calls c INDEXED BY calls_by_agent_id CROSS JOIN conversations v ON v.id = c.conversation
            WHERE c.agent_id = ?1 AND v.agent = ?2 AND c.tool = ?3 AND c.id BETWEEN ?6 AND ?7 AND CASE
                WHEN c.imported THEN c.at = ?8 AND c.call = ?9
                WHEN c.conversation = ?5 THEN c.gist = ?4 OR c.decided_by = 'human'
                ELSE c.gist = ?4 AND ?10 END
            ORDER BY c.conversation <> ?5, c.gist <> ?4, abs(c.at - ?8) LIMIT 1""";

    /** Earlier versions kept no ids, and the hooks know a script's calls by ids that the script does not show. */
    private static final String CLAIM_LIVE_TWIN = """
            UPDATE calls SET agent_id = ?1 WHERE id = (
                SELECT id FROM calls WHERE conversation = ?2 AND id BETWEEN ?3 AND ?4 AND imported IS NULL AND tool = ?5 AND gist = ?6
                AND (agent_id IS NULL OR (instr(?1, ?7) AND NOT instr(agent_id, ?7))) ORDER BY id LIMIT 1)""";

    /**
     * How far a transcript has been imported.
     *
     * @param checksum of the bytes just before {@code readTo}
     */
    public record Mark(long size, long modified, long readTo, long checksum) {}

    /** A call without its input, masked. */
    private record Row(
            ConversationId conversation,
            Path project,
            String id,
            Instant at,
            Instant until,
            String cwd,
            String tool,
            @Nullable String subagent,
            PastEnding ending,
            String gist,
            boolean whole,
            String json,
            RecordedEffects effects) {}

    private final Database database;
    private final Policy policy;
    private final long now = Instant.now().toEpochMilli();
    private final List<Supplier<Consumer<Sql>>> queued = new ArrayList<>();
    private final ThreadPoolExecutor readers = new ThreadPoolExecutor(
            READERS,
            READERS,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("import-", 1).daemon().factory());
    private final Map<ConversationId, Path> projects = new HashMap<>();
    /** For one transaction only, since a conversation may be deleted between two. */
    private final Map<ConversationId, Long> rows = new HashMap<>();

    private final Set<Long> markedImported = new HashSet<>();
    private final Set<ConversationId> conversations = new HashSet<>();
    private @Nullable Site lastSite;
    private long added;
    private long refused;
    private long known;
    private long unreadable;

    public ImportWriter(Database database, Policy policy) {
        this.database = database;
        this.policy = policy;
    }

    /** Gives some of an earlier version's calls ids by their time. Call it until it returns false, before anything is added. */
    public boolean makeRoom() {
        database.follow();
        return CallIds.renumberSome(database.writer());
    }

    public Optional<Mark> markOf(Path transcript) {
        return database.browser()
                .first(
                        "SELECT size, modified, read_to, checksum FROM transcripts WHERE file = ?",
                        row -> new Mark(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                        key(transcript));
    }

    /** It is written after all that was added before it. */
    public void mark(Path transcript, Mark mark) {
        queue(sql -> sql.update(
                "INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?, ?)",
                key(transcript),
                mark.size(),
                mark.modified(),
                mark.readTo(),
                mark.checksum()));
    }

    /** The project that the conversation is recorded in, or else that of its first working folder. */
    public Path projectOf(ConversationId id, Path firstFolder) {
        return projects.computeIfAbsent(
                id,
                _ -> new ConversationQueries(database)
                        .find(id)
                        .map(ConversationSummary::project)
                        .orElseGet(() -> Checkout.around(firstFolder).project()));
    }

    /** The conversation went on from {@code first} to {@code last}. */
    public void seen(ConversationId id, Path project, Instant first, Instant last) {
        queue(sql -> sql.update(
                "UPDATE conversations SET started_at = min(started_at, ?), active_at = max(active_at, ?) WHERE id = ?",
                millis(first),
                millis(last),
                row(sql, id, project, first)));
    }

    /** A title that was {@code chosen}, unlike a first prompt, replaces that of an earlier import. */
    public void entitle(ConversationId id, String title, boolean chosen) {
        Titles.of(title)
                .ifPresent(masked -> queue(sql -> sql.update(
                        "UPDATE conversations SET title = ?1 WHERE agent = ?2 AND session = ?3 AND (title IS NULL OR (?4 AND imported AND title <> ?1))",
                        masked,
                        id.agent(),
                        id.session(),
                        chosen)));
    }

    /** Reading and masking a call is most of an import's work, so other threads do it while the next lines are read. */
    public void add(PastCall past, Path project) {
        Site site = site(project, past.cwd());
        var reading = new FutureTask<>(() -> read(past, site));
        if (past.call().keys().call().length() > MAX_QUEUED_INPUT) {
            reading.run();
        } else {
            readers.execute(reading);
        }
        queue(() -> writeOf(reading));
    }

    public void flush() {
        while (!queued.isEmpty()) {
            writeBatch();
        }
    }

    @Override
    public void close() {
        readers.shutdownNow();
    }

    /** How many were added, or gained calls. */
    public int conversations() {
        return conversations.size();
    }

    public long added() {
        return added;
    }

    /** How many of the added calls had been refused. */
    public long refused() {
        return refused;
    }

    /** How many calls were there already. */
    public long known() {
        return known;
    }

    /** How many calls could not be read, and were left out. */
    public long unreadable() {
        return unreadable;
    }

    private void queue(Consumer<Sql> write) {
        queue(() -> write);
    }

    /** One batch is written while the calls of the next are being read. */
    private void queue(Supplier<Consumer<Sql>> write) {
        queued.add(write);
        if (queued.size() >= 2 * BATCH) {
            writeBatch();
        }
    }

    private void writeBatch() {
        List<Supplier<Consumer<Sql>>> oldest = queued.subList(0, Math.min(BATCH, queued.size()));
        // Before the transaction, since reading a call can wait for a drive.
        List<Consumer<Sql>> writes = oldest.stream().map(Supplier::get).toList();
        database.follow();
        Sql sql = database.writer();
        sql.transaction(() -> {
            writes.forEach(write -> write.accept(sql));
            sql.update("UPDATE imports SET revision = revision + 1");
            return SearchIndex.catchUp(sql);
        });
        oldest.clear();
        rows.clear();
        markedImported.clear();
    }

    private Consumer<Sql> writeOf(FutureTask<Row> reading) {
        try {
            // Rather than wait for the other threads, this one takes on what they have not begun.
            for (Runnable other;
                    !reading.isDone() && (other = readers.getQueue().poll()) != null; ) {
                other.run();
            }
            Row row = reading.get();
            return sql -> write(sql, row);
        } catch (ExecutionException e) {
            LOG.log(System.Logger.Level.ERROR, "A call could not be imported", e.getCause());
            unreadable++;
            return _ -> {};
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreFailure("The import was interrupted.", e);
        }
    }

    private Row read(PastCall past, Site site) {
        Effects effects = policy.effects(new Subject(past.call(), site));
        KeptCall kept = KeptCall.of(past.call(), CallSecrets.mask(effects));
        return new Row(
                past.conversation(),
                site.project(),
                past.id(),
                past.at(),
                requireNonNullElse(past.endedAt(), past.at().plus(LONGEST_WAIT)),
                past.cwd().toString(),
                past.call().name(),
                past.subagent(),
                past.ending(),
                kept.gist(),
                kept.whole(),
                kept.toJson(),
                RecordedEffects.of(effects));
    }

    private void write(Sql sql, Row call) {
        long conversation = row(sql, call.conversation(), call.project(), call.at());
        PastEnding ending = call.ending();
        long same = same(sql, call, conversation);
        if (same != 0) {
            // It may have been under way at the last import. No hook is told of a no in the agent's own prompt.
            sql.update(
                    "UPDATE calls SET decision = ?, decided_by = ?, ran = ?3, reason = ? WHERE id = ? AND (imported OR (? AND "
                            + EventRows.LEFT_OPEN + ")) AND ran IS NULL AND ?3 IS NOT NULL",
                    ending.decision.key(),
                    ending.by.key(),
                    ending.ran,
                    ending.reason,
                    same,
                    ending == PastEnding.REFUSED_BY_PERSON);
        }
        if (same != 0 || claimLiveTwin(sql, call, conversation)) {
            known++;
            return;
        }
        long id = CallIds.imported(millis(call.at()));
        while (sql.update(
                        INSERT,
                        id,
                        conversation,
                        millis(call.at()),
                        ending.decision.key(),
                        ending.by.key(),
                        ending.ran,
                        ending.reason,
                        call.tool(),
                        call.subagent(),
                        call.gist(),
                        call.cwd(),
                        call.whole(),
                        call.json(),
                        call.effects().write(),
                        !call.effects().dangers().isEmpty(),
                        now,
                        call.id())
                == 0) {
            id += 2;
        }
        added++;
        refused += ending.isRefusal() ? 1 : 0;
        markImported(sql, call.conversation(), conversation);
    }

    /** The id of the call's record, or 0. */
    private static long same(Sql sql, Row call, long conversation) {
        String agent = call.conversation().agent();
        return PastCall.isUnique(call.id())
                ? sql.number(SAME_ID, call.id(), agent, call.tool(), call.gist(), conversation)
                : sql.number(
                        SAME_ID_AND_TIME,
                        call.id(),
                        agent,
                        call.tool(),
                        call.gist(),
                        conversation,
                        CallIds.firstAt(millis(call.at().minus(SLACK))),
                        CallIds.firstAt(call.until().plus(SLACK).toEpochMilli()),
                        millis(call.at()),
                        call.json(),
                        call.ending().ran != null);
    }

    private boolean claimLiveTwin(Sql sql, Row call, long conversation) {
        return sql.update(
                        CLAIM_LIVE_TWIN,
                        call.id(),
                        conversation,
                        CallIds.firstAt(call.at().minus(SLACK).toEpochMilli()),
                        CallIds.firstAt(call.until().plus(SLACK).toEpochMilli()),
                        call.tool(),
                        call.gist(),
                        PastCall.PART)
                > 0;
    }

    private long row(Sql sql, ConversationId id, Path project, Instant at) {
        return rows.computeIfAbsent(id, _ -> {
            long row = ConversationTable.row(sql, id);
            if (row == 0) {
                row = ConversationTable.ensure(sql, id, project, millis(at));
                markImported(sql, id, row);
            }
            return row;
        });
    }

    private void markImported(Sql sql, ConversationId id, long row) {
        if (markedImported.add(row)) {
            conversations.add(id);
            sql.update("UPDATE conversations SET imported = 1 WHERE id = ? AND NOT imported", row);
        }
    }

    private Site site(Path project, Path cwd) {
        Site site = lastSite;
        if (site == null || !site.cwd().equals(cwd) || !site.project().equals(project)) {
            lastSite = site = Checkout.site(project, cwd);
        }
        return site;
    }

    /** A time that has not come yet would put the call above every later one. */
    private static long millis(Instant at) {
        return Math.min(at.toEpochMilli(), System.currentTimeMillis());
    }

    private static String key(Path transcript) {
        return Sha256.of(transcript.toString());
    }
}
