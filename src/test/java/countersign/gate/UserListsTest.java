package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.ToolCall;
import countersign.grant.Side;
import countersign.policy.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UserListsTest extends ConsoleFixture {
    private Path other;

    @BeforeEach
    void makeAnotherProject() throws IOException {
        other = Files.createDirectories(root.resolve("other/.git")).getParent();
    }

    @Test
    void anAnswerHoldsInEveryProjectAlsoAfterARestartAndWithTheConsoleClosed() {
        answerEverywhere(BUILD, Choice.ALWAYS);
        answerEverywhere(DEPLOY, Choice.DENY_ALWAYS);
        restart();

        assertThat(fate(request(SECOND, "1", other, BUILD))).isEqualTo("allow user");
        assertThat(fate(request(SECOND, "1", other, DEPLOY))).isEqualTo("deny user");
        assertThat(offline(DEPLOY, other).reason()).contains("Refused", "for every project", "Use CI");
        assertThat(new StoredRules(home, _ -> {}).decide(BUILD, other).kind()).isEqualTo(Verdict.Kind.ALLOW);
        assertThat(column("SELECT decided_by FROM calls ORDER BY id"))
                .containsExactly("human", "human", "user", "user");
        assertThat(project.resolve(".countersign")).doesNotExist();
        assertThat(home.config()).doesNotExist();
    }

    @Test
    void onlyWhatIsKeptForGoodGoesThere() {
        answerEverywhere(BUILD, Choice.SESSION);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
        assertThat(fate(request(SECOND, "1", other, BUILD))).isEqualTo("asked");
    }

    @Test
    void itSettlesTheWaitingCallsOfOtherProjects() {
        Pending elsewhere = waiting(request(SECOND, "1", other, BUILD));
        answerEverywhere(BUILD, Choice.ALWAYS);
        assertThat(told(elsewhere.reply().getNow(null))).isEqualTo("allow user");
    }

    @Test
    void aRefusalWinsWhicheverLayerHoldsIt() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        answer(DEPLOY, Choice.DENY_ALWAYS);
        write(userList(Side.DENY), listOf(BUILD));
        write(userList(Side.ALLOW), listOf(DEPLOY));
        assertThat(fate(BUILD)).isEqualTo("deny user");
        assertThat(fate(DEPLOY)).isEqualTo("deny project");
    }

    @Test
    void aDamagedDenyListStopsEveryGrantAndIsNeverOverwritten() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        write(userList(Side.DENY), "{\"grants\": [");
        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(problems()).contains("denylist.json cannot be read", "no grant allows a call");

        answerEverywhere(DEPLOY, Choice.DENY_ALWAYS);
        assertThat(userList(Side.DENY)).hasContent("{\"grants\": [");
        assertThat(fate(DEPLOY)).isEqualTo("deny conversation");
    }

    @Test
    void noGrantLetsAnAgentWriteThem() throws IOException {
        write(
                userList(Side.ALLOW),
                "{\"grants\":[{\"entry\":{\"type\":\"shell\",\"matcher\":\"glob\",\"pattern\":\"tee *\"}}]}");
        assertThat(fate(shell("tee notes.txt"))).isEqualTo("allow user");
        assertThat(fate(shell("tee " + userList(Side.ALLOW)))).isEqualTo("asked");
    }

    private Path userList(Side side) {
        return home.folder().resolve("lists/" + side.key() + "list.json");
    }

    private void answerEverywhere(ToolCall call, Choice choice) {
        Pending pending = waiting(request(call));
        var answer = new Answer(choice, List.of(Proposals.exact(pending.subject())), "Use CI", null, true);
        assertThat(console.gate().answer(pending, answer)).isTrue();
    }
}
