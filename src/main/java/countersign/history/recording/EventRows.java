package countersign.history.recording;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.calls.CallIds;
import countersign.history.calls.RecordedEffects;
import countersign.history.calls.RuleId;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Sql;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns a batch of events into rows, in one transaction. Everything that an agent wrote is masked on the way. */
final class EventRows {
    static final int MAX_GIST = 300;
    private static final int MAX_REASON = 2000;

    /** A live call that the console left to the agent's own prompt. An agent words the interruption of an allowed one as a no too. */
    static final String LEFT_OPEN = "decision <> 'allow' AND (decision, decided_by) <> ('deny', 'human')";

    /** Not "OR REPLACE", which would bypass the triggers that count. Word that a call ran can overtake its answer. */
    private static final String INSERT_CALL = """
            INSERT INTO calls (id, conversation, at, decision, decided_by, answer, tool, subagent, reason,
                gist, cwd, whole, call, screened, effects, dangerous, ran, agent_id)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
            ON CONFLICT DO UPDATE SET at = ?3, decision = ?4, decided_by = ?5, answer = ?6, subagent = ?8, reason = ?9,
                gist = ?10, cwd = ?11, whole = ?12, call = ?13, screened = ?14, effects = ?15, dangerous = ?16,
                ran = coalesce(ran, ?17)""";

    private record Use(long count, long last) {
        Use and(Use later) {
            return new Use(count + later.count, later.last);
        }
    }

    /** A rule without its grant, whose JSON is slow to compare. */
    private record RuleKey(
            Origin origin, Side side, Entry entry, @Nullable Path project, long conversation) {}

    private final Sql sql;
    private final LongSupplier freshIds;
    private final Map<ConversationId, Long> rows = new HashMap<>();
    private final Map<Long, Long> lastActive = new HashMap<>();

    private final Map<Long, Use> uses = new HashMap<>();

    // A batch has few rules and reasons, many times over.
    private final Map<RuleKey, Long> ruleIds = new HashMap<>();
    private final Map<String, String> reasons = new HashMap<>();

    private EventRows(Sql sql, LongSupplier freshIds) {
        this.sql = sql;
        this.freshIds = freshIds;
    }

    static void write(Sql sql, List<Event> batch, LongSupplier freshIds) {
        sql.transaction(() -> new EventRows(sql, freshIds).writeAll(batch));
    }

    static long highestId(Sql sql) {
        return sql.number("SELECT seq FROM sqlite_sequence WHERE name = 'calls'");
    }

    private int writeAll(List<Event> batch) {
        for (Event event : batch) {
            long at = event.at().toEpochMilli();
            long row = rows.computeIfAbsent(
                    event.conversation(), id -> ConversationTable.ensure(sql, id, event.project(), at));
            lastActive.merge(row, at, Math::max);
            switch (event) {
                case Event.Decided call -> insert(call, row);
                case Event.Ran ran -> {
                    sql.update("UPDATE calls SET ran = 1 WHERE id = ? AND conversation = ?", ran.id(), row);
                    if (ran.ownPrompt()) {
                        leaveToTerminal(ran.id(), row, Outcome.By.WITHDRAWN, Outcome.By.EXPIRED);
                    }
                }
                case Event.Prompted prompted -> leaveToTerminal(prompted.id(), row, Outcome.By.AGENT);
                case Event.Declined declined ->
                    sql.update(
                            "UPDATE calls SET decision = 'deny', decided_by = 'terminal', ran = 0, reason = ? WHERE id = ? AND conversation = ? AND ran IS NULL AND "
                                    + LEFT_OPEN,
                            Outcome.REFUSED_IN_TERMINAL.reason(),
                            declined.id(),
                            row);
                case Event.Seen seen -> {
                    if (seen.title() != null) {
                        sql.update(
                                "UPDATE conversations SET title = ? WHERE id = ? AND title IS NULL", seen.title(), row);
                    }
                }
            }
        }
        lastActive.forEach((row, at) ->
                sql.update("UPDATE conversations SET active_at = ?1 WHERE id = ?2 AND active_at < ?1", at, row));
        uses.forEach((id, use) ->
                sql.update("UPDATE rules SET uses = uses + ?, used_at = ? WHERE id = ?", use.count(), use.last(), id));
        return batch.size();
    }

    private void leaveToTerminal(long call, long conversation, Outcome.By... recorded) {
        Outcome outcome = Outcome.IN_TERMINAL;
        for (Outcome.By by : recorded) {
            sql.update(
                    "UPDATE calls SET decision = ?, decided_by = ?, reason = ? WHERE id = ? AND conversation = ? AND decided_by = ?",
                    outcome.decision().key(),
                    outcome.by().key(),
                    outcome.reason(),
                    call,
                    conversation,
                    by.key());
        }
    }

    private void insert(Event.Decided event, long conversation) {
        ToolCall call = event.subject().call();
        JsonNode edited = event.outcome().editedInput();
        KeptCall kept = KeptCall.of(edited == null ? call : call.withInput(edited), event.input());
        // An id that was given out before a backup was restored can be that of another call.
        long id = sql.number(
                                "SELECT 1 FROM calls WHERE id = ? AND NOT (conversation = ? AND tool = ? AND decision = 'pass')",
                                event.id(),
                                conversation,
                                call.name())
                        == 0
                ? event.id()
                : freshIds.getAsLong();
        String agentId = event.agentId() == null ? null : Visible.shorten(event.agentId(), PastCall.MAX_ID);
        if (agentId != null) {
            removeImported(event, agentId, conversation, edited == null ? kept.gist() : null);
        }
        RecordedEffects effects = event.effects();
        sql.update(
                INSERT_CALL,
                id,
                conversation,
                event.at().toEpochMilli(),
                event.outcome().decision().key(),
                event.outcome().by().key(),
                event.answer(),
                call.name(),
                event.subagent(),
                reasons.computeIfAbsent(event.outcome().reason(), reason -> Secrets.maskedStart(reason, MAX_REASON)),
                kept.gist(),
                event.subject().site().cwd().toString(),
                kept.whole(),
                kept.toJson(),
                event.screened(),
                effects == null ? null : effects.write(),
                effects == null ? null : !effects.dangers().isEmpty(),
                event.ran(),
                agentId);
        for (Rule rule : event.rules()) {
            link(event, id, rule, conversation);
        }
    }

    /**
     * An import may have found the call in the transcript while it waited. Where ids are reused, an earlier call that has
     * ended is another one. Left to choose, SQLite reads all the conversation's calls.
     *
     * @param gist null if the person has edited the call
     */
    private void removeImported(Event.Decided event, String agentId, long conversation, @Nullable String gist) {
        boolean unique = PastCall.isUnique(agentId);
        sql.update(
                """
                DELETE FROM calls WHERE id = (
                    SELECT id FROM calls INDEXED BY calls_by_agent_id
                    WHERE agent_id = ? AND conversation = ? AND tool = ? AND imported AND id > ?
                        AND (? OR (gist = coalesce(?, gist) AND ran IS NULL))
                    ORDER BY id DESC LIMIT 1)""",
                agentId,
                conversation,
                event.subject().call().name(),
                unique
                        ? 0
                        : CallIds.firstAt(
                                event.at().minus(ImportWriter.LONGEST_WAIT).toEpochMilli()),
                unique,
                gist);
    }

    private void link(Event.Decided event, long call, Rule rule, long conversation) {
        boolean made = event.outcome().by() == Outcome.By.HUMAN;
        long id = ruleIds.computeIfAbsent(
                new RuleKey(rule.origin(), rule.side(), rule.entry(), rule.project(), conversation),
                _ -> register(event, rule, conversation));
        if (sql.update("INSERT OR IGNORE INTO call_rules VALUES (?, ?, ?)", id, call, made) == 1 && !made) {
            uses.merge(id, new Use(1, event.at().toEpochMilli()), Use::and);
        }
    }

    private long register(Event.Decided event, Rule rule, long conversation) {
        long id = RuleId.of(rule, event.conversation(), event.project());
        sql.update(
                "INSERT OR IGNORE INTO rules (id, origin, side, conversation, project, text) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                rule.origin().key(),
                rule.side().key(),
                rule.origin() == Origin.CONVERSATION || rule.origin() == Origin.TURN ? conversation : null,
                rule.origin() == Origin.PROJECT
                        ? requireNonNullElse(rule.project(), event.project()).toString()
                        : null,
                Secrets.maskedStart(rule.text(), MAX_GIST));
        return id;
    }
}
