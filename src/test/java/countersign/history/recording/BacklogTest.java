package countersign.history.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.history.db.Recovery;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Calls that arrive faster than the database takes them. */
class BacklogTest {
    /** Each of these fills a sixth of the backlog. */
    private static final ToolCall LARGE = new ToolCall("note", Json.object().put("text", "x ".repeat(4 << 20)));

    private static final int CALLS = 20;

    private final List<String> problems = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aCallerThatOutrunsTheDiskWaitsAndLosesNothing() throws Exception {
        try (var database = new Recovery(folder.resolve("history.db"), true, problems::add).database()) {
            try (var log = new ActivityLog(database, problems::add)) {
                Thread caller = Thread.ofPlatform().unstarted(() -> record(log));
                // No batch is written while a conversation is being erased.
                log.forget(new ConversationId("other", "one"), () -> {
                    caller.start();
                    await().atMost(Programs.PATIENCE)
                            .failFast("the caller was never held up", () -> !caller.isAlive())
                            .until(() -> caller.getState() == Thread.State.BLOCKED);
                });
                caller.join();
            }
            assertThat(database.writer().number("SELECT count(*) FROM calls")).isEqualTo(CALLS);
        }
        assertThat(problems).isEmpty();
    }

    @Test
    void pastItsLimitTheBacklogOfADatabaseThatFailsSaysWhatIsMissing() {
        try (var database = new Recovery(folder.resolve("history.db"), true, problems::add).database()) {
            try (var log = new ActivityLog(database, problems::add)) {
                database.writer().script("PRAGMA query_only = ON");
                record(log);
                database.writer().script("PRAGMA query_only = OFF");
            }
            assertThat(database.writer().number("SELECT count(*) FROM calls")).isEqualTo(6);
        }
        assertThat(problems).first().asString().contains("read-only");
        assertThat(problems).last().asString().contains("missing from Activity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"too deep", "rejected"})
    void aCallThatCannotBeRecordedHoldsUpNoOther(String fault) {
        JsonNode deep = Json.array();
        for (int i = 0; i < 200_000; i++) {
            deep = Json.array().add(deep);
        }
        try (var database = new Recovery(folder.resolve("history.db"), true, problems::add).database()) {
            database.writer()
                    .script("CREATE TRIGGER picky BEFORE INSERT ON calls WHEN new.tool = 'rejected'"
                            + " BEGIN SELECT RAISE(ABORT, 'no'); END");
            try (var log = new ActivityLog(database, problems::add)) {
                log.add(allowed(log, new ToolCall("before", Json.object()), null));
                log.add(allowed(log, new ToolCall(fault, Json.object()), fault.equals("too deep") ? deep : null));
                log.add(allowed(log, new ToolCall("after", Json.object()), null));
                log.flush();
                log.add(allowed(log, new ToolCall("later", Json.object()), null));
            }
            assertThat(database.writer().list("SELECT tool FROM calls ORDER BY id", row -> row.getString(1)))
                    .containsExactly("before", "after", "later");
        }
        assertThat(problems).singleElement().asString().contains("missing from Activity");
    }

    private Event allowed(ActivityLog log, ToolCall call, @Nullable JsonNode edited) {
        var subject = new Subject(call, new Site(folder, List.of(folder)));
        var outcome = new Outcome(Outcome.Decision.ALLOW, Outcome.By.CONFIG, "", edited);
        return new Event.Decided(
                log.nextId(),
                RecordingConsole.FIRST,
                Instant.now(),
                subject,
                call.input(),
                null,
                null,
                null,
                outcome,
                false,
                null,
                null,
                List.of());
    }

    private void record(ActivityLog log) {
        for (int i = 0; i < CALLS; i++) {
            log.add(allowed(log, LARGE, null));
        }
    }
}
