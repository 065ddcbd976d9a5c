package countersign.history.sloth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.grant.StoreFailure;
import countersign.history.db.Sql;
import countersign.history.sloth.Stores.Layout;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SlothStoreTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void readsEveryLayoutWithoutChangingAByte(Layout layout) throws IOException {
        Stores stores =
                stores(layout).add(1, "/a", Stores.allowing("ls"), "First").add(2, "/b", null, "Second");
        Map<Path, String> before = Stores.contents(folder);

        SlothStore store = SlothStore.open(stores.path(), Programs.homeIn(folder));

        assertThat(store.page("", null, false, null, 9))
                .extracting(SlothConversation::title)
                .containsExactly("Second", "First");
        assertThat(store.projects()).containsExactly("/a", "/b");
        assertThat(store.turns(2))
                .containsExactly(
                        new SlothTurn(Instant.parse("2026-09-11T09:01:00Z"), "Second", "Done.", List.of("read_file")));
        assertThat(store.grants(1).read().allow()).hasSize(layout.compareTo(Layout.FILE) >= 0 ? 1 : 0);
        assertThat(store.returned(store.grants(1))).isEmpty();
        assertThat(store.find(3)).isEmpty();
        assertThat(store.grants(3).read().problem()).contains("no conversation 3");
        assertThat(Stores.contents(folder)).isEqualTo(before);
    }

    @Test
    void leavesNoFileBesideAStoreInWalMode() throws IOException {
        Stores stores = stores(Layout.FILE).add(1, "/a", null, "First");
        try (Sql sql = Stores.connect(stores.path())) {
            sql.script("PRAGMA journal_mode = WAL");
        }
        Map<Path, String> before = Stores.contents(folder);

        assertThat(SlothStore.open(stores.path()).all()).hasSize(1);
        assertThat(Stores.contents(folder)).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"FILE", "FOLDER"})
    void searchesFiltersAndPages(Layout layout) throws IOException {
        SlothStore store = SlothStore.open(stores(layout)
                .add(1, "/shop", Stores.allowing("git commit -m \"x\""), "Fix the CAFÉ menu", "later words")
                .add(2, "/docs", null, "100% done")
                .add(3, "/shop", Stores.allowing("npm test"))
                .path());

        assertThat(ids(store.page("café SHOP", null, false, null, 9))).containsExactly(1L);
        assertThat(ids(store.page("\"x\"", null, false, null, 9))).containsExactly(1L);
        assertThat(ids(store.page("%", null, false, null, 9))).containsExactly(2L);
        assertThat(ids(store.page("later", null, false, null, 9))).isEmpty();
        assertThat(ids(store.page("pattern", null, false, null, 9))).isEmpty();
        assertThat(ids(store.page("", "/docs", false, null, 9))).containsExactly(2L);
        assertThat(ids(store.page("", null, true, null, 9))).containsExactly(3L, 1L);
        List<SlothConversation> first = store.page("", null, false, null, 2);
        assertThat(ids(first)).containsExactly(3L, 2L);
        assertThat(first.getFirst().label()).isEqualTo("Conversation 3");
        assertThat(store.page("", null, false, first.getLast(), 2))
                .extracting(SlothConversation::activeAt)
                .containsExactly(Instant.parse("2026-09-11T09:02:00Z"));
    }

    @ParameterizedTest
    @EnumSource(names = {"FILE", "FOLDER"})
    void keepsTitlesAcrossBatches(Layout layout) throws IOException {
        Stores stores = stores(layout);
        String numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) ";
        Stores.run(stores.index(), numbers + "INSERT INTO conversations (id, started_ts) SELECT i, 'unknown' FROM n");
        Stores.run(
                stores.index(),
                numbers + "INSERT INTO sessions (ts, prompt, conversation_id) SELECT '', 'p' || i, i FROM n");

        assertThat(SlothStore.open(stores.path()).all())
                .hasSize(2500)
                .allMatch(found -> ("p" + found.id()).equals(found.title()));
    }

    @Test
    void boundsTheTurns() throws IOException {
        String[] prompts = IntStream.rangeClosed(0, SlothTurn.MAX_TURNS)
                .mapToObj(Integer::toString)
                .toArray(String[]::new);
        prompts[SlothTurn.MAX_TURNS] = "x".repeat(SlothTurn.MAX_TEXT * 2);

        List<SlothTurn> turns = SlothStore.open(
                        stores(Layout.FILE).add(1, "/a", null, prompts).path())
                .turns(1);

        assertThat(turns).hasSize(SlothTurn.MAX_TURNS);
        assertThat(turns.getFirst().prompt()).isEqualTo("1");
        assertThat(turns.getLast().prompt()).isEqualTo("x".repeat(SlothTurn.MAX_TEXT) + "…");
    }

    @Test
    void namesWhyAPathIsNoStore() throws IOException {
        assertRefused(folder.resolve("absent.db"), "does not exist");
        assertThat(folder).isEmptyDirectory();
        assertRefused(folder, "not a Gaunt Sloth store");
        assertRefused(Files.writeString(folder.resolve("text"), "words ".repeat(100)), "is not a database");
        assertRefused(Files.createFile(folder.resolve("empty")), "not a Gaunt Sloth store");
        Stores.run(folder.resolve("other"), "CREATE TABLE conversations (id, name)");
        assertRefused(folder.resolve("other"), "not a Gaunt Sloth store");

        Stores stores = stores(Layout.FOLDER);
        Stores.run(stores.index(), "PRAGMA user_version = 2");
        assertRefused(stores.path(), "unknown version 2");
        Files.delete(stores.index());
        assertRefused(stores.path(), "gth history rebuild");
        Files.createFile(Path.of(stores.path() + ".migrating"));
        assertRefused(stores.path(), "is under way");
    }

    @Test
    void saysThatAStoreIsLocked() throws IOException {
        Stores stores = stores(Layout.FILE);
        try (Sql other = Stores.connect(stores.path())) {
            other.script("BEGIN EXCLUSIVE");
            assertRefused(stores.path(), "locked by another program");
        }
    }

    @Test
    void leavesAnInterruptedWriteForGauntSlothToRecover() throws IOException {
        Stores stores = stores(Layout.FILE).add(1, "/a", null, "First");
        Path crashed = folder.resolve("crashed.db");
        try (Sql other = Stores.connect(stores.path())) {
            // More than the cache holds, so the database file is changed before the commit.
            other.script("PRAGMA cache_size = 1; BEGIN; UPDATE sessions SET response = hex(zeroblob(200000))");
            Files.copy(stores.path(), crashed);
            Files.copy(Path.of(stores.path() + "-journal"), Path.of(crashed + "-journal"));
        }
        Map<Path, String> before = Stores.contents(folder);

        assertRefused(crashed, "interrupted write");
        assertThat(Stores.contents(folder)).isEqualTo(before);
    }

    @Test
    void aSearchSeesARecordFileThatChangedSinceTheLast() throws IOException {
        Stores stores = stores(Layout.FOLDER).add(1, "/a", null, "First");
        Files.setLastModifiedTime(stores.record(1), FileTime.from(Instant.now().minusSeconds(60)));
        SlothStore store = SlothStore.open(stores.path());
        assertThat(store.page("deploy", null, false, null, 9)).isEmpty();

        Stores.run(stores.record(1), "UPDATE conversation_records SET grants = ?", Stores.allowing("deploy"));

        assertThat(ids(store.page("deploy", null, false, null, 9))).containsExactly(1L);
    }

    @Test
    void takesTheIndexToMeanItsFolder() throws IOException {
        Stores stores = stores(Layout.FOLDER);

        assertThat(SlothStore.open(stores.index()).path())
                .isEqualTo(stores.path().toRealPath());
    }

    private static void assertRefused(Path path, String cause) {
        assertThatThrownBy(() -> SlothStore.open(path))
                .isInstanceOf(StoreFailure.class)
                .hasMessageContaining(cause);
    }

    private static List<Long> ids(List<SlothConversation> page) {
        return page.stream().map(SlothConversation::id).toList();
    }

    private Stores stores(Layout layout) throws IOException {
        return new Stores(folder.resolve("history ?#é.db"), layout);
    }
}
