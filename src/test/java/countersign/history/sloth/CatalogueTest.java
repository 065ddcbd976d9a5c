package countersign.history.sloth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.history.db.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is remembered of a store must never hide a change to it. */
class CatalogueTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource(names = {"FILE", "FOLDER"})
    void followsAStoreThatHasBeenQuiet(Stores.Layout layout) throws IOException {
        Stores files = new Stores(folder.resolve("history.db"), layout).fill(450, "/a");
        SlothStore store = SlothStore.open(files.path());
        assertThat(found(store, "")).hasSize(450).doesNotHaveDuplicates();
        assertThat(found(store, "deploy")).isEmpty();
        assertThat(store.turns(451)).isEmpty();
        assertThat(store.find(451)).isEmpty();
        assertThat(store.projects()).containsExactly("/a");

        files.write(3, Stores.allowing("make deploy"));
        files.add(451, "/b", null, "Deploy it");
        assertThat(found(store, "deploy")).containsExactly(451L, 3L);
        assertThat(store.turns(451)).hasSize(1);
        assertThat(store.find(451)).isPresent();
        assertThat(store.projects()).containsExactly("/a", "/b");
    }

    @Test
    void followsARecordFileThatChangesAlone() throws IOException {
        Stores files = new Stores(folder.resolve("history.db"), Stores.Layout.FOLDER).fill(5, "/a");
        SlothStore store = SlothStore.open(files.path());
        assertThat(found(store, "deploy")).isEmpty();
        Stores.run(files.record(3), "UPDATE conversation_records SET grants = ?", Stores.allowing("make deploy"));
        assertThat(found(store, "deploy")).containsExactly(3L);
    }

    @Test
    void followsAWriteThatIsOnlyInTheLog() throws IOException {
        Stores files = new Stores(folder.resolve("history.db"), Stores.Layout.FILE).fill(5, "/a");
        try (Sql running = Stores.connect(files.index())) {
            running.script("PRAGMA journal_mode = WAL");
            files.age();
            SlothStore store = SlothStore.open(files.path());
            assertThat(found(store, "deploy")).isEmpty();
            running.update("UPDATE conversations SET grants = ? WHERE id = 3", Stores.allowing("make deploy"));
            assertThat(found(store, "deploy")).containsExactly(3L);
        }
    }

    @Test
    void readsOnAfterAFailure() throws IOException {
        Stores files = new Stores(folder.resolve("history.db"), Stores.Layout.FILE).fill(450, "/a");
        var place = StoreFiles.at(files.path());
        var catalogue = new Catalogue(place, new RecordFiles(place));
        assertThat(catalogue.page(List.of(), null, false, Long.MAX_VALUE, 10)).hasSize(10);
        Path migration = Files.createFile(folder.resolve("history.db.migrating"));
        assertThatThrownBy(() -> catalogue.page(List.of(), null, false, Long.MAX_VALUE, 500))
                .hasMessageContaining("migration");
        Files.delete(migration);
        assertThat(catalogue.page(List.of(), null, false, Long.MAX_VALUE, 500))
                .extracting(SlothConversation::id)
                .hasSize(450)
                .doesNotHaveDuplicates();
    }

    private static List<Long> found(SlothStore store, String search) {
        return store.page(search, null, false, null, 1000).stream()
                .map(SlothConversation::id)
                .toList();
    }
}
