package countersign.history.sloth;

import static countersign.history.sloth.Stores.allowing;
import static countersign.history.sloth.Stores.shell;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.db.Sql;
import countersign.history.sloth.Stores.Layout;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SlothDocumentTest {
    private static final String BOTH = allowing("ls", "make");
    private static final List<Change> REVOKE = List.of(new Change.Remove(Side.ALLOW, shell("ls")));

    @TempDir
    Path folder;

    private Stores stores;
    private SlothStore store;
    private GrantStore grants;

    @ParameterizedTest
    @EnumSource(names = {"FILE", "FOLDER"})
    void revokesInEveryCopyAndUndoes(Layout layout) throws IOException {
        open(layout, allowing("ls"));

        List<Change> made = grants.apply(REVOKE);
        assertThat(stored()).hasSize(layout == Layout.FOLDER ? 2 : 1).containsOnlyNulls();
        assertThat(Stores.stored(stores.path(), 2)).containsOnly(BOTH);

        grants.apply(List.of(made.getFirst().inverse()));
        assertThat(stored()).containsOnly(allowing("ls"));
        assertThat(store.returned(grants)).isEmpty();
    }

    @Test
    void keepsOtherEntriesAndUnknownFields() throws IOException {
        String kept = "{\"entry\":{\"type\":\"shell\",\"matcher\":\"prefix\",\"pattern\":\"git\"}},7,"
                + "{\"entry\":{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"t\"},\"scope\":\"odd\",\"note\":1.50}";
        String document = "{\"later\":{\"a\":[]},\"version\":1,\"allow\":[%s],\"deny\":[null]}";
        open(Layout.FOLDER, document.formatted(Json.compact(shell("ls").json()) + "," + kept));

        grants.apply(REVOKE);

        assertThat(stored()).containsOnly(document.formatted(kept));
    }

    @Test
    void writesOnlyWhatGauntSlothLoads() throws IOException {
        open(Layout.FILE, BOTH);
        Grant prefix = shell("ls").withEntry(Entry.of(Entry.Type.SHELL, Entry.Match.PREFIX, "git"));
        assertRefused(List.of(new Change.Replace(Side.ALLOW, shell("ls"), prefix)), "no shell/prefix entries");

        grants.apply(List.of(new Change.Add(Side.ALLOW, Member.read(Json.parse("""
                {"entry":{"type":"tool","matcher":"exact","pattern":"t"},"scope":"always",
                 "annotations":{"readOnlyHint":true,"fifthHint":true}}"""), Dialect.GAUNT_SLOTH))));

        JsonNode added = Json.parse(stored().getFirst()).at("/allow/2");
        assertThat(added.path("scope").stringValue()).isEqualTo("session");
        assertThat(added.path("annotations")).isEqualTo(Json.parse("""
                {"readOnlyHint":true,"destructiveHint":true,"idempotentHint":false,"openWorldHint":true,"fifthHint":true}"""));
    }

    @ParameterizedTest
    @EnumSource(names = {"FILE", "FOLDER"})
    void refusesAfterAnOutsideWriteUntilItIsRead(Layout layout) throws IOException {
        open(layout, BOTH);
        stores.write(1, allowing("ls", "make", "new"));

        store.returned(grants);
        assertRefused(REVOKE, "Another program changed");
        grants.read();
        grants.apply(REVOKE);

        assertThat(stored()).containsOnly(allowing("make", "new"));
    }

    @Test
    void refusesAfterAnOutsideWriteOfTheRecordAlone() throws IOException {
        open(Layout.FOLDER, BOTH);
        Stores.run(stores.record(1), "UPDATE conversation_records SET grants = NULL");

        assertRefused(REVOKE, "Another program changed");
    }

    @Test
    void changesNeitherCopyWhileTheRecordIsLocked() throws IOException {
        open(Layout.FOLDER, BOTH);
        try (Sql other = Stores.connect(stores.record(1))) {
            other.script("BEGIN IMMEDIATE");
            assertThatThrownBy(() -> grants.apply(REVOKE)).hasMessageContaining("locked by another program");
        }
        assertThat(stored()).containsExactly(BOTH, BOTH);
    }

    @Test
    void rollsTheIndexBackIfTheRecordDoesNotChange() throws IOException {
        open(Layout.FOLDER, BOTH);
        Stores.run(
                stores.record(1),
                "CREATE TRIGGER stop BEFORE UPDATE ON conversation_records BEGIN SELECT RAISE(IGNORE); END");

        assertRefused(REVOKE, "0 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {".migrating", ".pre-split", "/index.db.split-tmp", "/index.db.rebuild-4242"})
    void refusesWhileAMarkerExistsButReadsPastAnOldOne(String suffix) throws IOException {
        open(Layout.FOLDER, BOTH);
        Path marker = Files.createFile(Path.of(stores.path() + suffix));
        assertRefused(REVOKE, marker.getFileName().toString());

        Files.setLastModifiedTime(marker, FileTime.from(Instant.now().minusSeconds(3600)));
        assertThat(grants.read().allow()).hasSize(2);
        assertRefused(REVOKE, marker.getFileName().toString());

        Files.delete(marker);
        assertThat(grants.apply(REVOKE)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "PRAGMA user_version = 2 | unknown version 2",
                "UPDATE thread_meta SET value = 'other' | is not the record",
                "UPDATE conversation_records SET run_id = 'other' | is not the record",
                "DELETE FROM conversation_records | is not the record"
            })
    void checksTheRecordFile(String damage, String cause) throws IOException {
        open(Layout.FOLDER, BOTH);
        Stores.run(stores.record(1), damage);

        assertRefused(REVOKE, cause);
        assertThat(grants.read().problem()).contains(cause);
    }

    @Test
    void neverCreatesAMissingRecordFile() throws IOException {
        open(Layout.FOLDER, BOTH);
        Files.delete(stores.record(1));

        assertRefused(REVOKE, "is missing");
        assertThat(grants.read().allow()).hasSize(2);
    }

    @Test
    void writesTheIndexAloneWhenNoRecordIsNamed() throws IOException {
        open(Layout.FOLDER, BOTH);
        Stores.run(stores.index(), "UPDATE conversations SET home_thread = ''");
        grants.read();

        grants.apply(REVOKE);

        assertThat(stored()).containsExactly(allowing("make"), BOTH);
    }

    @Test
    void neverOverwritesWhatItCannotRead() throws IOException {
        open(Layout.FOLDER, BOTH);
        for (Object unreadable : List.of("{\"version\":1,\"al", "{\"version\":2}", BOTH.getBytes(UTF_8))) {
            stores.write(1, unreadable);
            assertThat(grants.read().allow()).isEmpty();
            assertRefused(List.of(new Change.Add(Side.ALLOW, shell("new"))), "cannot be read");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TURNS_ONLY", "OLD_FILE"})
    void addsNoColumnToAnOldFile(Layout layout) throws IOException {
        open(layout, null);

        assertRefused(List.of(new Change.Add(Side.ALLOW, shell("ls"))), "kept no grants");
    }

    @Test
    void showsAGrantThatARebuildWouldBringBackWithoutRevivingIt() throws IOException {
        open(Layout.FOLDER, BOTH);
        Stores.run(stores.index(), "UPDATE conversations SET grants = NULL");

        assertThat(store.page("make", null, true, null, 9)).hasSize(2);
        assertThat(store.find(1).orElseThrow().warning()).contains("bring back 2 grants");
        assertThat(grants.read().allow()).hasSize(2);

        grants.apply(REVOKE);
        assertThat(stored()).containsExactly(null, allowing("make"));
        grants.apply(List.of(new Change.Replace(Side.ALLOW, shell("make"), shell("make test"))));
        assertThat(stored()).containsOnly(allowing("make test"));
    }

    @Test
    void noticesAGrantThatIsWrittenBackAfterARestart() throws IOException {
        open(Layout.FOLDER, BOTH);
        grants.apply(REVOKE);
        Home home = Programs.homeIn(folder);
        assertThat(home.folder().resolve("gaunt-sloth-revoked.json")).content().doesNotContain("ls", "history");
        store = SlothStore.open(stores.path(), home);
        grants = store.grants(1);

        stores.write(1, BOTH.replace("09:03", "10:00"));
        grants.read();
        assertThat(store.returned(grants)).as("granted afresh").isEmpty();

        stores.write(1, BOTH);
        grants.read();
        assertThat(store.returned(grants)).containsExactly(shell("ls"));
        assertThat(store.returned(store.grants(2))).isEmpty();

        grants.apply(REVOKE);
        assertThat(store.returned(grants)).isEmpty();
        grants.apply(List.of(new Change.Add(Side.ALLOW, shell("ls"))));
        assertThat(store.returned(grants)).as("added again here").isEmpty();
    }

    private void open(Layout layout, String document) throws IOException {
        stores = new Stores(folder.resolve("history ?#é.db"), layout)
                .add(1, "/a", document, "One")
                .add(2, "/a", BOTH, "Two");
        store = SlothStore.open(stores.path(), Programs.homeIn(folder));
        grants = store.grants(1);
        grants.read();
    }

    private List<String> stored() throws IOException {
        return Stores.stored(stores.path(), 1);
    }

    private void assertRefused(List<Change> changes, String cause) throws IOException {
        Map<Path, String> before = Stores.contents(folder);
        assertThatThrownBy(() -> grants.apply(changes))
                .isInstanceOf(StoreFailure.class)
                .hasMessageContaining(cause);
        assertThat(Stores.contents(folder)).isEqualTo(before);
    }
}
