package countersign.ui.activity;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.rules.LikelyRules;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Conversation;
import countersign.grant.Change;
import countersign.grant.GrantStore;
import countersign.history.calls.RecordedCall;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import countersign.ui.common.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ActivityViewModelTest {
    @TempDir
    Path folder;

    final Deque<Runnable> due = new ArrayDeque<>();
    RecordingConsole calls;
    ActivityViewModel model;

    @BeforeEach
    void open() throws IOException {
        calls = RecordingConsole.in(folder, RecordingConsole.config("\"enabled\": true"));
        Console console = calls.console();
        model = new ActivityViewModel(
                console.database(),
                console.activity(),
                console.config(),
                console.waiting(),
                new RuleStatusLookup(console.rules(), console.conversations()),
                new LikelyRules(console.home(), console.rules().policy()),
                new Tasks(due::add, due::add, due::add, Assertions::fail));
        model.list.foldReads.set(false);
        after(model::resume);
    }

    @AfterEach
    void close() {
        calls.console().close();
    }

    @Test
    void readsMoreOnlyAsThePersonScrolls() {
        calls.list("f", 450);
        after(model::refresh);
        assertThat(gists()).hasSize(200).startsWith("ls f449");

        after(model.list::readMore);
        assertThat(gists()).hasSize(400);
        after(model.list::readMore);
        assertThat(gists()).hasSize(450).doesNotHaveDuplicates().endsWith("ls f0");
    }

    @Test
    void readsPastALongRunOfReadsButNotForEver() {
        model.list.foldReads.set(true);
        calls.run("rm old");
        calls.list("f", 450);
        after(model::refresh);
        assertThat(model.list.rows.get()).extracting(row -> row.calls().size()).containsExactly(450, 1);

        calls.list("g", 2100);
        after(model::refresh);
        assertThat(model.list.rows.get()).extracting(Wording::reads).containsExactly("At least 2,000 reads");
    }

    @Test
    void theOverviewLeavesOutDaysThatPruningHasThinned() {
        assertThat(model.overview.shown.get().figures().days()).hasSize(28);
        after(() -> model.footer.saveKeepDays("7"));
        after(model::refresh);
        assertThat(model.overview.shown.get().figures().days()).hasSize(7);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0%", "1, 1000, <1%", "999, 1000, >99%", "1, 3, 33%", "5, 5, 100%"})
    void aShareIsNeverRoundedToNoneOrAll(long part, long whole, String shown) {
        assertThat(Wording.share(part, whole)).isEqualTo(shown);
    }

    @Test
    void aSearchGoesOnUntilItFindsAFarCall() {
        calls.run("rm far", "ls a", "ls b", "rm near");
        calls.outside("UPDATE calls SET id = id - 100000 WHERE id <= " + calls.id(1));
        calls.pad(calls.id(1), 45_000);
        after(() -> model.filters.text.set("rm"));
        assertThat(gists()).containsExactly("rm near", "rm far");
        assertThat(model.list.searching.get()).isFalse();

        after(model::refresh);
        assertThat(gists()).containsExactly("rm near", "rm far");
    }

    @Test
    void aPageForAnEarlierFilterIsDropped() {
        calls.run("ls a", "rm b");
        model.refresh();
        after(() -> model.filters.text.set("rm"));
        assertThat(gists()).containsExactly("rm b");
    }

    @Test
    void newCallsAreHeldBackOnlyWhenTheyWouldPushTheSelectionOut() {
        long id = calls.answer("make", Choice.ONCE);
        after(() -> model.showCall(id));
        calls.run("ls a");
        after(model::refresh);
        assertThat(gists()).containsExactly("ls a", "make");

        calls.list("f", 300);
        after(model::refresh);
        assertThat(gists()).containsExactly("ls a", "make");
        assertThat(model.list.hasNewer.get()).isTrue();
        assertThat(model.open.get().detail().call().id()).isEqualTo(id);

        after(model::showNewest);
        assertThat(gists()).startsWith("ls f299");
        assertThat(model.list.hasNewer.get()).isFalse();
    }

    @Test
    void aDeletedCallLeavesTheListAndIsSaidToBeGone() {
        calls.list("f", 300);
        long id = calls.id(1);
        after(() -> model.showCall(id));
        assertThat(gists()).containsExactly("ls f1", "ls f0");
        calls.outside("DELETE FROM calls WHERE id = " + id);
        after(model::resume);
        assertThat(gists()).doesNotContain("ls f1");
        assertThat(model.missing.get()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"TURN, ENDED", "SESSION, REVOKED", "ALWAYS, REVOKED", "DENY_ALWAYS, LIFTED"})
    void aGrantIsStillNamedWhenItIsGone(Choice choice, RuleStatus gone) {
        calls.answer("make build", choice);
        calls.run("make build");
        after(() -> model.showCall(calls.id(1)));
        assertThat(model.open.get().statuses().values()).containsExactly(RuleStatus.IN_FORCE);

        Conversation conversation =
                calls.console().conversations().find(RecordingConsole.FIRST).orElseThrow();
        calls.console().conversations().ended(conversation.id());
        for (GrantStore store : List.of(conversation.grants(), conversation.project())) {
            store.read()
                    .on(choice.side())
                    .forEach(grant -> store.apply(List.of(new Change.Remove(choice.side(), grant))));
        }
        after(model::refresh);
        assertThat(model.open.get().statuses().values()).containsExactly(gone);
        assertThat(Wording.namedCause(model.open.get().detail().call())).contains("grant: ", "make build");
    }

    @Test
    void aConfigRuleIsNotCalledRemovedWhileItsFileIsUnreadable() throws IOException {
        calls.run("ls");
        Files.writeString(config(), "{");
        after(() -> model.showCall(calls.id(0)));
        assertThat(model.open.get().statuses().values()).containsExactly(RuleStatus.UNKNOWN);
        Files.writeString(config(), "{}");
        after(model::refresh);
        assertThat(model.open.get().statuses().values()).containsExactly(RuleStatus.REMOVED);
    }

    @Test
    void savingTheDaysKeepsTheRestOfTheConfiguration() throws IOException {
        assertThat(model.footer.keepDays.get()).isEqualTo("90");
        after(() -> model.footer.saveKeepDays(" 7 "));
        assertThat(Json.parse(Files.readString(config())))
                .isEqualTo(Json.parse(RecordingConsole.config("\"enabled\": true, \"keepDays\": 7")));
        assertThat(model.footer.keepDays.get()).isEqualTo("7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-1", "1.5", "ten", "99999999999"})
    void badDaysAreRefused(String typed) {
        after(() -> model.footer.saveKeepDays(typed));
        assertThat(model.footer.status.get()).contains("Not saved", "whole number");
        assertThat(calls.console().config().get().history().keepDays().orElseThrow())
                .isEqualTo(90);
    }

    @Test
    void anUnreadableConfigurationIsNotOverwritten() throws IOException {
        Files.writeString(config(), "{\"approvals\":");
        after(() -> model.footer.saveKeepDays("7"));
        assertThat(model.footer.status.get()).contains("Not saved", "config.json cannot be read");
        assertThat(config()).hasContent("{\"approvals\":");
    }

    @Test
    void anExportFollowsTheFilterAndNamesItsFailure() {
        calls.run("ls a", "rm b");
        after(() -> model.filters.text.set("rm"));
        after(() -> model.footer.export(folder.resolve("calls.jsonl")));
        assertThat(model.footer.status.get()).startsWith("Exported 1 call to");

        after(() -> model.footer.export(folder.resolve("missing/calls.jsonl")));
        assertThat(model.footer.status.get()).contains("Nothing was exported", "does not exist");
        assertThat(model.footer.exporting.get()).isFalse();
    }

    private Path config() {
        return calls.console().home().config();
    }

    private void after(Runnable action) {
        action.run();
        while (!due.isEmpty()) {
            due.remove().run();
        }
    }

    private List<String> gists() {
        return model.list.page.get().calls().stream().map(RecordedCall::gist).toList();
    }
}
