package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.project.lists.ProjectLists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectRulesTest extends ConsoleFixture {
    @ParameterizedTest
    @CsvSource({"ALWAYS, allow conversation", "DENY_ALWAYS, deny conversation"})
    void aProjectWriteThatFailsFallsBackToTheConversation(Choice choice, String fate) throws IOException {
        write(project.resolve(".countersign"), "in the way");

        answer(BUILD, choice);

        assertThat(problems()).contains("is in the way", "this conversation only", "Move to project");
        restart();
        assertThat(fate(BUILD)).isEqualTo(fate);
        assertThat(fate(request(SECOND, "1", project, BUILD))).isEqualTo("asked");
        assertThat(documents()).singleElement().asString().contains("\"scope\":\"session\"");
    }

    @Test
    void anUnreadableAllowListIsNeverOverwritten() throws IOException {
        write(list(Side.ALLOW), "<<<<<<< HEAD");

        answer(BUILD, Choice.ALWAYS);

        assertThat(list(Side.ALLOW)).hasContent("<<<<<<< HEAD");
        write(list(Side.ALLOW), listOf(BUILD));
        assertThat(fate(request(SECOND, "1", project, BUILD))).isEqualTo("asked");
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
    }

    @Test
    void aGrantThatReachesTheProjectLeavesTheConversation() {
        Pending pending = waiting(request(BUILD));
        conversation()
                .grants()
                .apply(List.of(new Change.Add(Side.ALLOW, Grant.of(exactly(BUILD), Scope.SESSION, Instant.EPOCH))));

        press(pending, Choice.ALWAYS);

        assertThat(documents()).isEmpty();
        assertThat(list(Side.ALLOW)).content().contains("make build", "\"always\"");
        assertThat(project.resolve(".countersign/.gitignore")).hasContent("*");
    }

    @Test
    void anOutsideAllowGrantsNothingUntilAccepted() throws IOException {
        write(list(Side.ALLOW), listOf(BUILD));
        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(problems()).contains("did not make here");

        answer(DEPLOY, Choice.ALWAYS);
        assertThat(fate(BUILD)).isEqualTo("asked");

        ProjectLists lists = conversation().project();
        var outside = (Member.Unaccepted) lists.read().allow().getFirst();
        console.gate().edit(lists, List.of(new Change.Replace(Side.ALLOW, outside, outside.grant())));
        restart();
        assertThat(fate(BUILD)).isEqualTo("allow project");
    }

    @Test
    void aRevokedEntryThatIsPutBackIsAnOutsideEntry() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        String before = Files.readString(list(Side.ALLOW));
        ProjectLists lists = conversation().project();
        lists.apply(List.of(new Change.Remove(Side.ALLOW, lists.read().allow().getFirst())));

        write(list(Side.ALLOW), before);

        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    @Test
    void anEntryEditedOutsideLosesItsAcceptance() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        write(list(Side.ALLOW), Files.readString(list(Side.ALLOW)).replace("build", "deploy"));

        assertThat(fate(DEPLOY)).isEqualTo("asked");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "{", "[]", "{\"version\":3,\"grants\":[]}", "{\"grants\":{}}", "{\"grants\":[{\"entry\":1}]}"
            })
    void whileADenyListIsUnreadableEverythingIsAsked(String damaged) throws IOException {
        assertAskedWhileDamaged(list(Side.DENY), damaged);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "{\"deny\":[]}",
                "{\"approvals\":{\"denny\":[]}}",
                "{\"approvals\":{\"deny\":[1]}}"
            })
    void whileTheConfigurationIsUnreadableEverythingIsAsked(String damaged) throws IOException {
        assertAskedWhileDamaged(home.config(), damaged);
    }

    @Test
    void aLinkThatLeadsNowhereIsUnreadableRatherThanEmpty() throws IOException {
        answer(BUILD, Choice.SESSION);
        Files.createSymbolicLink(home.config(), root.resolve("unmounted/config.json"));

        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(problems()).contains("config.json", "does not exist");
    }

    @Test
    void declaredRulesAreNeverStored() throws IOException {
        write(home.config(), declaring("allow", DEPLOY));
        assertThat(fate(DEPLOY)).isEqualTo("allow config");
        answer(BUILD, Choice.SESSION);
        answer(shell("make docs"), Choice.ALWAYS);

        Files.delete(home.config());

        assertThat(fate(DEPLOY)).isEqualTo("asked");
        assertThat(documents() + Files.readString(list(Side.ALLOW))).doesNotContain("deploy");
    }

    @Test
    void anEscalatedCallIsAskedDespiteAGrant() throws IOException {
        answer(BUILD, Choice.ALWAYS);
        write(home.config(), declaring("escalate", BUILD));

        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    private void assertAskedWhileDamaged(Path file, String damaged) throws IOException {
        answer(BUILD, Choice.SESSION);

        write(file, damaged);
        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(problems()).contains(file.toString(), "Until you correct the file");

        Files.delete(file);
        assertThat(fate(BUILD)).isEqualTo("allow conversation");
    }
}
