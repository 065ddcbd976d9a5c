package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.advice.Proposals;
import countersign.call.ToolCall;
import countersign.grant.Change;
import countersign.grant.Side;
import countersign.history.db.Sql;
import countersign.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HistoryTest extends ConsoleFixture {
    @Test
    void withHistoryOffGrantsEndWithTheProcess() throws IOException {
        stopAndDeleteDatabase();
        write(home.config(), "{\"history\":{\"enabled\":false}}");
        console = new Console(home);

        answer(BUILD, Choice.SESSION);
        answer(DEPLOY, Choice.ALWAYS);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        restart();

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(fate(DEPLOY)).isEqualTo("allow project");
        assertThat(home.folder()).isDirectoryNotContaining("glob:**/history.db*");
    }

    @Test
    void anUnreadableConfigurationStartsNoHistoryAndSaysSo() throws IOException {
        stopAndDeleteDatabase();
        write(home.config(), "{\"history\":{\"enabled\":false},}");
        console = new Console(home);

        assertThat(home.database()).doesNotExist();
        assertThat(problems()).contains("will not survive a restart");
    }

    @Test
    void aGrantThatCannotBeWrittenHoldsInMemoryAndJoinsTheNextWrite() {
        try (Sql other = outsider()) {
            other.script("BEGIN IMMEDIATE");

            assertThat(told(answer(BUILD, Choice.SESSION))).isEqualTo("allow human");
            assertThat(problems()).contains("is locked", "will not survive a restart");
            assertThat(fate(BUILD)).isEqualTo("allow conversation");
        }
        answer(DEPLOY, Choice.SESSION);
        restart();
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
    }

    @Test
    void aRevokeMadeWhileTheDatabaseCannotBeReadHoldsAfterwards() {
        answer(BUILD, Choice.SESSION);
        ConversationGrants grants = conversation().grants();
        List<Change> revoke =
                List.of(new Change.Remove(Side.ALLOW, grants.read().allow().getFirst()));

        outside("ALTER TABLE conversations RENAME TO away");
        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThatThrownBy(() -> grants.apply(revoke)).isInstanceOf(ConversationGrants.Unsaved.class);
        outside("ALTER TABLE away RENAME TO conversations");

        assertThat(fate(BUILD)).isEqualTo("asked");
        restart();
        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    @Test
    void aRevokeByAnotherConnectionHoldsForTheNextCallAndIsNotUndone() {
        answer(BUILD, Choice.SESSION);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");

        outside("UPDATE conversations SET grants = NULL");

        assertThat(fate(BUILD)).isEqualTo("asked");
        answer(DEPLOY, Choice.SESSION);
        assertThat(documents()).singleElement().asString().doesNotContain("build");
    }

    @Test
    void theLastRevokeLeavesNull() {
        answer(BUILD, Choice.SESSION);
        ConversationGrants grants = conversation().grants();

        console.gate()
                .edit(
                        grants,
                        List.of(new Change.Remove(
                                Side.ALLOW, grants.read().allow().getFirst())));

        assertThat(column("SELECT typeof(grants) FROM conversations")).containsExactly("null");
    }

    @Test
    void anUnreadableDocumentGrantsNothingAndIsSetAside() {
        answer(BUILD, Choice.SESSION);
        outside("UPDATE conversations SET grants = json_set(grants, '$.version', 2)");
        List<String> newer = documents();
        restart();

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(problems()).contains("came back without its grants", "version 2");
        answer(DEPLOY, Choice.SESSION);

        assertThat(column("SELECT grants FROM set_aside")).isEqualTo(newer);
        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    @ParameterizedTest
    @CsvSource({"PRAGMA user_version = 99, newer Countersign", "PRAGMA application_id = 7, another program"})
    void aDatabaseThatIsNotOursKeepsEveryByte(String change, String cause) throws IOException {
        answer(BUILD, Choice.SESSION);
        console.close();
        outside(change);
        byte[] before = Files.readAllBytes(home.database());
        console = new Console(home);

        assertThat(problems()).contains(cause, "will not survive a restart");
        answer(BUILD, Choice.SESSION);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        restart();
        assertThat(home.database()).hasBinaryContent(before);
    }

    @Test
    void aCorruptDatabaseIsKeptAndANewOneStarted() throws IOException {
        stopAndDeleteDatabase();
        write(home.database(), "not a database ".repeat(100));
        console = new Console(home);

        assertThat(problems()).contains("a new history was started");
        assertThat(home.folder()).isDirectoryContaining("glob:**/history.db.corrupt-*");
        answer(BUILD, Choice.SESSION);
        restart();
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
    }

    @ParameterizedTest
    @EnumSource(names = {"ONCE", "TURN", "SESSION", "ALWAYS", "DENY", "DENY_ALWAYS"})
    void noSecretReachesTheDisk(Choice choice) throws IOException {
        String secret = "Zq8vN3kLw7Rt2YpB5xHc9MdF4sJg6AeU1oKi";
        console.conversations().turnStarted(FIRST, project, "1", "Use ghp_" + secret);
        for (ToolCall call : List.of(
                shell("gh auth ghp_" + secret),
                shell("curl -H 'Authorization: Bearer " + secret + "' https://example.com | head"),
                new ToolCall("login", Json.object().put("password", secret)),
                new ToolCall("note", Json.object().put("text", "x ".repeat(2040) + "ghp_" + secret)))) {
            Pending pending = waiting(request(call));
            console.gate()
                    .answer(
                            pending,
                            new Answer(choice, List.of(Proposals.exact(pending.subject())), "Not ghp_" + secret, null));
            assertThat(fate(call).equals("asked")).isEqualTo(choice.keptIn() == null);
        }
        assertThat(column("SELECT id FROM calls")).hasSize(8);

        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain(secret.substring(0, 10)));
        }
    }
}
