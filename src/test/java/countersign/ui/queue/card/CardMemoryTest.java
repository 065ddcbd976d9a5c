package countersign.ui.queue.card;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.WindowlessConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** Cards for the largest edits, worked out in a process with a heap of 256 MiB that dies if it runs out. */
class CardMemoryTest {
    @ParameterizedTest
    @ValueSource(strings = {"overwrite", "edit", "delete", "several", "lines"})
    void aCardFitsInASmallHeapAndShowsTheEndOfItsCall(String kind, @TempDir Path folder) throws IOException {
        var builder =
                new ProcessBuilder(WindowlessConsole.capped("256m", CardMemoryTest.class, kind, folder.toString()));

        assertThat(Programs.run(builder)).contains("THE END");
    }

    static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]);
        Home home = Programs.homeIn(folder);
        home.create();
        try (var console = new Console(home)) {
            for (ToolCall call : calls(args[0], folder)) {
                var _ = console.gate()
                        .submit(Request.of(
                                new ConversationId("claude", "a"), Turn.CURRENT, folder, call, Duration.ofHours(1)));
            }
            String text = Card.of(console.rules(), console.waiting().list())
                    .reading()
                    .listing()
                    .text();
            IO.println(text.substring(text.length() - 100));
        }
    }

    private static List<ToolCall> calls(String kind, Path folder) throws IOException {
        Path file = folder.resolve("data");
        Files.writeString(file, "a\n".repeat(kind.equals("several") || kind.equals("delete") ? 90_000 : 900_000));
        ObjectNode input = Json.object().put("file_path", file.toString());
        return switch (kind) {
            case "overwrite" -> List.of(new ToolCall("Write", input.put("content", "b\n".repeat(900_000) + "THE END")));
            case "lines" -> List.of(new ToolCall("Write", input.put("content", "\n".repeat(7_000_000) + "THE END")));
            case "edit" ->
                List.of(
                        new ToolCall(
                                "Edit",
                                input.put("old_string", "a")
                                        .put("new_string", "b\n")
                                        .put("replace_all", true)),
                        new ToolCall("note", Json.object().put("text", "THE END")));
            case "delete" ->
                List.of(new ToolCall(
                        "apply_patch",
                        Json.object()
                                .put(
                                        "command",
                                        "*** Begin Patch\n" + "*** Delete File: data\n".repeat(50)
                                                + "*** Add File: x\n+THE END\n*** End Patch")));
            default -> Collections.nCopies(100, new ToolCall("Write", input.put("content", "THE END")));
        };
    }
}
