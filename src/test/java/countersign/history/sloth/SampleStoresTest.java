package countersign.history.sloth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Stores that Gaunt Sloth's own code wrote. They are kept beside the project, in {@code -Dshared} or ../shared. */
class SampleStoresTest {
    private static final Path SAMPLES = Path.of(System.getProperty("shared", "../shared"), "gaunt-sloth-stores");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"single-grants", "directory", "directory-split"})
    void readsEditsAndReadsBack(String sample) throws IOException {
        Path path = copy(sample);
        Map<Path, String> before = Stores.contents(folder);
        SlothStore store = SlothStore.open(path);

        assertThat(store.page("", null, false, null, 50)).hasSameSizeAs(expected());
        for (JsonNode expected : expected()) {
            long id = expected.path("id").longValue();
            SlothConversation found = store.find(id).orElseThrow();
            assertThat(found.project()).isEqualTo(expected.path("project").stringValue(null));
            assertThat(found.command()).isEqualTo(expected.path("command").stringValue(null));
            assertThat(found.warning()).isNull();
            assertThat(store.turns(id)).hasSize(expected.path("turns").intValue());
            for (Side side : Side.granted()) {
                assertThat(found.document().loaded(side).stream().<JsonNode>map(Grant::json))
                        .containsExactlyElementsOf(expected.path("loaded").path(side.key()));
            }
        }
        assertThat(Stores.contents(folder)).isEqualTo(before);

        for (JsonNode expected : expected()) {
            long id = expected.path("id").longValue();
            String stored = expected.path("stored").stringValue(null);
            GrantStore grants = store.grants(id);
            List<Change> add = List.of(new Change.Add(Side.DENY, Stores.shell("rm -rf é")));
            if (grants.read().problem() == null) {
                grants.apply(add);
                assertThat(Stores.stored(path, id))
                        .hasSize(sample.startsWith("directory") ? 2 : 1)
                        .allMatch(text -> text.contains("rm -rf é"));
                grants.apply(List.of(add.getFirst().inverse()));
            } else {
                assertThatThrownBy(() -> grants.apply(add)).hasMessageContaining("cannot be read");
            }
            assertThat(Stores.stored(path, id)).containsOnly(stored);
        }

        GrantStore first = store.grants(1);
        first.apply(List.of(new Change.Remove(Side.ALLOW, first.read().allow().getFirst())));
        assertThat(Stores.stored(path, 1))
                .allMatch(text -> !text.contains("npm test") && text.contains("npm run lint"));
        assertThat(Stores.contents(folder).keySet()).isEqualTo(before.keySet());
    }

    @Test
    void readsTheOldFileAndRefusesToEditIt() throws IOException {
        Path path = copy("single-old");
        Map<Path, String> before = Stores.contents(folder);
        SlothStore store = SlothStore.open(path);

        assertThat(store.all()).hasSameSizeAs(expected()).noneMatch(SlothConversation::mayHoldGrants);
        assertThat(store.turns(1)).hasSize(2);
        assertThatThrownBy(() -> store.grants(1).apply(List.of(new Change.Add(Side.ALLOW, Stores.shell("ls")))))
                .hasMessageContaining("kept no grants");
        assertThat(Stores.contents(folder)).isEqualTo(before);
    }

    private static List<JsonNode> expected() throws IOException {
        return Json.parse(Files.readString(SAMPLES.resolve("expected.json")))
                .valueStream()
                .toList();
    }

    private Path copy(String sample) throws IOException {
        org.junit.jupiter.api.Assumptions.assumeTrue(Files.isDirectory(SAMPLES), "the sample stores are not here");
        Path source = SAMPLES.resolve(sample);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = folder.resolve(source.relativize(file));
                Files.createDirectories(target.getParent());
                Files.write(target, Files.readAllBytes(file));
            }
        }
        return folder.resolve("history.db");
    }
}
