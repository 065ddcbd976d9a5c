package countersign.cli;

import countersign.call.ToolCall;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "keys",
        description = {
            "Print the two grant keys of each call.",
            "JSON Lines: {\"name\",\"input\"} in, {\"call\",\"tool\"} out."
        })
final class KeysCommand implements Callable<Integer> {
    private final Terminal terminal;

    KeysCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        return JsonLines.answerEach(terminal, line -> ToolCall.read(line).keys().toJson());
    }
}
