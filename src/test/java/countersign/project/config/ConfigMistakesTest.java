package countersign.project.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.call.ToolCall;
import countersign.gate.ConsoleFixture;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.recording.Pruner;
import countersign.policy.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A mistake in one setting costs that setting, and never more than prompts. */
class ConfigMistakesTest extends ConsoleFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "history": {"keepDays": "90"}                    | history.keepDays must be
            "history": {"keepDays": 0}                       | history.keepDays must be
            "history": {"keepDays": 1e40}                    | history.keepDays must be
            "history": {"keepdays": 400}                     | has no key "keepdays"
            "history": {"enabled": "no"}                     | history.enabled must be
            "history": false                                 | "history" must be an object
            "hooks": {"expirySeconds": 1.5}                  | hooks.expirySeconds must be
            "hooks": {"expiry": 60}                          | has no key "expiry"
            "hooks": {"reviewEverything": true}              | hooks.reviewEverything must be
            "hooks": {"reviewEverything": [{"agent": 1}]}    | hooks.reviewEverything must be
            "hooks": []                                      | "hooks" must be an object
            "allow": []                                      | belong in "approvals"
            """)
    void theRulesStayInForce(String mistake, String cause) throws IOException {
        configure(mistake);

        assertThat(List.of(fate(BUILD), fate(DEPLOY))).containsExactly("allow config", "deny config");
        assertThat(offline(DEPLOY, project).kind()).isEqualTo(Verdict.Kind.DENY);
        assertThat(problems()).contains(cause, home.config().toString());

        console.config().keepDays(7);
        console.levels().set("claude", Level.EVERYTHING);
        assertThat(console.config().get().history().keepDays().orElseThrow()).isEqualTo(7);
        assertThat(console.levels().of("claude")).isEqualTo(Level.EVERYTHING);
    }

    @Test
    void aLevelChosenForAConversationOutlastsTheMistakeThatRaisedEveryLevel() throws IOException {
        configure("\"hooks\": {\"reviewEverything\": true}");

        console.levels().set(FIRST, Level.DANGEROUS);

        assertThat(console.levels().of(FIRST)).isEqualTo(Level.DANGEROUS);
    }

    @Test
    void aWholeNumberMayBeWrittenWithAPoint() throws IOException {
        configure("\"history\": {\"keepDays\": 30.0}, \"hooks\": {\"expirySeconds\": 6e1}");

        assertThat(console.config().get().history().keepDays().orElseThrow()).isEqualTo(30);
        assertThat(console.config().get().hooks().expiry()).contains(Duration.ofMinutes(1));
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"keepDays\": \"400\"}", "{\"keepdays\": 400}", "400"})
    void nothingIsPrunedByADefaultThatThePersonMeantToChange(String history) throws IOException {
        configure("\"history\": " + history);
        assertThat(fate(BUILD)).isEqualTo("allow config");
        console.activity().flush();

        try (var pruner = new Pruner(console.database(), console.config()::get, Assertions::fail)) {
            pruner.prune(Instant.now().plus(Duration.ofDays(200)));
        }
        assertThat(column("SELECT id FROM calls")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"enabled": "false"}                | false
            {"enable": false}                   | false
            {"enabled": false, "keepDays": "9"} | false
            {"keepDays": "9"}                   | true
            """)
    void noHistoryIsBegunWhileTheSettingMayBeSayingNo(String history, boolean begun) throws IOException {
        stopAndDeleteDatabase();
        configure("\"history\": " + history);
        restart();

        assertThat(Files.exists(home.database())).isEqualTo(begun);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"reviewEverything\": [\"test\"]}", "{\"reviewEverthing\": [{\"agent\": \"test\"}]}"})
    void reviewEverythingIsOnWhileItCannotBeRead(String hooks) throws IOException {
        configure("\"hooks\": " + hooks);

        assertThat(List.of(screened(BUILD), screened(shell("make docs")))).containsExactly("allow config", "asked");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"escalate\": {}", "\"escalat\": []"})
    void aListThatCannotBeReadLeavesTheOtherRefusalsInForce(String list) throws IOException {
        write(
                home.config(),
                "{\"approvals\": {%s, \"allow\": [%s], \"deny\": [%s]}}"
                        .formatted(list, entryJson(BUILD), entryJson(DEPLOY)));

        assertThat(List.of(fate(BUILD), fate(DEPLOY))).containsExactly("asked", "deny config");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"approvals\": {\"deny\": {\"type\": \"shell\"}}}", "{\"approvals\": [1]}"})
    void theEditorDoesNotOverwriteAListThatCannotBeRead(String config) throws IOException {
        write(home.config(), config);
        List<Change> add = List.of(new Change.Add(Side.DENY, Grant.of(exactly(BUILD), Scope.ALWAYS, Instant.EPOCH)));

        assertThatThrownBy(() -> console.config().apply(add))
                .isInstanceOf(StoreFailure.class)
                .hasMessageContaining("approvals");
        assertThat(home.config()).hasContent(config);
    }

    private void configure(String settings) throws IOException {
        write(
                home.config(),
                "{%s, \"approvals\": {\"allow\": [%s], \"deny\": [%s]}}"
                        .formatted(settings, entryJson(BUILD), entryJson(DEPLOY)));
    }

    private String screened(ToolCall call) {
        return fate(new Request(
                FIRST,
                Turn.UNKNOWN,
                project,
                call,
                null,
                null,
                Duration.ofMinutes(1),
                Request.Stage.SCREEN,
                Set.of(Request.Trait.REVIEWABLE)));
    }
}
