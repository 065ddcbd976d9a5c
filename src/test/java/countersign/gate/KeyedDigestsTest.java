package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.call.Checkout;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.calls.RuleId;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** A digest beside its masked preview must not give the masked password away. */
class KeyedDigestsTest extends ConsoleFixture {
    private static final ToolCall LOGIN = shell("mysql -u app -psummer2024 shop");
    private static final ToolCall OTHER_PASSWORD = shell("mysql -u app -pwinter2025 shop");

    /** What someone who guesses the password would work out, and what earlier versions stored. */
    private static final String PLAIN = Sha256.of(LOGIN.keys().call());

    private static final Grant OLD = Grant.of(
                    Entry.of(Entry.Type.CALL, Entry.Match.SHA256, PLAIN), Scope.ALWAYS, Instant.EPOCH)
            .withPreview("Bash: mysql -u app -p•••• shop");

    @ParameterizedTest
    @CsvSource({"ALWAYS, allow project", "DENY_ALWAYS, deny project", "SESSION, allow conversation"})
    void aRightGuessCannotBeToldFromWhatIsStored(Choice choice, String fate) throws IOException {
        answer(LOGIN, choice);
        restart();

        assertThat(stored()).contains("sha256", "-p••••").doesNotContain(PLAIN, "summer2024");
        assertThat(List.of(fate(LOGIN), fate(OTHER_PASSWORD))).containsExactly(fate, "asked");
        assertThat(offline(LOGIN, project).kind()).isNotEqualTo(Verdict.Kind.ASK);
        assertThat(Files.getPosixFilePermissions(key())).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @ParameterizedTest
    @CsvSource({"ALLOW, allow project", "DENY, deny project"})
    void anOldListIsUpgradedAtStartAndCoversTheSameCall(Side side, String fate) throws IOException {
        storeAsBefore(side);
        assertThat(offline(LOGIN, project).kind()).isNotEqualTo(Verdict.Kind.ASK);
        assertThat(key()).doesNotExist();
        restart();

        await().until(() -> !Files.readString(list(side)).contains(PLAIN));
        assertThat(list(side)).content().contains("-p••••", "1970-01-01");
        restart();
        assertThat(List.of(fate(LOGIN), fate(OTHER_PASSWORD))).containsExactly(fate, "asked");
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOldConversationIsUpgradedAndKeepsItsRecord(boolean resumed) {
        conversation().grants().apply(List.of(new Change.Add(Side.ALLOW, OLD)));
        assertThat(fate(LOGIN)).isEqualTo("allow conversation");
        restart();
        if (resumed) {
            conversation();
        }

        await().untilAsserted(() -> {
            assertThat(documents().getFirst()).doesNotContain(PLAIN);
            Rule rule = conversation().grants().rules().rules().getFirst();
            assertThat(column("SELECT id || ' ' || uses FROM rules JOIN call_rules ON rule = id"))
                    .containsExactly(RuleId.of(rule, FIRST, project) + " 1");
        });
        assertThat(fate(LOGIN)).isEqualTo("allow conversation");
    }

    @Test
    void anUpgradeAcceptsNothing() throws IOException {
        write(list(Side.ALLOW), listWithOld());

        assertThat(fate(LOGIN)).isEqualTo("asked");
        restart();
        assertThat(fate(LOGIN)).isEqualTo("asked");
    }

    @Test
    void aListThatCannotBeWrittenKeepsItsOldGrant() throws IOException {
        storeAsBefore(Side.ALLOW);
        Files.createSymbolicLink(list(Side.ALLOW), Files.move(list(Side.ALLOW), root.resolve("linked.json")));
        restart();

        assertThat(fate(LOGIN)).isEqualTo("allow project");
    }

    @Test
    void aDamagedKeyIsReportedAndReplacesNoDigest() throws IOException {
        storeAsBefore(Side.DENY);
        write(key(), "{\"version\":1,\"key\":\"cut sho");
        restart();

        assertThat(fate(LOGIN)).isEqualTo("deny project");
        assertThat(list(Side.DENY)).content().contains(PLAIN);
        assertThat(problems()).contains(key().toString());
        assertThat(key()).content().endsWith("cut sho");
    }

    @Test
    void aKeyThatIsDeletedUnderTheConsoleIsPutBack() throws IOException {
        answer(LOGIN, Choice.ALWAYS);
        Files.delete(key());
        await().until(() -> Files.exists(key()));
        restart();

        assertThat(fate(LOGIN)).isEqualTo("allow project");
    }

    @Test
    void checkMatchesItsOwnDigestsAndStoresNoKey() {
        var stored = new StoredRules(home, Assertions::fail);
        Subject subject = stored.policy().subject(LOGIN, Checkout.site(project, project));
        Entry exact = Proposals.exact(subject);

        assertThat(exact.pattern()).doesNotContain(PLAIN);
        assertThat(stored.policy()
                        .decide(subject, List.of(RuleSet.of(List.of(new Rule(Origin.CONFIG, Side.ALLOW, exact, null)))))
                        .kind())
                .isEqualTo(Verdict.Kind.ALLOW);
        assertThat(key()).doesNotExist();
    }

    /** As in a shared list, on another person's machine. */
    @Test
    void aRefusalUnderAnotherKeyEscalatesTheCallsThatLookLikeIt() throws IOException {
        answer(LOGIN, Choice.DENY_ALWAYS);
        console.close();
        Files.delete(key());
        write(
                home.config(),
                "{\"approvals\":{\"allow\":[{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"Bash\"}]}}");

        assertThat(offline(LOGIN, project).kind()).isEqualTo(Verdict.Kind.ESCALATE);
        assertThat(offline(BUILD, project).kind()).isEqualTo(Verdict.Kind.ALLOW);
    }

    /** The files as the last release left them. */
    private void storeAsBefore(Side side) throws IOException {
        console.conversations().started(FIRST, project);
        console.close();
        write(list(side), listWithOld());
        ObjectNode acceptance = Json.object().put("version", 1).put("project", project.toString());
        acceptance.putArray("accepted").add(Sha256.of(StableJson.write(EntryJson.write(OLD.entry()))));
        if (side == Side.ALLOW) {
            write(
                    home.folder().resolve("accepted/" + Sha256.of(project.toString()) + ".json"),
                    Json.compact(acceptance));
        }
    }

    private static String listWithOld() {
        return "{\"version\":2,\"grants\":[" + Json.compact(OLD.json()) + "]}";
    }

    private Path key() {
        return home.folder().resolve("digest-key.json");
    }

    private String stored() throws IOException {
        var all = new StringBuilder(documents().toString());
        for (Side side : Side.granted()) {
            all.append(Files.exists(list(side)) ? Files.readString(list(side)) : "");
        }
        return all.toString();
    }
}
