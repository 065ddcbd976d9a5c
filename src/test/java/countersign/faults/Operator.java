package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.editor.Edit;
import countersign.editor.Editor;
import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Snapshot;
import countersign.editor.Snapshots;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Notice;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.policy.Origin;
import countersign.project.Home;
import countersign.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.logging.LogManager;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plays both the agent and the person at a console without a window. As a program, it takes an order on each line and
 * replies with a line, so that a test can kill or restrict the process between any two instructions.
 */
final class Operator {
    static final ConversationId CONVERSATION = new ConversationId("test", "first");
    static final String DONE = "done";

    private final Console console;
    private final Path project;

    Operator(Console console, Path project) {
        this.console = console;
        this.project = project;
    }

    public static void main(String[] args) throws IOException {
        // The real console logs to a file. Here a line of the log would be taken for a reply.
        LogManager.getLogManager().reset();
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        orders.readLine();
        try (var console = new Console(Home.of(System.getenv()))) {
            var operator = new Operator(console, Path.of(args[0]));
            System.out.println(DONE);
            for (String order = orders.readLine(); order != null; order = orders.readLine()) {
                System.out.println(operator.obey(order.split("\t")));
            }
        }
    }

    /** Answers a call, keeping every command that starts with its words. */
    String answer(Choice choice, String command) {
        CompletableFuture<Outcome> reply = submit(command);
        console.gate().answer(console.waiting().list().getLast(), Answer.of(choice, prefix(command)));
        return reply.join().by() == Outcome.By.HUMAN ? DONE : reply.join().reason();
    }

    String revoke(String pattern) {
        return edit(snapshot(), pattern, (snapshot, item) -> Edit.remove(snapshot, List.of(item)));
    }

    String narrow(String pattern, String narrower) {
        return edit(snapshot(), pattern, (snapshot, item) -> Edit.replace(snapshot, item, prefix(narrower), ""));
    }

    String move(String pattern) {
        return edit(
                snapshot(),
                pattern,
                (snapshot, item) -> Edit.move(
                        snapshot,
                        List.of(item),
                        item.origin() == Origin.PROJECT ? Origin.CONVERSATION : Origin.PROJECT));
    }

    /** Edits as the window does, starting from what it last showed. */
    String edit(Snapshot shown, String pattern, BiFunction<Snapshot, Item, Edit> edit) {
        Item item = shown.items().stream()
                .filter(one -> one.grant().entry().pattern().equals(pattern))
                .findFirst()
                .orElseThrow();
        Editor.Result result = new Editor(console.gate()::edit).apply(edit.apply(shown, item));
        return Objects.requireNonNullElse(result.failure(), DONE);
    }

    Snapshot snapshot() {
        return new Snapshots(console.rules(), console.conversations(), console.database())
                .take(GrantContext.ofConversation(CONVERSATION, project), null);
    }

    /** Every stored entry, such as "project allow make build"; "waiting" marks one that is not in force. */
    Set<String> stored() {
        return snapshot().items().stream()
                .map(item -> (item.member() instanceof Grant ? "" : "waiting ")
                        + item.origin().key() + " " + item.side().key() + " "
                        + item.grant().entry().pattern())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** "asked", or the decision and its source. */
    String fate(String command) {
        CompletableFuture<Outcome> reply = submit(command);
        return reply.cancel(false)
                ? "asked"
                : reply.join().decision().key() + " " + reply.join().by().key();
    }

    String problems() {
        return console.notices().list().stream()
                .flatMap(notice -> notice instanceof Notice.Problem(String text) ? Stream.of(text) : Stream.empty())
                .collect(Collectors.joining(" | "));
    }

    static Entry prefix(String words) {
        return Entry.of(Entry.Type.SHELL, Entry.Match.PREFIX, words);
    }

    private CompletableFuture<Outcome> submit(String command) {
        var call = new ToolCall("Bash", Json.object().put("command", command));
        return console.gate().submit(Request.of(CONVERSATION, Turn.UNKNOWN, project, call, Duration.ofMinutes(5)));
    }

    private String obey(String... order) {
        return switch (order[0]) {
            case "revoke" -> revoke(order[1]);
            case "narrow" -> narrow(order[1], order[2]);
            case "move" -> move(order[1]);
            case "fate" -> fate(order[1]);
            case "problems" -> problems();
            default -> answer(Choice.valueOf(order[0]), order[1]);
        };
    }
}
