package countersign.agent.past;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import countersign.call.ConversationId;
import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.history.calls.CallDetail;
import countersign.history.calls.CallFilter;
import countersign.history.calls.Overview;
import countersign.history.calls.RecordedCall;
import countersign.history.conversations.ConversationSummary;
import countersign.history.recording.Pruner;
import countersign.rig.ClaudeLines;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class ClaudeImportTest extends ImportFixture {
    private ClaudeLines lines;
    private Path file;

    @BeforeEach
    void nameTranscript() throws IOException {
        lines = new ClaudeLines("old", project, LONG_AGO);
        file = lines.file(home);
    }

    @Test
    void eachEndingIsToldApart() throws IOException {
        append(
                file,
                lines.prompt("Fix it")
                        + lines.ran("1", "make")
                        + failed("2", "false", "Exit code 1\nThe user doesn't want to proceed", "{}")
                        + failed("3", "rm a", "No", "{'toolDenialKind':'user-rejected'}")
                        + failed("4", "rm b", "No", "{'toolDenialKind':'permission-rule'}")
                        + failed("5", "rm c", "No", "{'toolDenialKind':'automode-blocked'}")
                        + failed("6", "rm d", "The user doesn't want to proceed with this tool use.", "{}")
                        + failed(
                                "7",
                                "rm e",
                                "needs approval",
                                "{'toolDenialKind':'user-rejected','permissionDecision':{'decision':'reject','source':'config'}}")
                        + failed(
                                "8",
                                "rm f",
                                "Exit code 1",
                                "{'permissionDecision':{'decision':'accept','source':'user_temporary'}}")
                        + failed("9", "rm g", "<tool_use_error>InputValidationError", "{}")
                        + lines.call("10", "AskUserQuestion", Json.object())
                        + lines.bash("11", "sleep 9"));

        assertThat(run("claude"))
                .extracting(ImportReport::calls, ImportReport::refused, ImportReport::damaged)
                .containsExactly(10L, 5L, 0L);
        assertThat(endings())
                .containsExactly(
                        "make: pass unknown true",
                        "false: pass unknown true",
                        "rm a: deny terminal false",
                        "rm b: deny agent false",
                        "rm c: deny agent false",
                        "rm d: deny terminal false",
                        "rm e: deny agent false",
                        "rm f: pass terminal true",
                        "rm g: pass unknown false",
                        "sleep 9: pass unknown null");
        assertThat(calls()).allMatch(detail -> detail.call().imported());
        assertThat(conversation("claude", "old"))
                .extracting(
                        ConversationSummary::title,
                        ConversationSummary::project,
                        ConversationSummary::startedAt,
                        ConversationSummary::imported,
                        ConversationSummary::allowCount,
                        ConversationSummary::denyCount)
                .containsExactly("Fix it", project, LONG_AGO.plusSeconds(1), true, 0, 0);
    }

    @Test
    void secretsAreMaskedAsInALiveCall() throws IOException {
        String command = "mysql -u root -pswordfish; API_KEY=swordfish make";
        append(
                file,
                lines.prompt("Use API_KEY=swordfish")
                        + lines.ran("1", command)
                        + lines.call(
                                "2",
                                "Write",
                                Json.object()
                                        .put("file_path", project + "/.env")
                                        .put("content", "swordfish"))
                        + lines.result("2", "swordfish", false, Json.object()));
        screen("claude", "live", "3", command);

        run("claude");

        assertThat(calls()).hasSize(3).noneMatch(CallDetail::whole);
        assertThat(calls().getFirst())
                .extracting(CallDetail::input, detail -> detail.call().effects())
                .containsExactly(
                        calls().getLast().input(), calls().getLast().call().effects());
        console.close();
        assertThat(Files.readString(home.database(), ISO_8859_1))
                .contains("Use API_KEY=")
                .doesNotContain("swordfish");
    }

    @Test
    void aSecondImportAddsOnlyWhatIsNewAndFinishesWhatWasCutOff() throws IOException {
        String start = lines.ran("1", "one") + "{damaged\n" + lines.bash("2", "two");
        String result = lines.result("2", "No", true, Json.object().put("toolDenialKind", "user-rejected"));
        append(file, start + result.substring(0, 50));
        assertThat(run("claude"))
                .extracting(ImportReport::calls, ImportReport::damaged)
                .containsExactly(2L, 2L);
        assertThat(run("claude"))
                .extracting(ImportReport::calls, ImportReport::unchanged)
                .containsExactly(0L, 1);

        append(file, result.substring(50) + lines.ran("3", "three").strip());
        assertThat(run("claude"))
                .extracting(ImportReport::calls, ImportReport::damaged)
                .containsExactly(1L, 0L);
        append(file, "\n" + lines.ran("4", "four"));
        run("claude");

        assertThat(endings())
                .containsExactly(
                        "one: pass unknown true",
                        "two: deny terminal false",
                        "three: pass unknown true",
                        "four: pass unknown true");
    }

    @Test
    void aFileThatWasWrittenAnewIsReadFromItsStart() throws IOException {
        String kept = lines.ran("1", "one");
        append(file, kept);
        run("claude");
        Files.writeString(file, lines.ran("2", "two") + kept);

        assertThat(run("claude"))
                .extracting(ImportReport::calls, ImportReport::known)
                .containsExactly(1L, 1L);
    }

    @Test
    void aDeletedConversationDoesNotComeBack() throws IOException {
        append(file, lines.prompt("Private") + lines.ran("1", "one"));
        run("claude");
        console.conversations().delete(new ConversationId("claude", "old"));
        append(file, "{\"type\":\"last-prompt\"}\n");

        assertThat(run("claude").conversations()).isZero();
        assertThat(calls()).isEmpty();
    }

    @Test
    void aDamagedLineCostsOnlyItself() throws IOException {
        append(
                file,
                "\uFEFF" + lines.ran("1", "one").replace("\n", "\r\n")
                        + "\r\n[]\n7\n\0\0\0\0\n{\"type\":\"new-kind\"}\n"
                        + "{\"type\":\"user\"}\n" + "{\"message\":{\"content\":[\n" + "[".repeat(5000) + "\n{} {}\n"
                        + lines.bash("x", "late").replace("2025-03", "March")
                        + lines.bash("2", "two") + lines.result("2", "x".repeat(Lines.MAX_BYTES), false, Json.object())
                        + lines.bash("3", "three")
                        + lines.result("3", "x".repeat(Lines.MAX_BYTES - 1000), false, Json.object()));
        Files.write(file, new byte[] {'{', '"', 'a', '"', ':', '"', -1, -1, '"', '}', '\n'}, StandardOpenOption.APPEND);
        append(file, lines.ran("4", "four"));

        assertThat(run("claude"))
                .extracting(ImportReport::damaged, ImportReport::tooLong)
                .containsExactly(9L, 1L);
        assertThat(endings())
                .containsExactly(
                        "one: pass unknown true",
                        "two: pass unknown null",
                        "three: pass unknown true",
                        "four: pass unknown true");
    }

    @Test
    void aForkKeepsOnlyItsOwnCallsAndASubagentsJoinTheirConversation() throws IOException {
        String shared =
                lines.prompt("<command-name>/clear</command-name>") + lines.prompt("First") + lines.ran("1", "one");
        append(file, shared);
        Path subagents = Files.createDirectories(file.resolveSibling("old/subagents"));
        append(
                subagents.resolve("agent-a.jsonl"),
                (lines.prompt("Look") + lines.ran("2", "two"))
                        .replace("\"isSidechain\":false", "\"isSidechain\":true"));
        append(subagents.resolve("agent-a.meta.json"), "{\"agentType\":\"Explore\"}");
        var fork = new ClaudeLines("split", project, LONG_AGO.plusSeconds(60));
        append(
                fork.file(home),
                shared.replace("\"old\"", "\"split\"") + fork.ran("3", "three")
                        + "{\"type\":\"custom-title\",\"customTitle\":\"Mine\"}\n{\"type\":\"ai-title\",\"aiTitle\":\"Its\"}\n");

        assertThat(run("claude").known()).isOne();
        assertThat(calls())
                .map(detail -> detail.call().gist() + " " + detail.call().title() + " " + detail.subagent())
                .containsExactly("one First null", "two First Explore", "three Mine null");
    }

    @Test
    void aLiveCallIsNotDoubledWhicheverComesFirst() throws IOException {
        screen("claude", "old", "1", "one");
        screen("claude", "old", null, "two");
        var now = new ClaudeLines("old", project, calls().getLast().call().at().minusSeconds(6));
        append(file, now.ran("1", "one") + now.ran("2", "two") + now.ran("3", "two") + now.bash("4", "four"));

        assertThat(run("claude"))
                .extracting(ImportReport::calls, ImportReport::known)
                .containsExactly(2L, 2L);
        screen("claude", "old", "4", "four");

        assertThat(calls())
                .map(detail -> detail.call().gist() + " " + detail.call().imported())
                .containsExactlyInAnyOrder("one false", "two false", "two true", "four false");
    }

    @Test
    void aResumedConversationJoinsItsImportedSelfAndIsStillAsked() throws IOException {
        append(file, lines.prompt("Fix it") + lines.ran("1", "make"));
        run("claude");
        var id = new ConversationId("claude", "old");

        recording.run(id, "make");

        assertThat(endings()).containsExactly("make: pass unknown true", "make: deny withdrawn false");
        assertThat(calls()).allMatch(detail -> "Fix it".equals(detail.call().title()));
    }

    @Test
    void importedCallsAreNeitherPromptsNorUnaskedDangersAndAreKeptFromTheDayOfTheImport() throws IOException {
        append(file, lines.ran("1", "git push --force"));
        assertThat(run("claude").sentences(Optional.of(90))).last().asString().contains("90 days from today");

        Overview day = Overview.read(console.database(), LocalDate.of(2025, 3, 1), 1, ZoneOffset.UTC);
        assertThat(List.of(day.calls(Overview.ANYONE), day.calls(Overview.ASKED), day.dangers(), day.unsure()))
                .containsExactly(1L, 0L, 0L, 0L);
        assertThat(recording.gists(CallFilter.of(day.slice(Overview.ANYONE)))).containsExactly("git push --force");
        try (var pruner = new Pruner(console.database(), console.config()::get, _ -> {})) {
            pruner.prune(Instant.now().plus(Duration.ofDays(89)));
            assertThat(calls()).hasSize(1);
            pruner.prune(Instant.now().plus(Duration.ofDays(91)));
            assertThat(calls()).isEmpty();
        }
    }

    @Test
    void theCallsOfAReleasedHistoryKeepTheirOrderAndRulesAroundImportedOnes() throws IOException {
        console.close();
        try (InputStream released = getClass().getResourceAsStream("/released/0.1.0/history.db")) {
            Files.copy(released, home.database(), StandardCopyOption.REPLACE_EXISTING);
        }
        console = new Console(home);
        List<RecordedCall> before = calls().stream().map(CallDetail::call).toList();
        var earlier = new ClaudeLines("old", project, before.getFirst().at().minusSeconds(60));
        var later = new ClaudeLines("old", project, before.getLast().at());
        append(file, earlier.ran("1", "earlier") + later.ran("2", "later"));
        screen("claude", "live", "3", "today");

        run("claude");

        assertThat(gists()).hasSize(8).startsWith("earlier").endsWith("later", "today");
        assertThat(calls().subList(1, 6))
                .map(CallDetail::call)
                .usingRecursiveFieldByFieldElementComparatorOnFields("at", "tool", "by", "rules")
                .isEqualTo(before);
        await().atMost(Programs.PATIENCE)
                .until(() -> calls().stream().allMatch(detail -> detail.call().effects() != null));
        assertThat(console.notices().list()).isEmpty();
    }

    @Test
    void manyCountedCallsKeepTheirOrderWhateverTheirTimes() throws IOException {
        recording.run("ls");
        recording.outside("""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
        INSERT INTO calls (id, conversation, at, decision, decided_by, tool, reason, gist, cwd, whole, call)
        SELECT i, conversation, iif(i < 300, 0, at - i % 7), decision, decided_by, tool, reason, i, cwd, whole, call FROM calls, n""");
        List<String> expected = new ArrayList<>(gists());
        expected.add(299, "between");
        append(file, lines.ran("1", "between"));

        run("claude");

        assertThat(gists()).isEqualTo(expected);
    }

    @Test
    void whatWasImportedBeforeACancelStaysAndTheNextImportGoesOn() throws IOException {
        append(
                file,
                IntStream.range(0, 1500)
                        .mapToObj(i -> lines.ran("id" + i, "echo " + i))
                        .collect(Collectors.joining()));
        PastImport first = importOf("claude");

        ImportReport cancelled = first.run(_ -> first.cancel());

        assertThat(cancelled.cancelled()).isTrue();
        assertThat(calls()).hasSize((int) cancelled.calls()).hasSizeBetween(1, 1499);
        assertThat(run("claude").calls()).isEqualTo(1500 - cancelled.calls());
        assertThat(calls()).hasSize(1500).allMatch(detail -> detail.call().hasRun());
    }

    @Test
    void theCommandWorksBesideAConsoleAndWithoutOne() throws IOException {
        append(file, lines.ran("1", "one"));
        assertThat(command(home.environment(), "claude", "--json"))
                .startsWith("0 ")
                .contains("\"calls\":1,");
        recording.run("ls");
        assertThat(gists()).containsExactly("one", "ls");
        assertThat(console.notices().list()).isEmpty();

        Map<String, String> elsewhere =
                Map.of("HOME", home.user() + "/other", "CLAUDE_CONFIG_DIR", home.user() + "/.claude");
        assertThat(command(elsewhere, "claude")).startsWith("0 Imported 1 call in 1 conversation.");
        assertThat(command(elsewhere, "claude")).startsWith("0 Nothing new in 1 transcript.");
        assertThat(command(elsewhere, "codex")).startsWith("0 No transcripts were found.");
        assertThat(command(elsewhere, "gemini")).startsWith("1 ").contains("Gemini CLI cannot be imported");
    }

    @Test
    void nothingIsStoredWhileTheHistoryIsOff() throws IOException {
        append(file, lines.ran("1", "one"));
        console.close();
        Files.delete(home.database());
        Files.writeString(home.config(), RecordingConsole.config("\"enabled\": false"));
        console = new Console(home);

        assertThat(command(home.environment(), "claude")).startsWith("1 ").contains("switches the history off");
        assertThatThrownBy(() -> run("claude")).hasMessage(PastImport.HISTORY_OFF);
        assertThat(calls()).isEmpty();
        assertThat(home.database()).doesNotExist();
    }

    private String failed(String id, String command, String text, String fields) {
        return lines.bash(id, command)
                + lines.result(id, text, true, (ObjectNode) Json.parse(fields.replace('\'', '"')));
    }

    /** Its exit status, and all that it printed. */
    private static String command(Map<String, String> environment, String... args) {
        var text = new StringWriter();
        var out = new PrintWriter(text);
        int status = Cli.run(
                new Terminal(environment, InputStream.nullInputStream(), out, out),
                Stream.concat(Stream.of("import", "--conversations"), Stream.of(args))
                        .toArray(String[]::new));
        return status + " " + text;
    }

    @Test
    void aProviderThatGivesEveryCallTheSameIdLosesNone() throws IOException {
        String shared = lines.ran("call_0", "make") + lines.ran("call_0", "make");
        append(file, shared);
        var fork = new ClaudeLines("split", project, LONG_AGO.plusSeconds(60));
        append(fork.file(home), shared.replace("\"old\"", "\"split\"") + fork.ran("call_0", "make"));

        assertThat(run("claude").known()).isEqualTo(2);
        assertThat(gists()).containsExactly("make", "make", "make");

        screen("claude", "old", "call_0", "make");
        append(
                file,
                lines.ran("call_0", "ls")
                        + new ClaudeLines("old", project, Instant.now().minusSeconds(2)).ran("call_0", "make"));
        assertThat(run("claude").known()).isOne();
        assertThat(gists()).containsExactly("make", "make", "ls", "make", "make");
    }

    @Test
    void aForkDoesNotRepeatALiveCallWhoseIdMayBeReused() throws IOException {
        screen("claude", "old", "call_0", "make");
        var fork = new ClaudeLines("split", project, Instant.now().minusSeconds(2));
        append(fork.file(home), fork.ran("call_0", "make") + fork.ran("call_0", "ls"));
        var earlier = new ClaudeLines("other", project, Instant.now().minusSeconds(600));
        append(earlier.file(home), earlier.ran("call_0", "make") + earlier.bash("call_0", "make"));

        assertThat(run("claude").known()).isOne();
        assertThat(gists()).containsExactlyInAnyOrder("make", "make", "make", "ls");
    }

    @Test
    void aCopyWithANewTimeIsKnownByAnIdThatIsNeverReused() throws IOException {
        append(file, lines.ran("toolu_01A09q90qw90lq917835lq9", "make"));
        var fork = new ClaudeLines("split", project, LONG_AGO.plusSeconds(60));
        append(fork.file(home), fork.ran("toolu_01A09q90qw90lq917835lq9", "make"));

        assertThat(run("claude").known()).isOne();
        assertThat(gists()).containsExactly("make");
    }

    @Test
    void aLiveCallLearnsFromItsTranscriptThatThePersonRefusedIt() throws IOException {
        var now = new ClaudeLines("old", project, Instant.now().minusSeconds(2));
        screen("claude", "old", "1", "one");
        append(
                file,
                now.bash("1", "one")
                        + now.result("1", "No", true, Json.object().put("toolDenialKind", "user-rejected")));

        assertThat(run("claude").known()).isOne();
        assertThat(endings()).containsExactly("one: deny terminal false");
    }

    @Test
    void aCallThatWasAllowedInTheConsoleAndThenInterruptedKeepsItsAnswer() throws IOException {
        var now = new ClaudeLines("old", project, Instant.now().minusSeconds(2));
        var reply = console.gate().submit(live("claude", "old", "1", "one", Request.Stage.DECIDE));
        console.gate().answer(console.waiting().list().getLast(), Answer.of(Choice.ONCE));
        assertThat(reply).isDone();
        append(file, now.bash("1", "one") + now.result("1", "The user doesn't want to proceed", true, Json.object()));

        assertThat(run("claude").known()).isOne();
        assertThat(endings()).containsExactly("one: allow human null");
    }
}
