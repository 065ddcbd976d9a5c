package countersign.history.calls;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import countersign.policy.Origin;
import countersign.text.Json;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Reads the record of calls, newest first. Every method throws {@link StoreFailure} on failure. */
public final class CallQueries {
    /** As {@code before}: start at the newest call. */
    public static final long NEWEST = Long.MAX_VALUE;

    /** How many calls one read looks through. This, not an index for each filter, keeps every read short. */
    private static final int STRETCH = 20_000;

    private static final int DETAILS_AT_ONCE = 250;

    private static final String SUMMARY =
            "c.id, c.at, c.tool, c.gist, c.decision, c.decided_by, c.ran, c.answer, c.effects, c.imported,"
                    + " v.agent, v.session, v.title, v.project";
    private static final String DETAIL = SUMMARY + ", c.subagent, c.reason, c.cwd, c.whole, c.call";

    private final Database database;

    public CallQueries(Database database) {
        this.database = database;
    }

    /** Up to {@code limit} calls with ids below {@code before}. A page may be short, even empty, and have older ones. */
    public CallPage page(CallFilter filter, long before, int limit) {
        var selection = new CallSelection(database.browser(), filter);
        long top = selection.candidateBelow(before);
        long lowest = selection.floor(top, STRETCH);
        List<RecordedCall> calls = selection.list(SUMMARY, this::summary, lowest, top, limit);
        long floor = calls.size() == limit ? calls.getLast().id() : lowest;
        return new CallPage(
                calls, before == NEWEST ? top : before - 1, selection.candidateBelow(floor) == 0 ? 0 : floor);
    }

    /** The newest calls of a slice, however far apart they are. */
    public List<RecordedCall> latest(Slice slice, int limit) {
        var selection = new CallSelection(database.browser(), CallFilter.of(slice));
        return selection.list(SUMMARY, this::summary, 0, selection.candidateBelow(NEWEST), limit);
    }

    /** All that is recorded of every call that passes, read a part at a time as the stream is consumed. */
    public Stream<CallDetail> details(CallFilter filter) {
        record Part(List<CallDetail> calls, long top, long floor) {}
        var selection = new CallSelection(database.browser(), filter);
        long revision = importRevision();
        boolean mayBeRenumbered = CallIds.anyToRenumber(database.browser());
        LongFunction<Part> below = before -> {
            long top = selection.candidateBelow(before);
            long floor = selection.floor(top, DETAILS_AT_ONCE);
            // With no limit, since an import may add calls between the two ids at any moment.
            List<CallDetail> calls = selection.list(DETAIL, this::detail, floor, top, Integer.MAX_VALUE);
            if (mayBeRenumbered && importRevision() != revision) {
                throw new StoreFailure("An import is renumbering the calls. Try again when it has finished.");
            }
            return new Part(calls, top, floor);
        };
        return Stream.iterate(below.apply(NEWEST), part -> part.top() > 0, part -> below.apply(part.floor()))
                .flatMap(part -> part.calls().stream());
    }

    /** Changes when an import has put calls among the others, so that what was read of them is no longer complete. */
    public long importRevision() {
        return database.browser().number("SELECT revision FROM imports");
    }

    public Optional<CallDetail> detail(long id) {
        return byId(DETAIL, this::detail, List.of(id)).stream().findFirst();
    }

    /** Those of the calls that are still recorded, as they are now. */
    public List<RecordedCall> reread(List<RecordedCall> calls) {
        return byId(SUMMARY, this::summary, calls.stream().map(RecordedCall::id).toList());
    }

    private <T> List<T> byId(String columns, Sql.Row<T> reader, List<Long> ids) {
        return database.browser()
                .list(
                        "SELECT " + columns + " FROM calls c CROSS JOIN conversations v ON v.id = c.conversation"
                                + " WHERE c.id IN (SELECT value FROM json_each(?)) ORDER BY c.id DESC",
                        reader,
                        ids.toString());
    }

    private RecordedCall summary(ResultSet row) throws SQLException {
        long id = row.getLong("id");
        String effects = row.getString("effects");
        return new RecordedCall(
                id,
                Instant.ofEpochMilli(row.getLong("at")),
                new ConversationId(row.getString("agent"), row.getString("session")),
                row.getString("title"),
                Path.of(row.getString("project")),
                row.getString("tool"),
                row.getString("gist"),
                Outcome.Decision.valueOf(constant(row, "decision")),
                Outcome.By.valueOf(constant(row, "decided_by")),
                row.getObject("ran") == null ? null : row.getBoolean("ran"),
                row.getString("answer"),
                effects == null ? null : RecordedEffects.read(effects),
                rules(id),
                row.getObject("imported") != null);
    }

    private CallDetail detail(ResultSet row) throws SQLException {
        return new CallDetail(
                summary(row),
                row.getString("subagent"),
                row.getString("reason"),
                row.getString("cwd"),
                Json.parse(row.getString("call")).path("input"),
                row.getBoolean("whole"));
    }

    private List<RecordedRule> rules(long call) {
        return database.browser()
                .list(
                        "SELECT r.id, r.origin, r.side, r.project, r.text, k.made FROM call_rules k JOIN rules r ON r.id = k.rule"
                                + " WHERE k.call = ?",
                        row -> new RecordedRule(
                                row.getLong("id"),
                                Origin.valueOf(constant(row, "origin")),
                                Side.valueOf(constant(row, "side")),
                                row.getString("project") == null ? null : Path.of(row.getString("project")),
                                row.getString("text"),
                                row.getBoolean("made")),
                        call);
    }

    private static String constant(ResultSet row, String column) throws SQLException {
        return row.getString(column).toUpperCase(Locale.ROOT);
    }
}
