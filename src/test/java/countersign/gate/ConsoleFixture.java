package countersign.gate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.Outcome.By;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Side;
import countersign.history.db.Sql;
import countersign.policy.Verdict;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real console on a throw-away home, with one project and the moves that a person and an agent make. */
public abstract class ConsoleFixture {
    protected static final ConversationId FIRST = new ConversationId("test", "first");
    protected static final ConversationId SECOND = new ConversationId("test", "second");
    protected static final ToolCall BUILD = shell("make build");
    protected static final ToolCall DEPLOY = shell("make deploy");

    protected Path root;
    protected Path project;
    protected Home home;
    protected Console console;

    @BeforeEach
    protected void start(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        project = Files.createDirectories(root.resolve("project/.git")).getParent();
        home = Home.of(Map.of(
                "HOME",
                root.resolve("user").toString(),
                "COUNTERSIGN_HOME",
                root.resolve("home").toString()));
        home.create();
        console = new Console(home);
    }

    @AfterEach
    protected void stop() {
        console.close();
    }

    protected void restart() {
        console.close();
        console = new Console(home);
    }

    protected void stopAndDeleteDatabase() throws IOException {
        console.close();
        Files.delete(home.database());
    }

    protected static ToolCall shell(String command) {
        return new ToolCall("Bash", Json.object().put("command", command));
    }

    protected static Entry exactly(ToolCall shell) {
        return Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, shell.command());
    }

    protected static String entryJson(ToolCall shell) {
        return Json.compact(EntryJson.write(exactly(shell)));
    }

    protected static String listOf(ToolCall shell) {
        return "{\"version\":2,\n\"grants\":[{\"entry\":" + entryJson(shell) + "}]}\n";
    }

    protected static String declaring(String side, ToolCall shell) {
        return "{\"approvals\":{\n\"" + side + "\":[" + entryJson(shell) + "]}}\n";
    }

    protected static Request request(ConversationId id, String turn, Path cwd, ToolCall call) {
        return Request.of(id, new Turn.Named(turn), cwd, call, Duration.ofMinutes(5));
    }

    protected Request request(ToolCall call) {
        return request(FIRST, "1", project, call);
    }

    protected Pending waiting(Request request) {
        assertThat(console.gate().submit(request)).isNotDone();
        return console.waiting().list().getLast();
    }

    /** Asks, and answers at the Exact width. */
    protected Outcome answer(ToolCall call, Choice choice) {
        Pending pending = waiting(request(call));
        assertThat(press(pending, choice)).isTrue();
        return pending.reply().getNow(null);
    }

    protected boolean press(Pending pending, Choice choice) {
        return console.gate().answer(pending, Answer.of(choice, Proposals.exact(pending.subject())));
    }

    /** "asked", or the decision and its source, such as "allow project". */
    protected String fate(Request request) {
        CompletableFuture<Outcome> reply = console.gate().submit(request);
        return reply.cancel(false) ? "asked" : told(reply.join());
    }

    protected String fate(ToolCall call) {
        return fate(request(call));
    }

    protected static String told(Outcome outcome) {
        By by = outcome.by();
        return outcome.decision().key() + " " + by.key();
    }

    protected Conversation conversation() {
        return console.conversations().get(FIRST, project);
    }

    protected Path list(Side side) {
        return project.resolve(".countersign/" + side.key() + "list.json");
    }

    protected static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    protected String problems() {
        return console.notices().list().stream()
                .filter(Notice.Problem.class::isInstance)
                .map(notice -> ((Notice.Problem) notice).text())
                .collect(joining("\n"));
    }

    /** A connection of another program's. */
    protected Sql outsider() {
        return new Sql(Sql.uri(home.database()), "outsider", new org.sqlite.SQLiteConfig());
    }

    protected void outside(String script) {
        try (Sql sql = outsider()) {
            sql.script(script);
        }
    }

    protected List<String> column(String query) {
        console.activity().flush();
        try (Sql sql = outsider()) {
            return sql.list(query, row -> row.getString(1));
        }
    }

    protected List<String> documents() {
        return column("SELECT grants FROM conversations WHERE grants IS NOT NULL");
    }

    /** What the hook would be told with the console closed. */
    protected Verdict offline(ToolCall call, Path cwd) {
        return new StoredRules(home, _ -> {}).decide(call, cwd, FIRST);
    }

    /** The real git, in the project. */
    protected void git(String arguments) throws IOException {
        var git = new ProcessBuilder(
                ("git -c user.name=Dev -c user.email=dev@example.com -c protocol.file.allow=always " + arguments)
                        .split(" "));
        git.environment().putAll(Map.of("HOME", home.user().toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        Programs.run(git.directory(project.toFile()));
    }
}
