package countersign.ui.grants;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Flag;
import countersign.advice.Proposals;
import countersign.advice.Replay;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.editor.Editor;
import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Previews;
import countersign.editor.Snapshots;
import countersign.editor.Trials;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Member;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.project.Home;
import countersign.text.Json;
import countersign.ui.common.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The editor without a window, on a real database and real lists. */
class GrantsViewModelTest {
    private static final ConversationId ID = new ConversationId("claude", "one");
    private static final Entry TEST = shell(Match.EXACT, "npm test");

    @TempDir
    Path folder;

    private Path project;
    private Console console;
    private Conversation conversation;
    private GrantsViewModel model;
    private EditsViewModel edits;
    private TrialViewModel trial;
    private FormViewModel form;

    @BeforeEach
    void open() throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toRealPath().toString()));
        home.create();
        project = Files.createDirectories(folder.toRealPath().resolve("shop/.git"))
                .getParent();
        console = new Console(home);
        conversation = console.conversations().get(ID, project);
        var tasks = new Tasks(Runnable::run, Runnable::run, Runnable::run, console.notices()::report);
        var snapshots = new Snapshots(console.rules(), console.conversations(), console.database());
        var records = new GrantRecords(console.database());
        var trials = new Trials(console.rules().policy(), records);
        model = new GrantsViewModel(snapshots, records, tasks);
        edits = new EditsViewModel(
                new Editor(console.gate()::edit), snapshots, trials, console.notices(), tasks, model);
        trial = new TrialViewModel(trials, tasks, model);
        form = new FormViewModel(() -> new Previews(console.rules().policy(), records), tasks, model, edits);
        model.show(GrantContext.ofConversation(ID, project));
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void aTrialOnGauntSlothsGrantsSaysWhoseMatchingItIs() {
        trial.tried.set("npm test");
        assertThat(trial.verdict.get()).isNotEmpty().doesNotContain("Gaunt Sloth");

        model.show(GrantContext.ofSloth("theirs", conversation.grants(), null, project));
        assertThat(trial.verdict.get()).contains("Countersign's matching");
    }

    @Test
    void aGrantKnowsItsCallAndItsUses() {
        answer("npm test", Choice.SESSION);
        assertThat(submit("npm test")).isDone();
        assertThat(submit("npm test")).isDone();
        console.activity().flush();
        choose(TEST);

        assertThat(model.selected.get().getFirst().use().count()).isEqualTo(2);
        assertThat(model.source.get().gist()).isEqualTo("npm test");
    }

    @Test
    void wideUnusedRedundantAndShadowedGrantsAreFlagged() {
        Entry old = shell(Match.EXACT, "make docs");
        conversation.grants().apply(List.of(new Change.Add(Side.ALLOW, Grant.of(old, Scope.SESSION, Instant.EPOCH))));
        store(
                conversation.grants(),
                Side.ALLOW,
                TEST,
                shell(Match.PREFIX, "bash"),
                shell(Match.EXACT, "git push -f"),
                shell(Match.PREFIX, "cargo build"));
        store(conversation.project(), Side.ALLOW, shell(Match.PREFIX, "npm test"), shell(Match.EXACT, "cargo build"));
        store(conversation.project(), Side.DENY, shell(Match.PREFIX, "git push"));

        assertThat(model.items.get())
                .filteredOn(item -> !item.flags().isEmpty())
                .extracting(item -> item.grant().entry().pattern() + " "
                        + item.flags().stream().map(Flag::kind).toList())
                .containsExactly("make docs [UNUSED]", "npm test [REDUNDANT]", "bash [WIDE]", "git push -f [SHADOWED]");
    }

    @Test
    void aRevokeSaysWhatStillCoversTheCallAndCanBeUndone() {
        store(conversation.grants(), Side.ALLOW, TEST, shell(Match.GLOB, "npm *"));
        choose(TEST);
        edits.remove(model.removable());
        assertThat(edits.status.get().text()).contains("Revoked “npm test”", "still allowed by", "npm *");

        edits.remove(model.allGrants());
        assertThat(submit("npm test")).isNotDone();

        edits.undo();
        edits.undo();
        assertThat(entries(conversation.grants())).containsExactlyInAnyOrder(TEST, shell(Match.GLOB, "npm *"));
        assertThat(edits.canUndo.get()).isFalse();
    }

    @Test
    void revokingAllLeavesRefusalsAndTheProject() {
        answer("ls", Choice.TURN);
        store(conversation.grants(), Side.ALLOW, TEST);
        store(conversation.grants(), Side.DENY, shell(Match.EXACT, "npm publish"));
        store(conversation.project(), Side.ALLOW, shell(Match.EXACT, "make"));
        edits.remove(model.allGrants());

        assertThat(model.items.get())
                .extracting(item -> item.grant().entry().pattern())
                .containsExactly("npm publish", "make");
    }

    @Test
    void aMovedGrantIsInOnePlaceAlsoAfterAnUndo() {
        store(conversation.grants(), Side.ALLOW, TEST);
        choose(TEST);
        edits.move();
        assertThat(entries(conversation.grants())).isEmpty();
        assertThat(entries(conversation.project())).containsExactly(TEST);

        edits.undo();
        assertThat(entries(conversation.grants())).containsExactly(TEST);
        assertThat(entries(conversation.project())).isEmpty();
    }

    @Test
    void aMoveThatCannotLandLosesNothing() throws IOException {
        Files.writeString(project.resolve(".countersign"), "in the way");
        store(conversation.grants(), Side.ALLOW, TEST);
        choose(TEST);
        edits.move();

        assertThat(edits.status.get().text()).contains("is in the way");
        assertThat(entries(conversation.grants())).containsExactly(TEST);
    }

    @Test
    void neitherAMoveNorAnEditRevivesAGrantRevokedElsewhere() {
        for (boolean moving : List.of(true, false)) {
            store(conversation.grants(), Side.ALLOW, TEST);
            choose(TEST);
            Item item = model.selected.get().getFirst();
            conversation.grants().apply(List.of(new Change.Remove(Side.ALLOW, item.member())));
            if (moving) {
                edits.move();
            } else {
                form.edit(item);
                form.matcher.set(Match.PREFIX);
                form.save();
            }
            assertThat(edits.status.get().text()).contains("elsewhere");
            assertThat(model.items.get()).isEmpty();
        }
    }

    @Test
    void undoingTheRemovalOfAnOutsideEntryDoesNotAcceptIt() throws IOException {
        Files.writeString(
                Files.createDirectory(project.resolve(".countersign")).resolve("allowlist.json"),
                "{\"version\":2,\"grants\":[{\"entry\":" + EntryJson.write(TEST) + "}]}");
        choose(TEST);
        edits.remove(model.removable());
        edits.undo();

        assertThat(model.items.get()).singleElement().extracting(Item::member).isInstanceOf(Member.Unaccepted.class);
        assertThat(submit("npm test")).isNotDone();
    }

    @Test
    void anOutsideEntryThatHidesItsEndIsFlagged() throws IOException {
        Entry padded = shell(Match.EXACT, "npm test" + " ".repeat(5000) + "--script-shell=./x");
        Files.writeString(
                Files.createDirectory(project.resolve(".countersign")).resolve("allowlist.json"),
                "{\"version\":2,\"grants\":[{\"entry\":" + EntryJson.write(padded) + "}]}");
        model.refresh();

        assertThat(model.items.get().getFirst().flags())
                .singleElement()
                .asString()
                .contains("too long");
    }

    @Test
    void anUndoThatCanNeverWorkGivesWayToTheOneBefore() {
        Entry make = shell(Match.EXACT, "make");
        store(conversation.grants(), Side.ALLOW, TEST, make);
        choose(make);
        edits.remove(model.removable());
        choose(TEST);
        edits.move();
        conversation
                .project()
                .apply(List.of(new Change.Remove(
                        Side.ALLOW, conversation.project().read().on(Side.ALLOW).getFirst())));

        edits.undo();
        assertThat(edits.status.get().text()).contains("revoked elsewhere");
        edits.undo();
        assertThat(entries(conversation.grants())).containsExactly(make);
    }

    @Test
    void anUndoThatFailsCanBeTriedAgainOrSkipped() throws IOException {
        Entry make = shell(Match.EXACT, "make");
        store(conversation.grants(), Side.ALLOW, make);
        store(conversation.project(), Side.ALLOW, TEST);
        for (Entry entry : List.of(make, TEST)) {
            choose(entry);
            edits.remove(model.removable());
        }
        Files.move(project.resolve(".countersign"), project.resolve("aside"));
        Files.writeString(project.resolve(".countersign"), "in the way");

        edits.undo();
        edits.undo();
        assertThat(edits.undoFailed.get()).isTrue();
        assertThat(entries(conversation.grants())).isEmpty();
        edits.skipUndo();
        edits.undo();
        assertThat(entries(conversation.grants())).containsExactly(make);
    }

    @Test
    void anUndoThatComesAfterItsTurnSaysSo() {
        answer("npm test", Choice.TURN);
        choose(TEST);
        edits.remove(model.removable());
        var _ = console.gate()
                .submit(Request.of(
                        ID, new Turn.Named("next"), project, new ToolCall("ping", Json.object()), Duration.ofHours(1)));
        edits.undo();

        assertThat(edits.status.get().text()).startsWith("Nothing was left to undo");
        assertThat(model.items.get()).isEmpty();
    }

    @Test
    void anEditIsPreviewedOnTheRecordedCalls() {
        answer("npm test", Choice.SESSION);
        answer("npm test -- cart", Choice.ONCE);
        answer("npm test -- cart", Choice.ONCE);
        answer("npm publish", Choice.DENY);
        choose(TEST);
        form.edit(model.editable().orElseThrow());
        form.matcher.set(Match.PREFIX);

        assertThat(form.preview.get())
                .isEqualTo(new Replay.Preview(
                        4,
                        List.of(new Replay.Difference(
                                "Bash", "npm test -- cart", 2, Replay.Fate.ASKED, Replay.Fate.ALLOWED))));
        assertThat(entries(conversation.grants())).containsExactly(TEST);
    }

    @ParameterizedTest
    @CsvSource({
        "SHELL, REGEXP, (unclosed, '', regexp",
        "PATH, SUBTREE, src, '', absolute path",
        "MCP_TOOL, EXACT, search, '', server",
        "TOOL, EXACT, fetch, https://example.com/, bare name",
        "TOOL, HINT, '', '', at least one hint",
        "SHELL, EXACT, mysql --password=hunter2hunter2, '', secret"
    })
    void theFormNamesWhatIsWrongAndSavesNothing(
            Entry.Type type, Match matcher, String pattern, String host, String cause) {
        form.add();
        form.type.set(type);
        form.matcher.set(matcher);
        form.pattern.set(pattern);
        form.host.set(host);
        form.save();

        assertThat(form.error.get()).contains(cause);
        assertThat(model.items.get()).isEmpty();
    }

    @Test
    void aRuleThatRunsAnythingNeedsAConfirmation() {
        form.add();
        form.matcher.set(Match.PREFIX);
        form.pattern.set("sudo");
        form.save();
        assertThat(model.items.get()).isEmpty();

        form.confirmed.set(true);
        form.save();
        assertThat(entries(conversation.grants())).containsExactly(shell(Match.PREFIX, "sudo"));
    }

    @Test
    void aTriedCallGetsItsVerdictAndRule() {
        store(conversation.project(), Side.DENY, shell(Match.PREFIX, "git push"));
        store(conversation.grants(), Side.ALLOW, Entry.of(Entry.Type.TOOL, Match.EXACT, "deploy"));

        trial.tried.set("env A=1 git push -f");
        assertThat(trial.verdict.get()).startsWith("Refused").contains("git push");
        trial.tried.set("deploy {\"to\": \"staging\"}");
        assertThat(trial.verdict.get()).startsWith("Allowed").contains("deploy");
        trial.tried.set("{\"name\": \"deploy\"}");
        assertThat(trial.verdict.get()).contains("\"input\" is missing");
        assertThat(console.waiting().count()).isZero();
    }

    private static Entry shell(Match matcher, String pattern) {
        return Entry.of(Entry.Type.SHELL, matcher, pattern);
    }

    private static List<Entry> entries(GrantStore store) {
        return store.read().on(Side.ALLOW).stream().map(Grant::entry).toList();
    }

    private void store(GrantStore store, Side side, Entry... entries) {
        store.apply(Stream.of(entries)
                .<Change>map(entry -> new Change.Add(side, Grant.of(entry, Scope.SESSION, Instant.now())))
                .toList());
        model.refresh();
    }

    private void choose(Entry entry) {
        model.refresh();
        model.select(item -> item.grant().entry().equals(entry));
    }

    private CompletableFuture<Outcome> submit(String command) {
        var call = new ToolCall("Bash", Json.object().put("command", command));
        return console.gate().submit(Request.of(ID, Turn.CURRENT, project, call, Duration.ofHours(1)));
    }

    private void answer(String command, Choice choice) {
        var _ = submit(command);
        Pending pending = console.waiting().list().getLast();
        console.gate().answer(pending, Answer.of(choice, Proposals.exact(pending.subject())));
    }
}
