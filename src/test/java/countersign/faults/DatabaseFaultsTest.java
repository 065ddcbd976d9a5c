package countersign.faults;

import static countersign.faults.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.call.ConversationId;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.ConsoleFixture;
import countersign.gate.ConversationGrants;
import countersign.gate.Pending;
import countersign.gate.StoredRules;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.conversations.ConversationDocuments;
import countersign.history.db.Sql;
import countersign.policy.Verdict;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that is locked, corrupt or newer. In each test the conversation refuses what the configuration allows. */
class DatabaseFaultsTest extends ConsoleFixture {
    private static final int PAGE = 4096;

    @BeforeEach
    void grantAndRefuse() throws IOException {
        answer(BUILD, Choice.SESSION);
        conversation()
                .grants()
                .apply(List.of(new Change.Add(Side.DENY, Grant.of(exactly(DEPLOY), Scope.SESSION, Instant.EPOCH))));
        write(home.config(), declaring("allow", DEPLOY));
    }

    @Test
    void aRevokeThatMeetsALockIsSavedAsSoonAsItEnds() throws Exception {
        try (Sql other = outsider()) {
            other.script("BEGIN IMMEDIATE");
            ConversationGrants grants = conversation().grants();
            assertThatThrownBy(() -> grants.apply(List.of(
                            new Change.Remove(Side.ALLOW, grants.read().allow().getFirst()))))
                    .hasMessageContaining("is locked by another program");
            assertThat(fate(BUILD)).isEqualTo("asked");
            assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
        }
        eventually(() -> assertThat(documents())
                .singleElement()
                .asString()
                .contains("deploy")
                .doesNotContain("build"));
    }

    @Test
    void aLockAtStartHidesNoRefusalAndTheHistoryReturnsAfterIt() throws Exception {
        console.close();
        Path elsewhere = Files.createDirectory(root.resolve("elsewhere"));
        try (Sql other = outsider()) {
            other.script("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
            console = new Console(home);
            assertThat(problems()).contains("is locked by another program");
            assertThat(fate(request(FIRST, "1", elsewhere, DEPLOY))).isEqualTo("asked");
        }
        eventually(() -> assertThat(fate(DEPLOY)).isEqualTo("deny conversation"));
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        assertThat(conversation().project().root()).isEqualTo(project);
        eventually(() -> assertThat(problems()).doesNotContain("calls are asked"));
    }

    @Test
    void aCallThatCameDuringAnOutageTakesNoGrantFromTheWrongProject() throws Exception {
        console.close();
        Pending pending;
        try (Sql other = outsider()) {
            other.script("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
            console = new Console(home);
            pending =
                    waiting(request(FIRST, "1", Files.createDirectory(root.resolve("elsewhere")), shell("make docs")));
        }
        eventually(() -> assertThat(problems()).doesNotContain("calls are asked"));

        assertThatThrownBy(() -> press(pending, Choice.ALWAYS)).hasMessageContaining("when this call came");
        assertThat(press(pending, Choice.ONCE)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"calls", "sqlite_autoindex_conversations_1"})
    void damageFoundWhileRunningIsSetAsideAndTheRefusalsAreCarriedOver(String tree) throws Exception {
        long page = rootPage(tree);
        console.close();
        overwrite(page);
        console = new Console(home);
        assertThat(fate(DEPLOY)).isIn("asked", "deny conversation");

        eventually(() -> assertThat(problems())
                .contains("is corrupt", "a new history was started", "refusals of 1 conversation"));
        assertThat(Arrays.copyOfRange(Files.readAllBytes(setAside()), (int) (page - 1) * PAGE, (int) page * PAGE))
                .isEqualTo(noise());
        eventually(() -> assertThat(fate(DEPLOY)).isEqualTo("deny conversation"));
        answer(BUILD, Choice.SESSION);
        restart();
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        assertThat(column("PRAGMA integrity_check")).containsExactly("ok");
    }

    @Test
    void aRefusalThatTheConsoleKnowsOutlivesItsPage() throws Exception {
        long page = rootPage("conversations");
        // The checkpoint empties the log, and the next commit makes the console read its pages from the file again.
        outside("PRAGMA wal_checkpoint(TRUNCATE)");
        overwrite(page);
        outside("INSERT INTO set_aside VALUES (0, 0, NULL)");
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
        assertThat(fate(BUILD)).isEqualTo("asked");

        eventually(() -> assertThat(problems()).contains("a new history was started", "may be missing"));
        restart();
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
    }

    @Test
    void aBadPageCostsOnlyTheConversationsOnIt() throws Exception {
        outside("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
                INSERT INTO conversations (agent, session, project, started_at, active_at, grants)
                SELECT agent, i, project, 0, 0, grants FROM n, conversations""");
        long leaf = Long.parseLong(
                column("SELECT pageno FROM dbstat WHERE name = 'conversations' AND pagetype = 'leaf' ORDER BY path")
                        .get(5));
        console.close();
        overwrite(leaf);
        console = new Console(home);
        assertThatThrownBy(() ->
                        new ConversationDocuments(console.database()).all().toList())
                .hasMessageContaining("is corrupt");

        eventually(() -> assertThat(problems()).contains("were carried over", "may be missing"));
        eventually(() -> assertThat(fate(request(new ConversationId("test", "300"), "1", project, DEPLOY)))
                .isEqualTo("deny conversation"));
        assertThat(documents()).hasSizeBetween(280, 300).noneMatch(document -> document.contains("build"));
    }

    @Test
    void aFileThatWasCutShortIsSetAsideAtStart() throws IOException {
        console.close();
        byte[] whole = Files.readAllBytes(home.database());
        byte[] cut = Arrays.copyOf(whole, whole.length - PAGE);
        Files.write(home.database(), cut);
        assertThat(offline().kind()).isEqualTo(Verdict.Kind.ESCALATE);
        assertThat(offline().reason()).contains("is corrupt");

        console = new Console(home);
        assertThat(problems()).contains("is corrupt", setAside().toString());
        assertThat(setAside()).hasBinaryContent(cut);
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewerDatabaseKeepsEveryByteAndItsRefusalsHold(boolean crashed) throws IOException {
        console.close();
        Path log = Path.of(home.database() + "-wal");
        Map<Path, byte[]> files = new HashMap<>();
        try (Sql newer = outsider()) {
            newer.script("PRAGMA user_version = 99");
            if (crashed) {
                files.put(log, Files.readAllBytes(log));
                files.put(home.database(), Files.readAllBytes(home.database()));
            }
        }
        files.putIfAbsent(home.database(), Files.readAllBytes(home.database()));
        for (var file : files.entrySet()) {
            Files.write(file.getKey(), file.getValue());
        }

        assertThat(offline().kind()).isEqualTo(Verdict.Kind.DENY);
        console = new Console(home);
        assertThat(problems()).contains("newer Countersign", "left as it is");
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
        answer(BUILD, Choice.SESSION);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        console.close();
        files.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
    }

    /** What the hook decides while the console is closed. */
    private Verdict offline() {
        return new StoredRules(home, _ -> {}).decide(DEPLOY, project, FIRST);
    }

    private long rootPage(String tree) {
        return Long.parseLong(column("SELECT rootpage FROM sqlite_schema WHERE name = '" + tree + "'")
                .getFirst());
    }

    /** From another process, since closing a file drops all the locks that this one holds on it. */
    private void overwrite(long page) throws IOException {
        Path noise = Files.write(root.resolve("noise"), noise());
        Programs.run(new ProcessBuilder(
                "dd",
                "if=" + noise,
                "of=" + home.database(),
                "bs=" + PAGE,
                "seek=" + (page - 1),
                "conv=notrunc",
                "status=none"));
    }

    private static byte[] noise() {
        byte[] noise = new byte[PAGE];
        new Random(1).nextBytes(noise);
        return noise;
    }

    private Path setAside() throws IOException {
        try (Stream<Path> files = Files.list(home.folder())) {
            return files.filter(file -> file.toString().matches(".*corrupt-\\d+"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
