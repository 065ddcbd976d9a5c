package countersign.gate.board;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.agent.HookEvent;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.gate.Request;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** The agents' recorded payloads, and what the board makes of them. */
class BoardTest extends ConsoleFixture {
    private static final ConversationId CLAUDE = new ConversationId("claude", "one");
    private static final String INTERRUPTION = """
            {"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]},"timestamp":"NOW"}""";
    private static final String END_OF_TURN = """
            {"type":"assistant","message":{"stop_reason":"end_turn"},"timestamp":"NOW"}""";

    @Test
    void followsClaudeCodeFromItsStartToItsEnd() throws IOException {
        write(project.resolve(".git/HEAD"), "ref: refs/heads/fix-cart\n");
        assertThat(after("claude/SessionStart.startup")).containsExactly(Doing.READY);
        assertThat(after("claude/UserPromptSubmit")).containsExactly(Doing.WORKING);
        assertThat(after("claude/question.PreToolUse")).containsExactly(Doing.QUESTION);
        Board.Row row = console.board().rows().getFirst();
        assertThat(List.of(row.project(), row.branch(), row.title(), row.asks()))
                .containsExactly("project", "fix-cart", "RUN:main", "Which colour?");

        assertThat(after("claude/shell.PostToolUse"))
                .as("the late news of an earlier call")
                .containsExactly(Doing.QUESTION);
        assertThat(after("claude/subagent-shell.PreToolUse")).containsExactly(Doing.QUESTION);
        send("claude", payload("claude/question.PreToolUse").put("hook_event_name", "PostToolUse"));
        assertThat(doing()).containsExactly(Doing.WORKING);
        send("claude", payload("claude/question.PreToolUse").put("tool_name", "ExitPlanMode"));
        assertThat(doing()).containsExactly(Doing.PLAN);

        assertThat(after("claude/Stop.background-running")).containsExactly(Doing.WORKING);
        assertThat(after("claude/Stop")).containsExactly(Doing.FINISHED);
        assertThat(after("claude/shell.PostToolUse")).containsExactly(Doing.FINISHED);
        assertThat(after("claude/SessionEnd.other")).isEmpty();
    }

    @Test
    void followsCodexAndGeminiCli() throws IOException {
        assertThat(after("codex/UserPromptSubmit")).containsExactly(Doing.WORKING);
        send("codex", payload("codex/shell.PreToolUse").put("tool_name", "request_user_input"));
        assertThat(doing()).containsExactly(Doing.QUESTION);
        assertThat(after("codex/Interrupt")).containsExactly(Doing.INTERRUPTED);
        after("codex/UserPromptSubmit");
        assertThat(after("codex/Stop")).containsExactly(Doing.FINISHED);
        after("codex/SessionEnd.other");

        assertThat(after("gemini/BeforeAgent")).containsExactly(Doing.WORKING);
        after("gemini/shell.BeforeTool");
        assertThat(after("gemini/Notification")).containsExactly(Doing.PROMPT);
        assertThat(after("gemini/shell.AfterTool")).containsExactly(Doing.WORKING);
        assertThat(after("gemini/AfterAgent")).containsExactly(Doing.FINISHED);
    }

    @Test
    void aCardWaitsHereUntilClosingHandsItToTheTerminal() throws IOException {
        after("claude/UserPromptSubmit");
        after("claude/shell.PreToolUse");
        assertThat(after("claude/shell.PermissionRequest")).containsExactly(Doing.WAITING_HERE);
        send(
                "claude",
                payload("claude/Stop")
                        .put("hook_event_name", "Notification")
                        .put("notification_type", "permission_prompt"));
        console.gate().answer(console.waiting().list().getFirst(), Answer.of(Choice.DENY));
        assertThat(doing()).as("the card's twin in the terminal went with it").containsExactly(Doing.WORKING);

        after("claude/shell.PreToolUse");
        after("claude/shell.PermissionRequest");
        restart();

        assertThat(doing()).containsExactly(Doing.PROMPT);
        assertThat(after("claude/shell.PostToolUse")).containsExactly(Doing.WORKING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            claude/UserPromptSubmit | {"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user for tool use]"}]},"timestamp":"NOW"}
            codex/UserPromptSubmit  | {"timestamp":"NOW","type":"event_msg","payload":{"type":"turn_aborted"}}
            gemini/BeforeAgent      | {"timestamp":"NOW","type":"info","content":"Request cancelled."}
            """)
    void theTranscriptShowsAnInterruptionOfThisTurnAlone(String prompt, String line) throws IOException {
        transcribe(line, Instant.now().minusSeconds(1));
        assertThat(after(prompt)).containsExactly(Doing.WORKING);

        transcribe(line, Instant.now());
        transcribe("{\"cut\":", Instant.now());

        assertThat(doing()).containsExactly(Doing.INTERRUPTED);
    }

    @Test
    void anAgentsOwnWordsAreNoInterruption() throws IOException {
        after("claude/UserPromptSubmit");
        transcribe(INTERRUPTION.replace("\"user\"", "\"assistant\""), Instant.now());

        assertThat(doing()).containsExactly(Doing.WORKING);
    }

    @Test
    void aRestartKeepsWhatIsRunningAndSeesWhatEndedMeanwhile() throws IOException {
        after("claude/UserPromptSubmit");
        Instant since = console.board().rows().getFirst().since();
        restart();

        assertThat(doing()).containsExactly(Doing.WORKING);
        assertThat(console.board().rows().getFirst().since().toEpochMilli()).isEqualTo(since.toEpochMilli());
        assertThat(console.board().rows().getFirst().title()).isEqualTo("RUN:main");
        assertThat(console.conversations().find(CLAUDE).orElseThrow().isLive()).isTrue();

        console.close();
        transcribe(END_OF_TURN, Instant.now());
        restart();

        assertThat(doingIn(Duration.ofSeconds(3))).containsExactly(Doing.FINISHED);
    }

    @Test
    void aKilledAgentLeavesTheBoardEvenAcrossARestart() throws Exception {
        Process agent = new ProcessBuilder("sleep", "60").start();
        try {
            assertThat(AgentProcess.behind(
                            agent.pid(), 1 + ProcessHandle.current().pid()))
                    .as("ids of another machine")
                    .isEmpty();
            after("claude/UserPromptSubmit");
            console.conversations()
                    .runsIn(
                            CLAUDE,
                            AgentProcess.behind(
                                            agent.pid(), ProcessHandle.current().pid())
                                    .orElseThrow());
            restart();
            assertThat(doing()).containsExactly(Doing.WORKING);
        } finally {
            agent.destroyForcibly().waitFor();
        }

        assertThat(doing()).isEmpty();
        assertThat(home.folder().resolve("board.json")).doesNotExist();
    }

    @Test
    void anAgentThatFallsSilentDoesNotWorkForEver() throws IOException {
        after("claude/UserPromptSubmit");
        console.board().close();

        assertThat(doingIn(Duration.ofMinutes(14))).containsExactly(Doing.WORKING);
        assertThat(doingIn(Duration.ofMinutes(16))).containsExactly(Doing.SILENT);
        assertThat(doingIn(Duration.ofMinutes(61))).isEmpty();
    }

    @Test
    void coveredCallsTellNoWatcher() {
        answer(BUILD, Choice.SESSION);
        doing();
        var told = new AtomicInteger();
        console.board().watch(told::incrementAndGet);
        console.watch(told::incrementAndGet);

        for (int i = 0; i < 20; i++) {
            assertThat(fate(BUILD)).isEqualTo("allow conversation");
            assertThat(doing()).containsExactly(Doing.WORKING);
        }

        assertThat(told).hasValue(0);
    }

    @Test
    void whatAnAgentAsksIsMaskedAndNeverStored() throws IOException {
        ObjectNode question = payload("claude/question.PreToolUse");
        question.withObject("/tool_input/questions/0").put("question", "Use\n\u001b[2J ghp_" + "a1B2".repeat(9) + "?");
        send("claude", question);

        await().until(() -> console.board().inTerminals() == 1);
        assertThat(console.board().rows().getFirst().asks()).startsWith("Use ").doesNotContain("a1B2", "\u001b", "\n");
        console.close();
        assertThat(home.folder().resolve("board.json"))
                .content()
                .contains("question")
                .doesNotContain("Use ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version":1,"conversations":[{"agent":"a","session":"b","cwd":"/","doing":"dancing"},7]}
            {"version":1,"conv
            """)
    void aDamagedFileCostsOnlyWhatItHeld(String text) throws IOException {
        console.close();
        write(home.folder().resolve("board.json"), text);
        restart();

        assertThat(after("claude/UserPromptSubmit")).containsExactly(Doing.WORKING);
        assertThat(problems()).isEmpty();
    }

    private List<Doing> after(String name) throws IOException {
        send(name.substring(0, name.indexOf('/')), payload(name));
        return doing();
    }

    private ObjectNode payload(String name) throws IOException {
        return Json.parse(Files.readString(Path.of("src/test/resources/payloads", name + ".json")))
                .asObject()
                .put("session_id", "one")
                .put("cwd", project.toString())
                .put("transcript_path", root.resolve("transcript.jsonl").toString());
    }

    private void send(String agent, ObjectNode payload) {
        switch (Agents.named(agent).read(payload)) {
            case HookEvent.Call(Request request, var _) -> {
                var _ = console.gate().submit(request);
            }
            case HookEvent.News news -> news.tell(console.conversations());
        }
    }

    private void transcribe(String line, Instant at) throws IOException {
        Files.writeString(
                root.resolve("transcript.jsonl"),
                line.replace("NOW", at.toString()) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private List<Doing> doing() {
        return doingIn(Duration.ZERO);
    }

    private List<Doing> doingIn(Duration later) {
        console.board().look(Instant.now().plus(later));
        return console.board().rows().stream().map(Board.Row::doing).toList();
    }
}
