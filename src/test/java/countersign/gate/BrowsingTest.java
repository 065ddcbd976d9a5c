package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.grant.Change;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import countersign.history.conversations.ConversationFilter;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationSummary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowsingTest extends ConsoleFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"quoted\"",
                "\"",
                "--force",
                "-",
                "*",
                "near",
                "NEAR(",
                "z",
                "CAFE",
                "café",
                "日本",
                "日本語",
                "🙂",
                "100%",
                "a_b",
                "force near",
                "title:x",
                "strasse",
                "ΟΔΟΣ",
                "it's",
                "near\0force"
            })
    void typedTextStaysText(String typed) {
        prompt(FIRST, "\"quoted\" --force * NEAR( z Café 日本語 🙂 100% a_b title:x Straße οδος it's");
        prompt(SECOND, "1000 axb");
        // The name of the temporary folder would match by chance.
        outside("UPDATE conversations SET project = '/p'");
        assertThat(found(typed)).containsExactly("first");
    }

    @Test
    void searchFollowsTitlesProjectsAndGrants() {
        answer(BUILD, Choice.SESSION);
        assertThat(found("first")).containsExactly("first");
        prompt(FIRST, "Repair checkout");
        assertThat(found("checkout project command build")).containsExactly("first");
        assertThat(found("matcher")).isEmpty();
        assertThat(found("checkout elsewhere")).isEmpty();

        GrantStore store = conversation().grants();
        store.apply(List.of(new Change.Remove(Side.ALLOW, store.read().allow().getFirst())));
        assertThat(found("build")).isEmpty();

        outside("UPDATE conversations SET grants = '{\"version\":1,\"deny\":[{\"entry\":" + entryJson(DEPLOY) + "}]}'");
        assertThat(found("deploy")).containsExactly("first");
        assertThat(queries().find(FIRST).orElseThrow().denyCount()).isEqualTo(1);
        outside("INSERT INTO search_index (search_index, rank) VALUES ('integrity-check', 1)");
    }

    @Test
    void pagesMissAndRepeatNothingWhateverTheFilter() {
        outside("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4500)
                INSERT INTO conversations (agent, session, project, title, started_at, active_at, grants)
                SELECT 'agent' || (i %% 2), i, '/p' || (i %% 3), iif(i %% 50, 'common', 'rare'), 0, i / 7,
                       iif(i %% 5, NULL, '{"version":1,"allow":[{"entry":%s}]}') FROM n""".formatted(entryJson(BUILD)));
        assertPages(ConversationFilter.ALL, _ -> true);
        assertPages(ConversationFilter.searching("common"), i -> i % 50 != 0);
        assertPages(ConversationFilter.searching("rare"), i -> i % 50 == 0);
        assertPages(ConversationFilter.searching("p"), _ -> true);
        assertPages(new ConversationFilter("common", "agent1", Path.of("/p0"), true), i -> i % 30 == 15);
        assertThat(queries().agents()).containsExactly("agent0", "agent1");
        assertThat(queries().projects()).containsExactly(Path.of("/p0"), Path.of("/p1"), Path.of("/p2"));

        outside("UPDATE conversations SET title = 'renamed'; DELETE FROM conversations WHERE id > 300");
        assertPages(ConversationFilter.searching("renamed"), i -> i <= 300);
        assertPages(ConversationFilter.searching("common"), _ -> false);
        outside("INSERT INTO search_index (search_index, rank) VALUES ('integrity-check', 1)");
    }

    @Test
    void refusesAnOverlongSearch() {
        assertThatThrownBy(() -> found("x".repeat(501))).hasMessageContaining("at most 500");
    }

    @Test
    void deletingLeavesNothingAndSparesTheOthers() throws IOException {
        prompt(SECOND, "Stay");
        press(waiting(request(SECOND, "1", project, DEPLOY)), Choice.SESSION);
        prompt(FIRST, "Zanzibar");
        ToolCall kept = shell("make zanzibar");
        outside("UPDATE conversations SET grants = 'zanzibar' WHERE session = 'first'");
        answer(kept, Choice.SESSION);
        answer(BUILD, Choice.TURN);
        Pending asking = waiting(request(shell("make zanzibar again")));
        assertThat(fate(kept)).isEqualTo("allow conversation");

        console.conversations().delete(FIRST);

        assertThat(told(asking.reply().getNow(null))).isEqualTo("deny withdrawn");
        assertThat(column("SELECT session FROM conversations")).containsExactly("second");
        for (String table : List.of("calls", "call_rules", "rules", "search_texts")) {
            assertThat(column("SELECT count(*) FROM " + table)).as(table).containsExactly("1");
        }
        for (Path file : List.of(home.database(), Path.of(home.database() + "-wal"))) {
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContainIgnoringCase("zanzibar");
        }
        assertThat(conversation().title()).isNull();
        assertThat(fate(kept)).isEqualTo("asked");
        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(fate(request(SECOND, "1", project, DEPLOY))).isEqualTo("allow conversation");
    }

    @Test
    void aDeleteThatFailsChangesNothing() {
        answer(BUILD, Choice.TURN);
        outside("CREATE TRIGGER stuck BEFORE DELETE ON conversations BEGIN SELECT RAISE(ABORT, 'stuck'); END");
        assertThatThrownBy(() -> console.conversations().delete(FIRST)).hasMessageContaining("stuck");
        assertThat(column("SELECT count(*) FROM calls")).containsExactly("1");
        assertThat(fate(BUILD)).isEqualTo("allow turn");
    }

    private void assertPages(ConversationFilter filter, IntPredicate expected) {
        List<ConversationSummary> all = new ArrayList<>();
        List<ConversationSummary> page = queries().page(filter, null, 60);
        while (all.addAll(page)) {
            page = queries().page(filter, all.getLast(), 500);
        }
        assertThat(all.stream().map(row -> (int) row.number()).toList())
                .isEqualTo(IntStream.rangeClosed(1, 4500)
                        .filter(expected)
                        .boxed()
                        .toList()
                        .reversed());
    }

    private void prompt(ConversationId id, String text) {
        console.conversations().turnStarted(id, project, "1", text);
        console.activity().flush();
    }

    private List<String> found(String typed) {
        return queries().page(ConversationFilter.searching(typed), null, 10).stream()
                .map(row -> row.id().session())
                .toList();
    }

    private ConversationQueries queries() {
        return new ConversationQueries(console.database());
    }
}
