package countersign.history.sloth;

import static countersign.history.sloth.Stores.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlothListsTest {
    private static final Change ALLOW = new Change.Add(Side.ALLOW, shell("ls"));
    private static final Change DENY = new Change.Add(Side.DENY, shell("rm"));

    @TempDir
    Path folder;

    private Path root;
    private Path allowList;
    private SlothStore store;
    private GrantStore lists;

    @BeforeEach
    void open() throws IOException {
        root = Files.createDirectory(folder.resolve("project"));
        allowList = root.resolve("shell-allowlist.json");
        store = SlothStore.open(new Stores(folder.resolve("history.db"), Stores.Layout.FILE)
                .add(1, root.toString(), null)
                .add(2, folder.resolve("gone").toString(), null)
                .add(3, ".", null)
                .add(4, null, null)
                .path());
        lists = store.projectLists(store.find(1).orElseThrow().project()).orElseThrow();
    }

    @Test
    void onlyAFolderThatIsHereHasLists() {
        assertThat(store.all()
                        .filter(found -> store.projectLists(found.project()).isPresent()))
                .extracting(SlothConversation::id)
                .containsExactly(1L);
    }

    @Test
    void followsTheFolderRule() throws IOException {
        lists.apply(List.of(ALLOW, DENY));
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("shell-allowlist.json", "shell-denylist.json");
        assertThat(allowList)
                .content()
                .startsWith("{\n  \"version\": 2,")
                .contains("\"scope\": \"always\"")
                .endsWith("}\n");

        Files.createDirectory(root.resolve(".gsloth"));
        assertThat(lists.read()).isEqualTo(Grants.NONE);
        assertThat(root.resolve(".gsloth")).isEmptyDirectory();
        lists.apply(List.of(DENY));
        assertThat(root.resolve(".gsloth/.gsloth-settings/shell-denylist.json"))
                .content()
                .contains("\"rm\"");
    }

    @Test
    void readsPrefixesAsNormalisedCommandsAndConvertsThemOnAnEdit() throws IOException {
        String old = "{\"version\":1,\"note\":\"kept\",\"prefixes\":[\" npm \\t te''st \",\"ls\",7]}";
        Files.writeString(allowList, old);

        assertThat(lists.read().on(Side.ALLOW))
                .extracting(Grant::entry)
                .containsExactly(shell("npm test").entry(), shell("ls").entry());
        assertThat(allowList).hasContent(old);

        lists.apply(List.of(ALLOW.inverse()));
        assertThat(allowList)
                .content()
                .contains("\"version\": 2", "\"kept\"", "\"npm test\"", "    7\n")
                .doesNotContain("prefixes", "\"ls\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "allow|''",
                "allow|{oops",
                "allow|{\"grants\":{}}",
                "allow|{\"entries\":[1]}",
                "deny|{\"prefixes\":[\"rm\"]}"
            })
    void changesNeitherFileIfOneIsUnreadable(String side, String content) throws IOException {
        Files.writeString(root.resolve("shell-" + side + "list.json"), content);
        Map<Path, String> before = Stores.contents(root);

        assertThat(lists.read().problem()).contains(side + "list.json cannot be read");
        assertThatThrownBy(() -> lists.apply(List.of(ALLOW, DENY))).isInstanceOf(StoreFailure.class);
        assertThat(Stores.contents(root)).isEqualTo(before);
    }

    @Test
    void keepsAnOutsideAdditionAndNoticesAGrantWrittenBack() throws IOException {
        lists.apply(List.of(ALLOW));
        String inMemory = Stores.allowing("ls", "make").replace("allow", "grants");
        Files.writeString(allowList, inMemory);

        lists.apply(List.of(ALLOW.inverse()));
        assertThat(lists.read().allow()).containsExactly(shell("make"));
        assertThat(store.returned(lists)).isEmpty();

        Files.writeString(allowList, inMemory);
        lists.read();
        assertThat(store.returned(lists)).containsExactly(shell("ls"));
    }
}
