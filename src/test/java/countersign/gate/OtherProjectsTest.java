package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Verdict;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project's refusals bind every call that works in it, wherever the conversation began. */
class OtherProjectsTest extends ConsoleFixture {
    @BeforeEach
    void refuseInTheProject() {
        press(waiting(request(SECOND, "1", project, DEPLOY)), Choice.DENY_ALWAYS);
        press(waiting(request(SECOND, "1", project, BUILD)), Choice.ALWAYS);
    }

    @Test
    void aConversationThatBeganInTheParentFolder() {
        console.conversations().started(FIRST, root);

        assertRefused(DEPLOY, project);
        assertThat(fate(request(FIRST, "1", root, DEPLOY))).isEqualTo("asked");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cd project && make deploy",
                "(cd ./project/src; make deploy)",
                "bash -c 'cd project && make deploy'"
            })
    void aCommandThatGoesIntoTheProject(String command) throws IOException {
        Files.createDirectory(project.resolve("src"));

        assertRefused(shell(command), root);
        assertThat(fate(request(FIRST, "1", root, shell("cd user && make deploy"))))
                .isEqualTo("asked");
    }

    @Test
    void aWriteIntoTheProjectFromOutside() throws IOException {
        write(list(Side.DENY), """
                {"version":2,"grants":[{"entry":{"type":"effect","matcher":"exact","pattern":"write","path":"vendor/**"}}]}""");

        assertRefused(writing(project.resolve("vendor/a.txt")), root);
        assertRefused(shell("echo > project/vendor/a.txt"), root);
        assertThat(fate(request(FIRST, "1", project, writing(root.resolve("vendor/a.txt")))))
                .isEqualTo("asked");
    }

    @Test
    void aWriteIntoAWorktreeOfTheProject() throws IOException {
        git("init -q");
        git("commit -q --allow-empty -m First");
        git("worktree add -q ../tree");
        console.projects()
                .at(project)
                .apply(List.of(new Change.Add(
                        Side.DENY,
                        Grant.of(Entry.ofEffect(EffectKind.WRITE, "./vendor/**", null), Scope.ALWAYS, Instant.EPOCH))));
        restart();

        assertRefused(writing(root.resolve("tree/vendor/a.txt")), root);
        assertThat(fate(request(FIRST, "1", root, writing(root.resolve("tree/a.txt")))))
                .isEqualTo("asked");
    }

    @Test
    void anEditedCallCannotGoWhereItIsRefused() {
        Pending pending = waiting(new Request(
                FIRST,
                Turn.UNKNOWN,
                root,
                DEPLOY,
                null,
                null,
                Duration.ofMinutes(1),
                Request.Stage.DECIDE,
                Set.of(Request.Trait.EDITABLE)));
        var edited = new Answer(
                Choice.ONCE, List.of(), "", shell("cd project && make deploy").input());

        assertThatThrownBy(() -> console.gate().answer(pending, edited)).hasMessageContaining("Refused by");
    }

    @Test
    void grantsStayWithTheConversationsOwnProject() {
        console.conversations().started(FIRST, root);

        assertThat(fate(request(FIRST, "1", project, BUILD))).isEqualTo("asked");
    }

    @Test
    void aConversationThatBeganInASubmodule() throws IOException {
        git("init -q");
        git("init -q ../library");
        git("-C ../library commit -q --allow-empty -m First");
        git("submodule -q add ../library vendor/library");

        assertRefused(DEPLOY, project.resolve("vendor/library"));
        assertThat(fate(request(FIRST, "1", root.resolve("library"), DEPLOY))).isEqualTo("asked");
    }

    @Test
    void aFolderInsideAProjectWithoutGit() throws IOException {
        Files.delete(project.resolve(".git"));

        assertRefused(DEPLOY, Files.createDirectory(project.resolve("docs")));
    }

    @Test
    void aLinkIntoTheProject() throws IOException {
        console.conversations().started(FIRST, root);

        assertRefused(
                DEPLOY, Files.createSymbolicLink(root.resolve("link"), Files.createDirectory(project.resolve("src"))));
    }

    @Test
    void aFolderThatWasRenamedBeforeAResume() throws IOException {
        console.conversations().started(FIRST, project);
        console.gate()
                .edit(
                        conversation().project(),
                        List.of(new Change.Add(
                                Side.DENY,
                                Grant.of(
                                        Entry.of(
                                                Entry.Type.PATH,
                                                Entry.Match.SUBTREE,
                                                project.resolve("vendor").toString()),
                                        Scope.ALWAYS,
                                        Instant.EPOCH))));
        console.close();
        Path renamed = Files.move(project, root.resolve("renamed"));
        restart();
        ToolCall later = shell("make release");
        press(waiting(request(new ConversationId("test", "third"), "1", renamed, later)), Choice.DENY_ALWAYS);

        assertRefused(DEPLOY, renamed);
        assertRefused(later, renamed);
        assertRefused(writing(renamed.resolve("vendor/a.txt")), renamed);
    }

    @Test
    void anUnreadableDenyListThereHasTheCallAsked() throws IOException {
        console.conversations().started(FIRST, root);
        press(waiting(request(FIRST, "1", root, shell("make docs"))), Choice.SESSION);
        write(list(Side.DENY), "{");

        assertThat(fate(request(FIRST, "1", project, shell("make docs")))).isEqualTo("asked");
        assertThat(offline(shell("make docs"), project).kind()).isEqualTo(Verdict.Kind.ESCALATE);
    }

    @Test
    void aRefusalMadeThereEndsACallThatWaits() {
        console.conversations().started(FIRST, root);
        Pending visitor = waiting(request(FIRST, "1", project, shell("make docs")));
        press(waiting(request(SECOND, "1", project, shell("make docs"))), Choice.DENY_ALWAYS);

        assertThat(visitor.reply())
                .isCompletedWithValueMatching(outcome -> told(outcome).equals("deny project"));
    }

    @Test
    void theAgentAndTheRecordAreToldWhoseRefusalItWas() {
        console.conversations().started(FIRST, root);
        Outcome outcome =
                console.gate().submit(request(FIRST, "1", project, DEPLOY)).join();

        assertThat(outcome.reason()).contains("of the project " + project);
        assertThat(column("SELECT project || ' ' || uses FROM rules WHERE side = 'deny'"))
                .containsExactly(project + " 1");
    }

    private void assertRefused(ToolCall call, Path cwd) {
        assertThat(fate(request(FIRST, "1", cwd, call))).isEqualTo("deny project");
        console.close();
        assertThat(offline(call, cwd).kind()).isEqualTo(Verdict.Kind.DENY);
        restart();
    }

    private static ToolCall writing(Path file) {
        return new ToolCall(
                "Write", Json.object().put("file_path", file.toString()).put("content", ""));
    }
}
