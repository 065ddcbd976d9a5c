package countersign.faults;

import static countersign.faults.Eventually.eventually;
import static countersign.faults.Operator.DONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import countersign.Main;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.grant.Side;
import countersign.rig.Programs;
import countersign.text.Json;
import countersign.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.databind.node.ObjectNode;

/** A full disk and read-only folders, each enforced by the kernel on a console in its own process. */
@EnabledOnOs(OS.LINUX)
class UnwritableIT extends ConsoleFixture {
    @BeforeEach
    void grantThenCloseTheConsole() {
        var operator = new Operator(console, project);
        operator.answer(Choice.SESSION, "make session");
        operator.answer(Choice.ALWAYS, "make always");
        operator.answer(Choice.DENY_ALWAYS, "make never");
        console.close();
    }

    @AfterEach
    void unlock() throws IOException {
        chmod("u+w", root);
    }

    @Test
    void onAFullDiskEveryAnswerHoldsAndIsSavedOnceThereIsRoom() throws Exception {
        try (var child = open(List.of())) {
            child.fillDisk(true);
            answerAndRevoke(child);
            assertThat(child.ask("problems"))
                    .contains("the disk is full", "File too large", "will not survive a restart");
            child.fillDisk(false);
            eventually(() -> assertThat(child.ask("problems")).doesNotContain("will not survive a restart"));
            eventually(() -> assertThat(acceptances()).contains("\"accepted\": []"));
        }
        assertThat(storedAfterRestart())
                .containsExactly(
                        "conversation allow make new", "conversation deny make refused",
                        "project deny make never", "waiting project allow make always");
        assertThat(list(Side.DENY).getParent()).isDirectoryNotContaining("glob:**.tmp");
    }

    @Test
    void aFullDiskLeavesNoListFolderThatGitCouldSee() throws Exception {
        Programs.run(new ProcessBuilder("rm", "-r", list(Side.ALLOW).getParent().toString()));
        try (var child = open(List.of())) {
            child.fillDisk(true);
            child.ask("ALWAYS", "make new");
            assertThat(project).isDirectoryNotContaining("glob:**/.countersign*");
            child.fillDisk(false);
            child.ask("ALWAYS", "make other");
        }
        assertThat(project.resolve(".countersign/.gitignore")).hasContent("*");
    }

    @Test
    void inAReadOnlyProjectAnswersAreKeptForTheConversation() throws Exception {
        chmod("a-w", project);
        try (var child = open(boundByFileModes())) {
            answerAndRevoke(child);
            assertThat(child.ask("problems")).contains("permission denied", "this conversation only");
            chmod("u+w", project);
            assertThat(child.ask("move", "make refused")).isEqualTo(DONE);
        }
        assertThat(storedAfterRestart())
                .containsExactly(
                        "conversation allow make new", "project deny make never",
                        "project deny make refused", "waiting project allow make always");
    }

    @Test
    void aMoveOutOfAReadOnlyProjectKeepsTheGrant() throws Exception {
        chmod("a-w", project);
        try (var child = open(boundByFileModes())) {
            assertThat(child.ask("move", "make always")).contains("permission denied");
            assertThat(child.ask("fate", "make always")).isEqualTo("allow conversation");
        }
    }

    @Test
    void aReadOnlyDatabaseIsWrittenOnceItCanBe() throws Exception {
        chmod("a-w", home.database());
        try (var child = open(boundByFileModes())) {
            assertThat(child.ask("revoke", "make session")).contains("is read-only");
            assertThat(child.ask("SESSION", "make new")).isEqualTo(DONE);
            assertThat(child.ask("fate", "make session")).isEqualTo("asked");
            assertThat(child.ask("fate", "make new")).isEqualTo("allow conversation");
            chmod("u+w", home.folder());
            eventually(() -> assertThat(child.ask("problems")).doesNotContain("will not survive a restart"));
        }
        assertThat(storedAfterRestart())
                .containsExactly("conversation allow make new", "project allow make always", "project deny make never");
    }

    @Test
    void inAReadOnlyHomeRefusalsHoldAndTheRestIsAskedUntilItCanBeWritten() throws Exception {
        chmod("a-w", home.folder());
        try (var child = open(boundByFileModes())) {
            assertThat(child.ask("problems"))
                    .contains(home.database() + " is read-only", "calls are asked until it opens");
            assertThat(child.ask("fate", "make never")).isEqualTo("deny project");
            assertThat(child.ask("fate", "make always")).isEqualTo("asked");
            assertThat(child.ask("revoke", "make always")).isEqualTo(DONE);
            chmod("u+w", home.folder());
            eventually(() -> assertThat(child.ask("fate", "make session")).isEqualTo("allow conversation"));
            assertThat(child.ask("fate", "make always")).isEqualTo("asked");
            eventually(() -> assertThat(child.ask("problems")).doesNotContain("calls are asked"));
        }
    }

    @Test
    void theHookReadsAConversationsRefusalsInAReadOnlyHome() throws IOException {
        restart();
        var operator = new Operator(console, project);
        operator.answer(Choice.DENY_ALWAYS, "touch shell.txt");
        operator.move("touch shell.txt");
        console.close();
        outside("UPDATE conversations SET agent = 'claude'");
        chmod("a-w", home.folder());
        var hook =
                new ProcessBuilder(new ArrayList<>(boundByFileModes())).redirectError(ProcessBuilder.Redirect.DISCARD);
        hook.command().addAll(Programs.java(Main.class, "hook", "claude"));
        hook.environment().putAll(home.environment());
        ObjectNode payload = Json.parseFile(
                        Files.readAllBytes(Path.of("src/test/resources/payloads/claude/shell.PreToolUse.json")))
                .asObject();
        payload.put("session_id", FIRST.session());
        assertThat(Programs.finish(Programs.start(hook, Json.compact(payload))).out())
                .contains("\"permissionDecision\":\"deny\"");
    }

    private static void answerAndRevoke(OperatorProcess child) throws IOException {
        assertThat(child.ask("ALWAYS", "make new")).isEqualTo(DONE);
        assertThat(child.ask("DENY_ALWAYS", "make refused")).isEqualTo(DONE);
        child.ask("revoke", "make session");
        assertThat(child.ask("revoke", "make always")).contains("allowlist.json cannot be written", "allows nothing");
        assertThat(child.ask("fate", "make new")).isEqualTo("allow conversation");
        assertThat(child.ask("fate", "make refused")).isEqualTo("deny conversation");
        assertThat(child.ask("fate", "make never")).isEqualTo("deny project");
        assertThat(child.ask("fate", "make session")).isEqualTo("asked");
        assertThat(child.ask("fate", "make always")).isEqualTo("asked");
    }

    private OperatorProcess open(List<String> wrapper) throws IOException {
        var child = new OperatorProcess(home, project, wrapper);
        assertThat(child.ask("open")).isEqualTo(DONE);
        return child;
    }

    private Set<String> storedAfterRestart() {
        restart();
        return new Operator(console, project).stored();
    }

    private String acceptances() throws IOException {
        return Files.readString(home.folder().resolve("accepted/" + Sha256.of(project.toString()) + ".json"));
    }

    /** Root ignores file modes unless it gives up the capability to. */
    private List<String> boundByFileModes() throws IOException {
        Path probe = Files.createFile(root.resolve("probe"));
        chmod("a-w", probe);
        if (!Files.isWritable(probe)) {
            return List.of();
        }
        List<String> wrapper = List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-all");
        var test = new ProcessBuilder(new ArrayList<>(wrapper));
        test.command().addAll(List.of("test", "!", "-w", probe.toString()));
        assumeTrue(Programs.finish(test.start()).status() == 0, "root cannot give up its right to write any file here");
        return wrapper;
    }

    private static void chmod(String mode, Path path) throws IOException {
        Programs.run(new ProcessBuilder("chmod", "-R", mode, path.toString()));
    }
}
