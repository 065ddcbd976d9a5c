package countersign.cli;

import static java.util.Objects.requireNonNullElse;

import countersign.advice.Proposals;
import countersign.advice.RefusalProposals;
import countersign.advice.Similar;
import countersign.call.Checkout;
import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Side;
import countersign.policy.Examination;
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
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description = {
            "Say what the rules would decide for each call, without asking or storing anything.",
            "JSON Lines: {\"call\":{\"name\",\"input\"},\"cwd\",\"project\",\"allow\",\"deny\",\"escalate\"} in, {\"decision\",\"reason\"} out.",
            "A line with none of the three lists is checked against the stored rules for its cwd."
        })
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--explain",
            description =
                    "Also give the call's effects, and the entries that a card would store: exact, similar and refuse.")
    private boolean explain;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        var stored = new StoredRules(terminal.home(), terminal::complain);
        return JsonLines.answerEach(terminal, line -> answer(line, stored));
    }

    private JsonNode answer(JsonNode line, StoredRules stored) {
        ToolCall call = ToolCall.read(line.path("call"));
        Path cwd = folder(line, "cwd").orElse(Path.of("").toAbsolutePath());
        List<Side> given = Stream.of(Side.values())
                .filter(side -> line.hasNonNull(side.key()))
                .toList();
        Path project = folder(line, "project")
                .orElseGet(() -> given.isEmpty() ? Checkout.around(cwd).project() : cwd);
        Subject subject =
                stored.policy().subject(call, Checkout.site(requireNonNullElse(RealPath.of(project), project), cwd));
        Examination examined = stored.policy().examine(subject);
        List<RuleSet> layers = given.isEmpty() ? stored.layers(examined) : List.of(given(line, given));
        Verdict verdict = examined.decide(layers);
        String decision = switch (verdict.kind()) {
            case ALLOW -> "allow";
            case DENY -> "deny";
            case ASK, ESCALATE -> "ask";
        };
        ObjectNode reply = Json.object().put("decision", decision).put("reason", verdict.reason());
        return explain ? explained(reply, examined, layers) : reply;
    }

    private static JsonNode explained(ObjectNode reply, Examination call, List<RuleSet> layers) {
        ArrayNode effects = reply.putArray("effects");
        call.effects().list().stream()
                .map(effect -> Json.object().put("effect", effect.kind().key()).put("target", effect.target()))
                .distinct()
                .forEach(effects::add);
        Similar similar = Similar.of(call, layers);
        reply.set("exact", entries(List.of(Proposals.exact(call.effects().subject()))))
                .set("similar", entries(similar.entries()))
                .set("refuse", entries(RefusalProposals.exact(call, layers)));
        return similar.entries().isEmpty() ? reply.put("noSimilar", similar.whyNot()) : reply;
    }

    private static JsonNode entries(List<Entry> entries) {
        return Json.array().addAll(entries.stream().map(EntryJson::write).toList());
    }

    private static Optional<Path> folder(JsonNode line, String field) {
        try {
            return Optional.ofNullable(Json.optionalText(line, field)).map(Request::cwd);
        } catch (BadInput e) {
            throw new BadInput(e.getMessage().replace("cwd", field), e);
        }
    }

    private RuleSet given(JsonNode line, List<Side> sides) {
        RuleSet rules = RuleSet.of(sides.stream()
                .flatMap(side -> rules(line.get(side.key()), side).stream())
                .toList());
        rules.mistakes().forEach(terminal::complain);
        return rules;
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
