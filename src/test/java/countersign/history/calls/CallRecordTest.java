package countersign.history.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import countersign.history.recording.ActivityLog;
import countersign.history.recording.Pruner;
import countersign.history.recording.Remasking;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CallRecordTest {
    @TempDir
    Path folder;

    RecordingConsole calls;

    @BeforeEach
    void open() throws IOException {
        calls = RecordingConsole.in(folder, RecordingConsole.config("\"keepDays\": 30"));
    }

    @AfterEach
    void close() {
        calls.console().close();
    }

    @Test
    void eachFilterNarrowsTheCalls() {
        var other = new ConversationId("codex", "first");
        calls.run("ls a", "rm b", "make c");
        new RecordingConsole(calls.console(), folder).run(other, "ls d");
        CallFilter all = CallFilter.ALL;

        assertThat(calls.gists(all)).containsExactly("ls d", "make c", "rm b", "ls a");
        assertThat(calls.gists(all.narrowed(Outcome.Decision.DENY, null, null, null, "")))
                .containsExactly("make c", "rm b");
        assertThat(calls.gists(all.narrowed(Outcome.Decision.DENY, Outcome.By.CONFIG, null, null, "")))
                .containsExactly("rm b");
        assertThat(calls.gists(all.narrowed(null, null, "codex", null, ""))).containsExactly("ls d");
        assertThat(calls.gists(all.narrowed(null, null, null, calls.project(), "LS")))
                .containsExactly("ls a");
        assertThat(calls.gists(all.narrowed(null, null, null, null, "bash"))).hasSize(4);
        assertThat(calls.gists(CallFilter.of(other))).containsExactly("ls d");
        assertThat(calls.gists(CallFilter.of(new ConversationId("codex", "unknown"))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%", "_", "\\", "'", "\"", "$0", "?", "é"})
    void searchTextIsLiteral(String text) {
        calls.run("make plain", "make " + text + "!");
        assertThat(calls.gists(CallFilter.ALL.narrowed(null, null, null, null, text)))
                .containsExactly("make " + text + "!");
    }

    @Test
    void aGrantLeadsToTheCallThatMadeItAndThoseItDecided() {
        long first = calls.answer("make", Choice.SESSION);
        calls.run("ls", "make");
        RecordedRule made =
                calls.queries().detail(first).orElseThrow().call().rules().getFirst();

        assertThat(calls.queries()
                        .page(CallFilter.ofRule(made.id()), CallQueries.NEWEST, 10)
                        .calls())
                .extracting(RecordedCall::by, call -> call.rules().getFirst().made())
                .containsExactly(tuple(Outcome.By.CONVERSATION, false), tuple(Outcome.By.HUMAN, true));
    }

    @Test
    void pagesMissNothingAcrossGapsInTheIds() {
        calls.run("ls 1", "ls 2", "ls 3", "ls 4", "ls 5");
        calls.outside("UPDATE calls SET id = json_array(1, 20001, 20002, 40002, id) ->> (substr(gist, 4) - 1)");
        for (int limit = 1; limit <= 3; limit++) {
            List<String> seen = new ArrayList<>();
            for (long before = CallQueries.NEWEST; before > 0; ) {
                CallPage page = calls.queries().page(CallFilter.ALL, before, limit);
                page.calls().forEach(call -> seen.add(call.gist()));
                before = page.floor();
            }
            assertThat(seen).containsExactly("ls 5", "ls 4", "ls 3", "ls 2", "ls 1");
        }
    }

    @Test
    void aReadingOfAllCallsSkipsNoneWhenThoseAlreadyReadAreDeleted() {
        var other = new ConversationId("codex", "other");
        calls.list("f", 300);
        calls.run(other, "ls newest");
        Iterator<CallDetail> reading = calls.queries().details(CallFilter.ALL).iterator();
        assertThat(reading.next().call().gist()).isEqualTo("ls newest");
        calls.outside("DELETE FROM calls WHERE gist = 'ls newest'");

        assertThat(reading).toIterable().hasSize(300);
    }

    @Test
    void aReadingOfAllCallsFailsRatherThanSkipThoseThatAnImportRenumbers() {
        calls.list("f", 300);
        calls.outside("UPDATE calls SET id = substr(gist, 5) + 1");
        Iterator<CallDetail> reading = calls.queries().details(CallFilter.ALL).iterator();
        assertThat(reading.next().call().gist()).isEqualTo("ls f299");
        while (CallIds.renumberSome(calls.console().database().writer())) {}

        assertThatThrownBy(() -> reading.forEachRemaining(_ -> {})).hasMessageContaining("An import is renumbering");
    }

    @Test
    void callsThatAnImportRenumbersWhileTheyAreBeingRemaskedAreNotPassedOver() {
        calls.list("f", 5);
        // An import has renumbered the newest, and has yet to come to the others.
        calls.outside("""
                UPDATE calls SET id = substr(gist, 5) + 1 WHERE gist <> 'ls f4';
                UPDATE calls SET effects = NULL, dangerous = NULL""");
        close();
        calls.outside("DELETE FROM remasking; INSERT INTO remasking SELECT max(id) FROM calls");

        try (var database = Database.existing(calls.console().home().database())) {
            Remasking remasking;
            synchronized (database.writer()) {
                remasking = new Remasking(database, calls.console().rules().policy(), Instant.now(), _ -> true);
                await().atMost(Programs.PATIENCE)
                        .until(() -> Thread.getAllStackTraces().values().stream()
                                .anyMatch(stack -> stack.length > 1
                                        && stack[0].getMethodName().equals("transaction")
                                        && stack[1].getClassName().equals(Remasking.class.getName())));
                CallIds.renumberSome(database.writer());
            }
            try (remasking) {
                await().atMost(Programs.PATIENCE)
                        .until(() -> database.browser().number("SELECT up_to FROM remasking") < 0);
            }

            assertThat(database.browser().list("SELECT ifnull(effects, '') FROM calls", row -> row.getString(1)))
                    .hasSize(5)
                    .containsOnly("read");
        }
    }

    @Test
    void pruningTakesOnlyOldCallsThatNoPersonAnswered() {
        calls.answer("make", Choice.SESSION);
        calls.run("make");
        calls.list("old", 600);

        prune(29);
        assertThat(calls.gists(CallFilter.ALL)).hasSize(602);
        prune(31);
        assertThat(calls.gists(CallFilter.ALL)).containsExactly("make");
        Sql sql = calls.console().database().browser();
        assertThat(sql.list("SELECT uses FROM rules", row -> row.getInt(1))).containsExactlyInAnyOrder(1, 600);
        assertThat(sql.number("SELECT count(*) FROM call_rules")).isOne();
        assertThat(sql.number("SELECT allow_count FROM conversations")).isOne();
    }

    @Test
    void nothingIsPrunedWhileTheConfigurationIsUnreadable() throws IOException {
        calls.run("ls");
        Files.writeString(calls.console().home().config(), "{\"history\":");
        prune(10_000);
        assertThat(calls.gists(CallFilter.ALL)).containsExactly("ls");
    }

    @Test
    void anIdIsNotUsedAgainAfterPruningAndARestart() throws IOException {
        calls.run("ls a", "ls b");
        // As if the clock had been set back since.
        long last = calls.id(1) + 1_000_000_000;
        calls.outside("UPDATE sqlite_sequence SET seq = " + last + " WHERE name = 'calls'");
        prune(31);
        close();
        open();
        assertThat(calls.answer("make", Choice.ONCE)).isGreaterThan(last);
    }

    @Test
    void aHistoryInMemoryKeepsOnlyTheNewestCalls() throws IOException {
        close();
        calls = RecordingConsole.in(folder, RecordingConsole.config("\"enabled\": false"));
        calls.list("f", ActivityLog.IN_MEMORY_CALLS + 7);

        assertThat(calls.gists(CallFilter.ALL))
                .hasSize(ActivityLog.IN_MEMORY_CALLS)
                .endsWith("ls f7");
        assertThat(calls.console().database().browser().number("SELECT count(*) FROM call_rules"))
                .isEqualTo(ActivityLog.IN_MEMORY_CALLS);
    }

    @Test
    void anExportHasOneLineForEachFilteredCallAndIsPrivate() throws IOException {
        calls.answer("echo \"é\"\nexport API_TOKEN=hunter2hunter2", Choice.SESSION);
        calls.list("f", 450);
        calls.run("rm x");
        Path file = Files.writeString(folder.resolve("out.jsonl"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));

        assertThat(CallExport.write(
                        calls.queries(), CallFilter.ALL.narrowed(Outcome.Decision.ALLOW, null, null, null, ""), file))
                .isEqualTo(451);

        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(451).noneMatch(line -> line.contains("hunter2"));
        JsonNode oldest = Json.parse(lines.getLast());
        assertThat(oldest.at("/call/input/command").asString()).startsWith("echo \"é\"\nexport");
        assertThat(Stream.of("/by", "/answer", "/whole", "/rules/0/origin", "/rules/0/made")
                        .map(at -> oldest.at(at).asString()))
                .containsExactly("human", "session", "false", "conversation", "true");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void anExportThatFailsHalfwayLeavesTheOldFile() throws IOException {
        calls.list("f", 450);
        calls.outside("UPDATE calls SET call = '{' WHERE id = " + calls.id(0));
        Path out = Files.createDirectory(folder.resolve("out"));
        Path file = Files.writeString(out.resolve("calls.jsonl"), "old");

        assertThatThrownBy(() -> CallExport.write(calls.queries(), CallFilter.ALL, file))
                .isInstanceOf(BadInput.class);
        assertThat(file).hasContent("old");
        assertThat(out.toFile().list()).containsExactly("calls.jsonl");
    }

    private void prune(int daysFromNow) {
        Console console = calls.console();
        try (var pruner = new Pruner(console.database(), console.config()::get, Assertions::fail)) {
            pruner.prune(Instant.now().plus(Duration.ofDays(daysFromNow)));
        }
    }
}
