package countersign.cli.history;

import static java.util.stream.Collectors.joining;

import countersign.advice.Suggestion;
import countersign.advice.Suggestions;
import countersign.call.Checkout;
import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.gate.StoredRules;
import countersign.grant.EntryJson;
import countersign.grant.EntryText;
import countersign.text.Json;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "suggest",
        description =
                "Show the grants that would have covered the most calls of the project around this folder. Stores nothing.")
public final class SuggestCommand implements Runnable {
    private static final int MAX_EXAMPLE = 60;

    private final Terminal terminal;

    @Option(names = "--json", description = "Print JSON Lines.")
    private boolean json;

    public SuggestCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Path project = Checkout.around(Path.of("").toAbsolutePath()).project();
        Optional<Suggestions> found;
        try (History history = History.open(null, terminal.home(), terminal::complain)) {
            found = history.records()
                    .map(records -> new StoredRules(terminal.home(), terminal::complain).suggest(records, project));
        }
        found.flatMap(Suggestions::doubt).ifPresent(terminal::complain);
        List<Suggestion> list = found.map(Suggestions::list).orElse(List.of());
        if (json) {
            new Printer(terminal).json(list.stream().map(SuggestCommand::line));
            return;
        }
        new Printer(terminal)
                .table(
                        List.of("CALLS", "PROMPTS", "GRANT", "EXAMPLE"),
                        list.stream().map(SuggestCommand::row),
                        "Nothing to suggest for " + Visible.line(project.toString(), 1000) + ".");
        if (!list.isEmpty()) {
            terminal.say("");
            terminal.say(found.orElseThrow().total(list));
            terminal.say("Nothing was stored. Tick the ones that you want in the window, under Set up.");
        }
    }

    private static JsonNode line(Suggestion suggestion) {
        ObjectNode line = Json.object();
        line.putArray("entries")
                .addAll(suggestion.entries().stream().map(EntryJson::write).toList());
        return line.put("calls", suggestion.gain().calls());
    }

    private static List<String> row(Suggestion suggestion) {
        return List.of(
                Integer.toString(suggestion.gain().calls()),
                Integer.toString(suggestion.gain().prompts()),
                suggestion.entries().stream().map(EntryText::of).collect(joining("; ")),
                Visible.shorten(suggestion.examples().getFirst(), MAX_EXAMPLE));
    }
}
