package countersign.agent.past;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.history.calls.CallDetail;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationSummary;
import countersign.project.Home;
import countersign.rig.RecordingConsole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real console in a throw-away home, into which transcripts are imported. */
abstract class ImportFixture {
    static final Instant LONG_AGO = Instant.parse("2025-03-01T10:20:30.456Z");

    RecordingConsole recording;
    Console console;
    Home home;
    Path project;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        recording = RecordingConsole.in(folder, RecordingConsole.config(""));
        console = recording.console();
        home = console.home();
        project = recording.project();
    }

    @AfterEach
    void stop() {
        console.close();
    }

    PastImport importOf(String agent) {
        console.activity().flush();
        return new PastImport(
                agent,
                Agents.named(agent).transcripts(home).orElseThrow(),
                console.database(),
                console.rules().policy());
    }

    ImportReport run(String agent) {
        return importOf(agent).run(_ -> {});
    }

    /** Oldest first. */
    List<CallDetail> calls() {
        console.activity().flush();
        return new CallQueries(console.database())
                .details(CallFilter.ALL)
                .toList()
                .reversed();
    }

    List<String> gists() {
        return calls().stream().map(detail -> detail.call().gist()).toList();
    }

    /** As "ls: pass unknown true". */
    List<String> endings() {
        return calls().stream()
                .map(CallDetail::call)
                .map(call -> call.gist() + ": " + call.decision().key() + " "
                        + call.by().key() + " " + call.ran())
                .toList();
    }

    ConversationSummary conversation(String agent, String session) {
        return new ConversationQueries(console.database())
                .find(new ConversationId(agent, session))
                .orElseThrow();
    }

    /** A call that comes to the console from the agent's first hook. */
    void screen(String agent, String session, String id, String command) {
        assertThat(console.gate().submit(live(agent, session, id, command, Request.Stage.SCREEN)))
                .isDone();
    }

    Request live(String agent, String session, String id, String command, Request.Stage stage) {
        return new Request(
                new ConversationId(agent, session),
                Turn.CURRENT,
                project,
                ToolCall.ofCommand(command),
                id,
                null,
                Duration.ofMinutes(1),
                stage,
                Set.of());
    }

    static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
