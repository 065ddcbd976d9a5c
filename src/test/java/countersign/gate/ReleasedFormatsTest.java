package countersign.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.calls.CallQueries;
import countersign.history.calls.GrantRecords;
import countersign.history.calls.Overview;
import countersign.history.calls.RuleId;
import countersign.history.db.Visit;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.Verdict;
import countersign.project.Home;
import countersign.project.config.Level;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import countersign.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files written by each release, which every later one must open whole. They are never regenerated. */
class ReleasedFormatsTest {
    private static final ConversationId ID = new ConversationId("claude", "released");

    @Test
    void whatTheFirstReleaseStoredStillOpens(@TempDir Path folder) throws IOException {
        String release = "0.1.0";
        Home home = Home.of(Map.of("HOME", folder.toString()));
        Path project = folder.toRealPath().resolve("shop");
        copy(release, "history.db", home.database());
        copy(release, "accepted.json", home.folder().resolve("accepted/" + Sha256.of(project.toString()) + ".json"));
        copy(release, "allowlist.json", project.resolve(".countersign/allowlist.json"));
        copy(release, "denylist.json", project.resolve(".countersign/denylist.json"));

        try (var console = new Console(home)) {
            Conversation conversation = console.conversations().get(ID, project);
            Grants lists = console.projects().at(project).read();

            assertThat(conversation.title()).isEqualTo("Fix the café's cart");
            assertThat(patterns(conversation.grants().read(), Side.ALLOW))
                    .containsExactly("npm test", "Bash:{\"command\":\"make a > out.txt\"}");
            assertThat(patterns(lists, Side.ALLOW)).containsExactly("npm run lint");
            assertThat(patterns(lists, Side.DENY)).containsExactly("npm publish");
            Rule first = Rule.allOf(Origin.CONVERSATION, conversation.grants().read())
                    .getFirst();
            var records = new GrantRecords(console.database());
            assertThat(records.latest(ID, 10)).hasSize(5);
            assertThat(records.source(RuleId.of(first, ID, project))
                            .orElseThrow()
                            .gist())
                    .isEqualTo("npm test");
            assertThat(console.notices().list()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatTheSecondReleaseStoredStillOpens(boolean withItsDenyList, @TempDir Path folder) throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        Path project = folder.toRealPath().resolve("shop");
        for (String name : List.of(
                "history.db",
                "config.json",
                "board.json",
                "digest-key.json",
                "lists/allowlist.json",
                "lists/denylist.json")) {
            copy("0.2.0", name, home.folder().resolve(name));
        }
        for (String kept : List.of("accepted", "refusals")) {
            copy("0.2.0", kept + ".json", home.folder().resolve(kept + "/" + Sha256.of(project.toString()) + ".json"));
        }
        for (String list : withItsDenyList ? List.of("allowlist.json", "denylist.json") : List.of("allowlist.json")) {
            copy("0.2.0", list, project.resolve(".countersign/" + list));
        }

        try (var console = new Console(home)) {
            Conversation conversation = console.conversations().get(ID, project);
            Grants lists = console.projects().at(project).read();
            Policy policy = console.rules().policy();
            Subject secret =
                    policy.subject(ToolCall.ofCommand("mysql -pswordfish shop"), Checkout.site(project, project));

            assertThat(conversation.title()).isEqualTo("Fix the café's cart");
            assertThat(patterns(conversation.grants().read(), Side.ALLOW))
                    .hasSize(2)
                    .startsWith("build");
            assertThat(policy.decide(secret, List.of(conversation.grants().rules()))
                            .kind())
                    .as("the keyed digest")
                    .isEqualTo(Verdict.Kind.ALLOW);
            assertThat(patterns(lists, Side.ALLOW)).containsExactly("./seed");
            assertThat(lists.on(Side.DENY)).map(Grant::reason).containsExactly("Releases go through CI");
            assertThat(patterns(console.userLists().read(), Side.ALLOW)).containsExactly("read");
            assertThat(patterns(console.userLists().read(), Side.DENY)).containsExactly("terraform destroy");
            assertThat(console.levels().of(ID)).isEqualTo(Level.DANGEROUS);
            assertThat(new GrantRecords(console.database()).latest(10))
                    .map(GrantRecords.Past::gist)
                    .hasSize(7)
                    .contains("make old", "npm test");
        }
    }

    @Test
    void theCallsOfTheFirstFormatGainWhatCanBeToldOfThem(@TempDir Path folder) throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        copy("0.1.0", "history.db", home.database());
        Visit.writing(home.database(), "the copy", sql -> sql.update("""
                INSERT INTO calls (conversation, at, decision, decided_by, reason, tool, gist, cwd, whole, call)
                SELECT conversation, at, column1, column2, column3, tool, gist, cwd, whole, call FROM calls, (VALUES
                    ('pass', 'agent', 'Left to the agent''s own rules.'),
                    ('pass', 'agent', 'Answered in the agent''s own prompt.'),
                    ('hand_back', 'expired', 'The request expired: the console closed before the user answered.'),
                    ('deny', 'expired', 'The request expired before the user answered. It was not run; you may ask again.'),
                    ('deny', 'project', 'Refused by a rule.'))
                WHERE id = 1"""));

        try (var console = new Console(home)) {
            assertThat(RecordingConsole.record(console))
                    .containsExactly(
                            "allow human null",
                            "allow human null",
                            "allow human null",
                            "deny human null",
                            "allow conversation null",
                            "pass agent null",
                            "pass terminal true",
                            "hand_back closed null",
                            "deny expired null",
                            "deny project false");
            assertThat(new GrantRecords(console.database()).latest(ID, 10))
                    .filteredOn(GrantRecords.Past::screened)
                    .hasSize(1);
            assertThat(console.notices().list()).isEmpty();
        }
    }

    @Test
    void secretsThatTheFirstReleaseRecordedAreMaskedAfterTheUpgrade(@TempDir Path folder) throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        copy("0.1.0", "history.db", home.database());
        Visit.writing(home.database(), "the copy", sql -> {
            sql.script("PRAGMA secure_delete = ON");
            return sql.update("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 150)
                INSERT INTO calls (conversation, at, decision, decided_by, reason, tool, gist, cwd, whole, call)
                SELECT conversation, at, decision, decided_by, reason, tool, column1, cwd, 1,
                    json_object('name', 'Bash', 'input', json_object('command', column1))
                FROM calls, n, (VALUES ('API_KEY_OPENAI=swordfish make'), ('echo swordfish > master.key')) WHERE id = 1""");
        });

        try (var console = new Console(home)) {
            await().atMost(Programs.PATIENCE)
                    .untilAsserted(() -> assertThat(new GrantRecords(console.database()).latest(ID, 1000))
                            .hasSize(305)
                            .filteredOn(call -> !call.kept().whole())
                            .hasSize(300));
        }

        assertThat(Files.readString(home.database(), ISO_8859_1))
                .contains("master.key")
                .doesNotContain("swordfish");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void secretsInTitlesAreMaskedAlsoWhereTheCallsAlreadyWere(boolean upgraded, @TempDir Path folder)
            throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        copy("0.1.0", "history.db", home.database());
        if (upgraded) {
            new Console(home).close();
        }
        Visit.writing(home.database(), "the copy", sql -> {
            sql.script("PRAGMA secure_delete = ON");
            sql.update("UPDATE conversations SET title = 'Deploy with API_KEY_OPENAI=swordfish'");
            sql.update("UPDATE search_texts SET text = 'deploy with api_key_openai=swordfish'");
            sql.update("INSERT INTO search_index (search_index) VALUES ('rebuild')");
            return upgraded ? sql.update("UPDATE remasking SET up_to = 0") : 0;
        });

        try (var console = new Console(home)) {
            await().atMost(Programs.PATIENCE)
                    .untilAsserted(() -> assertThat(Visit.<String>reading(
                                    home.database(),
                                    sql -> sql.first("SELECT title FROM conversations", row -> row.getString(1))
                                            .orElseThrow()))
                            .startsWith("Deploy with API_KEY_OPENAI=")
                            .doesNotContain("swordfish"));
        }

        assertThat(Files.readString(home.database(), ISO_8859_1)).doesNotContain("swordfish");
    }

    @Test
    void theCallsOfTheFirstFormatAreCountedAndThenClassedWhereTheyAreWhole(@TempDir Path folder) throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        copy("0.1.0", "history.db", home.database());
        Visit.writing(home.database(), "the copy", sql -> sql.update("""
                INSERT INTO calls (conversation, at, decision, decided_by, reason, tool, gist, cwd, whole, call)
                SELECT conversation, 1000, 'allow', 'project', reason, tool, column1, cwd, column2,
                    json_object('name', 'Bash', 'input', json_object('command', column1))
                FROM calls, (VALUES ('git reset --hard', 1), ('ls', 1), ('echo cut short', 0), ('git push cut', 0))
                WHERE id = 1"""));

        try (var console = new Console(home)) {
            await().atMost(Programs.PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    Overview.read(console.database(), LocalDate.EPOCH, 1, ZoneOffset.UTC))
                            .extracting(read -> read.calls(Overview.ANYONE), Overview::dangers, Overview::unclassed)
                            .containsExactly(4L, 2L, 1L));
        }
    }

    @Test
    void aPatchOfTheFirstFormatIsListedByItsFiles(@TempDir Path folder) throws IOException {
        Home home = Home.of(Map.of("HOME", folder.toString()));
        copy("0.1.0", "history.db", home.database());
        String input =
                Json.compact(Json.object().put("command", "*** Begin Patch\n*** Delete File: a.txt\n*** End Patch"));
        Visit.writing(home.database(), "the copy", sql -> sql.update("""
                UPDATE calls SET tool = 'apply_patch', gist = ?1, call = json_object('name', 'apply_patch', 'input', json(?1))
                WHERE id = 1""", input));

        try (var console = new Console(home)) {
            var queries = new CallQueries(console.database());
            await().atMost(Programs.PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    queries.detail(1).orElseThrow().call().gist())
                            .isEqualTo("a.txt"));
        }
    }

    private static List<String> patterns(Grants grants, Side side) {
        return grants.on(side).stream().map(grant -> grant.entry().pattern()).toList();
    }

    private static void copy(String release, String name, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (InputStream in = ReleasedFormatsTest.class.getResourceAsStream("/released/" + release + "/" + name)) {
            Files.copy(in, to);
        }
    }
}
