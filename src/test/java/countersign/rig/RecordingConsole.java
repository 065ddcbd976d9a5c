package countersign.rig;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.history.calls.CallDetail;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.calls.RecordedCall;
import countersign.history.db.Sql;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Makes calls on a real console, as an agent and a person would, and leaves them recorded. */
public record RecordingConsole(Console console, Path project) {
    public static final ConversationId FIRST = new ConversationId("claude", "first");

    public static RecordingConsole in(Path folder, String config) throws IOException {
        Path real = folder.toRealPath();
        Home home = Home.of(Map.of(
                "HOME",
                real.toString(),
                "COUNTERSIGN_HOME",
                real.resolve("home").toString()));
        home.create();
        Files.writeString(home.config(), config);
        return new RecordingConsole(
                new Console(home),
                Files.createDirectories(real.resolve("shop/.git")).getParent());
    }

    /** A configuration that allows {@code ls} and refuses {@code rm}. */
    public static String config(String history) {
        return """
                {"history": {%s}, "approvals": {
                  "allow": [{"type": "shell", "matcher": "prefix", "pattern": "ls"}],
                  "deny": [{"type": "shell", "matcher": "prefix", "pattern": "rm"}]}}""".formatted(history);
    }

    /** Calls that a rule decides; one that would wait is withdrawn. */
    public void run(ConversationId conversation, String... commands) {
        for (String command : commands) {
            submit(conversation, command).cancel(false);
        }
        console.activity().flush();
    }

    public void run(String... commands) {
        run(FIRST, commands);
    }

    /** {@code ls NAME0}, {@code ls NAME1} and so on. */
    public void list(String name, int count) {
        run(IntStream.range(0, count).mapToObj(i -> "ls " + name + i).toArray(String[]::new));
    }

    /** Returns the call's id. */
    public long answer(String command, Choice choice) {
        assertThat(submit(FIRST, command)).isNotDone();
        Pending pending = console.waiting().list().getLast();
        console.gate().answer(pending, Answer.of(choice, Proposals.exact(pending.subject())));
        return pending.id();
    }

    public CallQueries queries() {
        return new CallQueries(console.database());
    }

    public List<String> gists(CallFilter filter) {
        return queries().page(filter, CallQueries.NEWEST, 10_000).calls().stream()
                .map(RecordedCall::gist)
                .toList();
    }

    /** The id of the call at this place in the record, which begins at 0. */
    public long id(int place) {
        return queries()
                .page(CallFilter.ALL, CallQueries.NEWEST, 10_000)
                .calls()
                .reversed()
                .get(place)
                .id();
    }

    /** Puts as many copies of this call, without rules, just above it. */
    public void pad(long id, int copies) {
        outside("""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
        INSERT INTO calls (id, conversation, at, decision, decided_by, tool, reason, gist, cwd, whole, call)
        SELECT id + i, conversation, at, decision, decided_by, tool, reason, gist, cwd, whole, call FROM calls, n WHERE id = %d""".formatted(copies, id));
    }

    /** Runs statements as another program would. */
    public void outside(String script) {
        try (var sql = new Sql(Sql.uri(console.home().database()), "outsider", new org.sqlite.SQLiteConfig())) {
            sql.script(script);
        }
    }

    private CompletableFuture<Outcome> submit(ConversationId conversation, String command) {
        var call = new ToolCall("Bash", Json.object().put("command", command));
        return console.gate()
                .submit(Request.of(conversation, new Turn.Named("1"), project, call, Duration.ofMinutes(5)));
    }

    /** Oldest first, as "allow human true": decision, decider and whether it ran. */
    public static List<String> record(Console console) {
        console.activity().flush();
        return new CallQueries(console.database())
                .details(CallFilter.ALL)
                .map(CallDetail::call)
                .map(call -> call.decision().key() + " " + call.by().key() + " " + call.ran())
                .toList()
                .reversed();
    }
}
