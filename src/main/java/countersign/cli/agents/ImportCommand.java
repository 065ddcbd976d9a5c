package countersign.cli.agents;

import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleFile;
import countersign.agent.rules.RuleImport;
import countersign.agent.rules.RuleMeaning;
import countersign.call.Checkout;
import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.grant.EntryJson;
import countersign.grant.EntryText;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "import",
        description =
                "Show an agent's own rules, yours and this project's, as entries. Stores nothing: accept them in the window.")
public final class ImportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private final AgentParameter agent = new AgentParameter();

    @Option(names = "--json", description = "Print JSON Lines.")
    private boolean json;

    @Option(
            names = "--conversations",
            description = "Add the agent's past conversations to the history instead. Grants nothing.")
    private boolean conversations;

    public ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (conversations) {
            return ConversationImport.run(terminal, agent.get(), json);
        }
        if (agent.get().ruleReader().isEmpty()) {
            throw new BadInput("the rules of " + agent.get().title() + " cannot be imported");
        }
        Path project = Checkout.around(Path.of("").toAbsolutePath()).project();
        List<OwnRule> rules = RuleImport.read(agent.get(), terminal.home(), List.of(project));
        if (json) {
            new Printer(terminal).json(rules.stream().map(ImportCommand::line));
        } else {
            print(rules);
        }
        return 0;
    }

    private static JsonNode line(OwnRule rule) {
        ObjectNode line = Json.object()
                .put("rule", rule.text())
                .put("file", rule.file().path().toString());
        RuleMeaning meaning = rule.meaning();
        if (meaning.isSkipped()) {
            return line.put("skipped", meaning.skipped());
        }
        line.put("side", rule.side().key());
        line.putArray("entries")
                .addAll(rule.entries().stream().map(EntryJson::write).toList());
        return line.put("reason", rule.reason())
                .put("note", meaning.note())
                .put("caution", meaning.caution())
                .removeIf(value -> value.isString() && value.stringValue().isEmpty());
    }

    private void print(List<OwnRule> rules) {
        RuleFile file = null;
        for (OwnRule rule : rules) {
            if (!rule.file().equals(file)) {
                file = rule.file();
                terminal.say(file.path().toString());
            }
            RuleMeaning meaning = rule.meaning();
            terminal.say("  " + rule.text());
            rule.entries().forEach(entry -> terminal.say("    " + rule.side().key() + ": " + EntryText.of(entry)));
            detail("skipped", meaning.skipped());
            detail("reason", rule.reason());
            detail("note", meaning.note());
            detail("caution", meaning.caution());
        }
        terminal.say(
                rules.isEmpty()
                        ? "No rules of " + agent.get().title() + " were found."
                        : "Nothing was stored. Accept rules in the window, under Set up.");
    }

    private void detail(String label, String text) {
        if (!text.isEmpty()) {
            terminal.say("    " + label + ": " + text);
        }
    }
}
