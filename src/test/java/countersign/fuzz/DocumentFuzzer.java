package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantDocument;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.text.Json;
import countersign.text.StableJson;
import java.time.Instant;
import java.util.List;

/** The input is a conversation's stored document. */
public final class DocumentFuzzer {
    private static final Grant NEW =
            Grant.of(Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, "\uD800"), Scope.SESSION, Instant.EPOCH);

    private DocumentFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = new String(data, UTF_8);
        for (Dialect dialect : Dialect.values()) {
            GrantDocument document = GrantDocument.read(text, dialect);
            Grants before = document.grants();
            if (before.problem() != null) {
                assertThat(before.isEmpty()).isTrue();
            } else if (!text.isEmpty() && !before.holds(Side.DENY, NEW.entry())) {
                String written = Promises.saved(
                        document.with(List.of(new Change.Add(Side.DENY, NEW))).write());
                Grants after = GrantDocument.read(written, dialect).grants();
                assertThat(after.problem()).isNull();
                assertThat(keys(after.allow())).isEqualTo(keys(before.allow()));
                assertThat(keys(after.deny().subList(0, before.deny().size()))).isEqualTo(keys(before.deny()));
                assertThat(after.deny().getLast()).isEqualTo(NEW);
                assertThat(others(written)).isEqualTo(others(text));
                revokeEach(document, dialect);
            }
        }
    }

    private static void revokeEach(GrantDocument document, Dialect dialect) {
        for (Grant grant : document.loaded(Side.ALLOW)) {
            Promises.ofStored(grant.entry());
            String written =
                    document.with(List.of(new Change.Remove(Side.ALLOW, grant))).write();
            assertThat(GrantDocument.read(written, dialect).grants().holds(Side.ALLOW, grant.entry()))
                    .isFalse();
        }
    }

    private static String keys(List<Member> members) {
        return StableJson.write(Member.writeAll(members));
    }

    private static String others(String document) {
        return StableJson.write(Json.parseLastKeyWins(document).asObject().remove(List.of("allow", "deny")));
    }
}
