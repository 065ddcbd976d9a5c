package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Dialect;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.project.config.Config;
import countersign.project.file.JsonFile;
import countersign.project.lists.ListFile;
import countersign.text.Json;
import countersign.text.StableJson;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The input is a file, read as a project's list and as the configuration. */
public final class ListFuzzer {
    private static final Path FILE = Scratch.folder().resolve("file.json");

    private ListFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        Scratch.write(FILE, data);
        ListFile list = list();
        Config config = Config.file(FILE).get();
        config.rules().rules().forEach(rule -> Promises.ofStored(rule.entry()));
        if (config.json() == null) {
            assertThat(config.rules().doubt()).isNotNull();
            assertThat(config.rules().rules()).isEmpty();
        } else {
            JsonNode declared = config.json().path("approvals");
            long refusals = config.rules().rules().stream()
                    .filter(rule -> rule.side() != Side.ALLOW)
                    .count();
            assertThat(config.rules().doubt() == null)
                    .as("no refusal is dropped in silence")
                    .isEqualTo(refusals
                            == declared.path("deny").size()
                                    + declared.path("escalate").size());
            save(config.edited(_ -> {}));
            assertThat(Config.file(FILE).get().rules().rules())
                    .isEqualTo(config.rules().rules());
        }
        if (list.problem() == null) {
            new Grants(list.members(), List.of(), null)
                    .on(Side.ALLOW)
                    .forEach(grant -> Promises.ofStored(grant.entry()));
            save(list.with(list.members()));
            ListFile again = list();
            assertThat(again.problem()).isNull();
            assertThat(content(again)).isEqualTo(content(list));
        }
    }

    private static ListFile list() {
        return new JsonFile<>(FILE, json -> ListFile.read(json, Dialect.COUNTERSIGN), ListFile::unreadable).get();
    }

    private static void save(JsonNode json) {
        Scratch.write(FILE, Json.pretty(json).getBytes(UTF_8));
    }

    private static String content(ListFile list) {
        return StableJson.write(list.fields().deepCopy().remove(List.of("version", "grants")))
                + StableJson.write(Member.writeAll(list.members()));
    }
}
