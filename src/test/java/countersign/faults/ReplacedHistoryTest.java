package countersign.faults;

import static countersign.faults.Eventually.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.call.ToolCall;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.gate.Pending;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.db.Sql;
import countersign.rig.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a person, or a backup program, does to the history's files while the console runs. */
class ReplacedHistoryTest extends ConsoleFixture {
    private static final ToolCall DOCS = shell("make docs");

    @ParameterizedTest
    @ValueSource(
            strings = {"rm history.db", "rm history.db*", "mv history.db old.db", ": > history.db", "rm history.db-*"})
    void answersGivenAfterTheFilesAreRemovedAreKept(String removal) throws Exception {
        answer(DOCS, Choice.SESSION);
        awaitRest();

        inHome(removal);
        answer(BUILD, Choice.SESSION);

        assertThat(documents()).singleElement().asString().contains("make build");
        restart();
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        assertThat(column("SELECT gist FROM calls WHERE decided_by = 'human'")).contains("make build");
    }

    @Test
    void deletingTheHistoryEndsItsGrantsAtOnceAndKeepsTheRefusals() throws Exception {
        answer(BUILD, Choice.SESSION);
        conversation()
                .grants()
                .apply(List.of(new Change.Add(Side.DENY, Grant.of(exactly(DEPLOY), Scope.SESSION, Instant.EPOCH))));

        inHome("rm history.db");

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
        assertThat(problems()).contains("history.db was deleted");
        restart();
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cp backup history.db", "mv backup history.db", "rm history.db*; cp -p backup history.db"})
    void aRestoredBackupIsUsedAndARevokeInItHolds(String restore) throws Exception {
        answer(BUILD, Choice.SESSION);
        console.close();
        inHome("cp history.db backup");
        restart();
        answer(DOCS, Choice.SESSION);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        awaitRest();

        inHome(restore);
        ProcessBuilder command = Programs.countersign(home, "grants", "revoke", "first", "--all");
        assertThat(Programs.run(command)).contains("Revoked", "make build").doesNotContain("make docs");

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(fate(DOCS)).isEqualTo("asked");
        assertThat(column("PRAGMA integrity_check")).containsExactly("ok");
    }

    @Test
    void theCallsOfARestoredBackupAreNotWrittenOver() throws Exception {
        answer(BUILD, Choice.ONCE);
        answer(DOCS, Choice.ONCE);
        console.close();
        inHome("mv history.db backup");
        restart();
        Pending early = waiting(request(DEPLOY));

        inHome("mv backup history.db");
        press(early, Choice.DENY);
        answer(shell("make clean"), Choice.ONCE);

        assertThat(column("SELECT gist FROM calls ORDER BY id"))
                .containsExactly("make build", "make docs", "make deploy", "make clean");
    }

    @Test
    void aCopyOfTheFileAloneIsAWholeBackup() throws Exception {
        answer(BUILD, Choice.SESSION);

        eventually(() -> assertThat(bytes("history.db")).contains("make build"));
    }

    @Test
    void aDeletedConversationIsErasedOnceAnotherReaderHasLeft() throws Exception {
        answer(shell("make confidential"), Choice.SESSION);
        try (Sql reader = outsider()) {
            reader.script("PRAGMA wal_checkpoint(TRUNCATE); BEGIN");
            reader.number("SELECT count(*) FROM calls");

            console.conversations().delete(FIRST);

            assertThat(bytes("history.db*")).contains("confidential");
            eventually(() -> assertThat(problems()).contains("Another program is reading"));
        }
        eventually(() -> assertThat(bytes("history.db*")).doesNotContainIgnoringCase("confidential"));
        eventually(() -> assertThat(problems()).isEmpty());
    }

    /** A person takes longer to reach for the files than the console takes to come to rest. */
    private void awaitRest() {
        console.activity().flush();
        File log = new File(home.database() + "-wal");
        await().atMost(Programs.PATIENCE).until(() -> log.length() == 0);
        // The checkpoint that emptied the log may still be noting what it wrote, and this waits for it.
        await().atMost(Programs.PATIENCE).until(console.database()::emptyLog);
    }

    /** From another process, since closing a file drops all the locks that this one holds on it. */
    private String bytes(String files) throws IOException {
        inHome("cat " + files + " > ../bytes");
        return Files.readString(root.resolve("bytes"), ISO_8859_1);
    }

    private void inHome(String script) throws IOException {
        Programs.run(
                new ProcessBuilder("sh", "-c", script).directory(home.folder().toFile()));
    }
}
