package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Database;
import countersign.policy.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one reader without a console makes of a conversation's refusals, while others change them. */
class StoredRulesTest extends ConsoleFixture {
    private StoredRules stored;

    @BeforeEach
    void readOnceAtRest() throws IOException {
        refuse(console.database(), BUILD);
        console.close();
        Files.setLastModifiedTime(home.database(), FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
        stored = new StoredRules(home, _ -> {});
        assertThat(verdict(BUILD, FIRST)).isEqualTo(Verdict.Kind.DENY);
        assertThat(verdict(DEPLOY, FIRST)).isEqualTo(Verdict.Kind.ASK);
    }

    @Test
    void eachConversationHasItsOwn() {
        assertThat(verdict(BUILD, SECOND)).isEqualTo(Verdict.Kind.ASK);
        assertThat(verdict(BUILD, FIRST)).isEqualTo(Verdict.Kind.DENY);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefusalThatIsOnlyInTheLogHolds(boolean behindALink) throws IOException {
        if (behindALink) {
            Files.createSymbolicLink(home.database(), Files.move(home.database(), root.resolve("elsewhere.db")));
        }
        try (Database writer = Database.forImport(home.database())) {
            assertThat(verdict(DEPLOY, FIRST)).isEqualTo(Verdict.Kind.ASK);
            refuse(writer, DEPLOY);

            assertThat(verdict(DEPLOY, FIRST)).isEqualTo(Verdict.Kind.DENY);
        }
    }

    @Test
    void aRefusalHoldsWhoseWriterCameAndWentBetweenTwoCalls() {
        try (Database writer = Database.existing(home.database())) {
            refuse(writer, DEPLOY);
        }

        assertThat(verdict(DEPLOY, FIRST)).isEqualTo(Verdict.Kind.DENY);
    }

    private void refuse(Database database, ToolCall call) {
        Grant refusal = Grant.of(exactly(call), Scope.SESSION, Instant.EPOCH);
        new ConversationTable(database).change(FIRST, project, List.of(new Change.Add(Side.DENY, refusal)));
    }

    private Verdict.Kind verdict(ToolCall call, ConversationId conversation) {
        return stored.decide(call, project, conversation).kind();
    }
}
