package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.GrantRecords;
import countersign.history.RuleId;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.project.Home;
import countersign.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files written by each release, which every later one must open whole. They are never regenerated. */
class ReleasedFormatsTest {
    private static final ConversationId ID = new ConversationId("claude", "released");

    @ParameterizedTest
    @ValueSource(strings = "0.1.0")
    void whatAReleaseStoredStillOpens(String release, @TempDir Path folder) throws IOException {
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
