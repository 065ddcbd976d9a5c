package countersign.cli;

import static java.util.Objects.requireNonNullElse;

import countersign.call.RealPath;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.grant.EntryJson;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "check",
        description = {
            "Say what the rules would decide for each call, without asking or storing anything.",
            "JSON Lines: {\"call\":{\"name\",\"input\"},\"cwd\",\"allow\",\"deny\",\"escalate\"} in, {\"decision\",\"reason\"} out.",
            "A line with none of the three lists is checked against the stored rules for its cwd."
        })
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        var stored = new StoredRules(terminal.home(), terminal::complain);
        return JsonLines.answerEach(terminal, line -> {
            Verdict verdict = decide(line, stored);
            String decision = switch (verdict.kind()) {
                case ALLOW -> "allow";
                case DENY -> "deny";
                case ASK, ESCALATE -> "ask";
            };
            return Json.object().put("decision", decision).put("reason", verdict.reason());
        });
    }

    private static Verdict decide(JsonNode line, StoredRules stored) {
        ToolCall call = ToolCall.read(line.path("call"));
        String folder = Json.optionalText(line, "cwd");
        Path cwd = folder == null ? Path.of("").toAbsolutePath() : Request.cwd(folder);
        List<Side> given = Stream.of(Side.values())
                .filter(side -> line.hasNonNull(side.key()))
                .toList();
        if (given.isEmpty()) {
            return stored.decide(call, cwd);
        }
        List<Rule> rules = new ArrayList<>();
        given.forEach(side -> rules.addAll(rules(line.get(side.key()), side)));
        var site = new Site(cwd, List.of(requireNonNullElse(RealPath.of(cwd), cwd)));
        return stored.policy().decide(new Subject(call, site), List.of(RuleSet.of(rules)));
    }

    /** The lists stand in for those of the configuration. */
    private static List<Rule> rules(JsonNode list, Side side) {
        if (!list.isArray()) {
            throw new BadInput("\"" + side.key() + "\" must be a list of entries");
        }
        List<Rule> rules = new ArrayList<>();
        for (JsonNode entry : list) {
            try {
                rules.add(new Rule(Origin.CONFIG, side, EntryJson.read(entry), null));
            } catch (BadInput e) {
                throw new BadInput("entry " + (rules.size() + 1) + " of \"" + side.key() + "\": " + e.getMessage(), e);
            }
        }
        return rules;
    }
}
