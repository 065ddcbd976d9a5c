package countersign.history.calls;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import countersign.history.recording.KeptCall;
import countersign.text.Json;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;

/** What the record of calls says about grants: where each came from, how much it was used, and the calls to try an edit on. */
public final class GrantRecords {
    private static final String CALLS =
            "SELECT calls.id, calls.at, calls.gist, calls.cwd, calls.whole, calls.call, agent, session, project,"
                    + " calls.decision, calls.decided_by,"
                    + " calls.screened OR calls.decided_by = 'agent' AS screened,"
                    + " calls.ran IS NULL AND calls.imported IS NULL AND (calls.decided_by = 'terminal' OR calls.decision = 'hand_back') AS untold,"
                    + " (SELECT group_concat(rule) FROM call_rules WHERE call_rules.call = calls.id) AS rules"
                    + " FROM calls JOIN conversations ON conversations.id = calls.conversation ";

    public record Use(long count, @Nullable Instant last) {
        public static final Use NEVER = new Use(0, null);
    }

    /**
     * A recorded call.
     *
     * @param screened whether the agent's own rules were still to come, so that an allow grant made no difference
     * @param untold whether the agent's own prompt asked, and nothing says what came of it
     * @param rules the ids of those that decided it or were made from it
     */
    public record Past(
            long id,
            ConversationId conversation,
            Instant at,
            String gist,
            Path project,
            Path cwd,
            KeptCall kept,
            Outcome.Decision decision,
            Outcome.By by,
            boolean screened,
            boolean untold,
            Set<Long> rules) {}

    /** The rule that a reason quotes, and within it the start that no mask, escape or cut has changed. */
    private static final Pattern QUOTED_RULE = Pattern.compile(
            "the rule \"(([ -~&&[^\\\\]]*?)(?:[^ -\\[\\]-~].*?)?)\" (?:of this |of the project |in config|for every )",
            Pattern.DOTALL);

    private final Database database;

    public GrantRecords(Database database) {
        this.database = database;
    }

    /** By rule id. A rule that never took part in a call is left out. */
    public Map<Long, Use> uses(Collection<Long> rules) {
        ArrayNode ids = Json.array();
        rules.forEach(ids::add);
        return database
                .browser()
                .list(
                        "SELECT id, uses, used_at FROM rules WHERE uses > 0 AND id IN (SELECT value FROM json_each(?))",
                        row -> Map.entry(row.getLong(1), new Use(row.getLong(2), Instant.ofEpochMilli(row.getLong(3)))),
                        Json.compact(ids))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The call whose answer last made this grant. */
    public Optional<Past> source(long rule) {
        return database.browser()
                .first(
                        CALLS + "WHERE calls.id = (SELECT max(call) FROM call_rules WHERE rule = ? AND made)",
                        GrantRecords::past,
                        rule);
    }

    public List<Past> latest(int limit) {
        return database.browser().list(CALLS + "ORDER BY calls.id DESC LIMIT ?", GrantRecords::past, limit);
    }

    public List<Past> latest(ConversationId conversation, int limit) {
        return database.browser()
                .list(
                        CALLS + "WHERE agent = ? AND session = ? ORDER BY calls.id DESC LIMIT ?",
                        GrantRecords::past,
                        conversation.agent(),
                        conversation.session(),
                        limit);
    }

    public List<Past> latest(Path project, int limit) {
        // The ids are picked from the indexes alone, so that only the calls wanted are read.
        return database.browser()
                .list(
                        CALLS + "WHERE calls.id IN (SELECT id FROM calls WHERE conversation IN"
                                + " (SELECT id FROM conversations WHERE project = ?) ORDER BY id DESC LIMIT ?) ORDER BY calls.id DESC",
                        GrantRecords::past,
                        project.toString(),
                        limit);
    }

    /**
     * The latest calls that the person refused, however old, in one project or in all. Those that a list refused are left
     * out: the list still speaks for them, and they could crowd out the rest.
     */
    public List<Past> refused(@Nullable Path project, int limit) {
        return database.browser()
                .list(
                        CALLS.replace(" JOIN ", " CROSS JOIN ")
                                + "WHERE calls.decision = 'deny' AND calls.decided_by NOT IN"
                                + " ('expired', 'closed', 'withdrawn', 'project', 'user', 'config')"
                                + " AND (?1 IS NULL OR project = ?1) ORDER BY calls.id DESC LIMIT ?2",
                        GrantRecords::past,
                        project == null ? null : project.toString(),
                        limit);
    }

    /** Differs once any program has written to the history. Reads no table. */
    public long revision() {
        return database.browser().number("PRAGMA data_version");
    }

    /** Differs once calls of the project have been added or removed. */
    public List<Long> stamp(Path project) {
        return database.browser()
                .first(
                        "SELECT count(*), max(id) FROM calls WHERE conversation IN (SELECT id FROM conversations WHERE project = ?)",
                        row -> List.of(row.getLong(1), row.getLong(2)),
                        project.toString())
                .orElseThrow();
    }

    /** Hands a rule's uses and calls on to the id that it has from now on. */
    public void renumber(long from, long to) {
        Sql sql = database.writer();
        sql.transaction(() -> sql.update("UPDATE OR REPLACE rules SET id = ? WHERE id = ?", to, from)
                + sql.update("UPDATE OR REPLACE call_rules SET rule = ? WHERE rule = ?", to, from));
    }

    /** Gives a rule another text, also where the reasons of its calls quote it. */
    public void reword(long rule, String text) {
        record Reason(long call, String text, String rule) {}
        Sql sql = database.writer();
        sql.transaction(() -> {
            for (Reason reason : sql.list(
                    "SELECT calls.id, reason, text FROM call_rules JOIN calls ON calls.id = call_rules.call"
                            + " JOIN rules ON rules.id = rule WHERE rule = ? AND NOT made",
                    row -> new Reason(row.getLong(1), row.getString(2), row.getString(3)),
                    rule)) {
                Matcher quote = QUOTED_RULE.matcher(reason.text());
                // Of the rules that allow a call together, only one is quoted.
                if (quote.find() && reason.rule().startsWith(quote.group(2))) {
                    String reworded = reason.text().substring(0, quote.start(1))
                            + text
                            + reason.text().substring(quote.end(1));
                    sql.update("UPDATE calls SET reason = ? WHERE id = ?", reworded, reason.call());
                }
            }
            return sql.update("UPDATE rules SET text = ? WHERE id = ?", text, rule);
        });
    }

    private static Past past(ResultSet row) throws SQLException {
        String rules = row.getString("rules");
        return new Past(
                row.getLong("id"),
                new ConversationId(row.getString("agent"), row.getString("session")),
                Instant.ofEpochMilli(row.getLong("at")),
                row.getString("gist"),
                Path.of(row.getString("project")),
                Path.of(row.getString("cwd")),
                KeptCall.read(row.getString("call"), row.getBoolean("whole")),
                Outcome.Decision.valueOf(row.getString("decision").toUpperCase(Locale.ROOT)),
                Outcome.By.valueOf(row.getString("decided_by").toUpperCase(Locale.ROOT)),
                row.getBoolean("screened"),
                row.getBoolean("untold"),
                rules == null
                        ? Set.of()
                        : Stream.of(rules.split(",", -1)).map(Long::valueOf).collect(Collectors.toSet()));
    }
}
