package countersign.agent.gemini;

import countersign.agent.health.SettingsFiles;
import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleFile;
import countersign.agent.rules.RuleMeaning;
import countersign.agent.rules.RuleReader;
import countersign.grant.Side;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads Gemini CLI's {@code policies/*.toml}, and the tools that its settings allow or exclude. */
final class GeminiRules implements RuleReader {
    private static final Pattern SETTING = Pattern.compile("(\\w++)\\((.*)\\)");
    /** The priorities that Gemini CLI gives these settings among the user's rules. */
    private static final int ALLOWED = 300;

    private static final int EXCLUDED = 400;
    private static final int EXCLUDED_SERVER = 900;

    @Override
    public List<OwnRule> read(Home home, @Nullable Path project) {
        Path folder =
                project == null ? home.folderOf(GeminiCli.SETTINGS) : project.resolve(GeminiCli.SETTINGS.folder());
        List<OwnRule> rules =
                new ArrayList<>(RuleFile.readAll(folder.resolve("policies"), ".toml", project, GeminiRules::policies));
        rules.addAll(settings(RuleFile.of(folder.resolve("settings.json"), project)));
        // A project's allows may never be accepted, so they cut into no refusal.
        return project == null ? Priorities.applied(rules) : rules;
    }

    private static List<OwnRule> policies(RuleFile file) {
        JsonNode tables;
        try {
            tables = SettingsFiles.read(file.path()).path("rule");
        } catch (IOException | BadInput e) {
            return List.of(file.unreadable(e));
        }
        if (!tables.isArray() && !tables.isMissingNode()) {
            return List.of(file.unreadable(new BadInput("a rule starts with [[rule]]")));
        }
        List<PolicyRule> rules = tables.valueStream().map(PolicyRule::new).toList();
        boolean loaded = rules.stream().allMatch(PolicyRule::isValid);
        return rules.stream()
                .map(rule -> rule(rule.shown(), rule, file))
                .map(
                        rule -> loaded || rule.side() != Side.ALLOW
                                ? rule
                                : rule.with(
                                        RuleMeaning.skip(
                                                "Gemini CLI ignores this file: a rule lacks a valid toolName, decision, priority or mode.")))
                .toList();
    }

    private static List<OwnRule> settings(RuleFile file) {
        JsonNode settings;
        try {
            settings = SettingsFiles.read(file.path());
        } catch (IOException | BadInput e) {
            return List.of(file.unreadable(e));
        }
        Function<String, Stream<String>> texts =
                key -> settings.at(key).valueStream().filter(JsonNode::isString).map(JsonNode::stringValue);
        return Stream.of(
                        texts.apply("/mcp/excluded").map(server -> excluded(server, file)),
                        texts.apply("/tools/exclude").map(tool -> setting("exclude", tool, file)),
                        texts.apply("/tools/allowed").map(tool -> setting("allowed", tool, file)))
                .flatMap(rules -> rules)
                .toList();
    }

    private static OwnRule excluded(String server, RuleFile file) {
        ObjectNode table = Json.object()
                .put("decision", "deny")
                .put("priority", EXCLUDED_SERVER)
                .put("mcpName", server);
        return rule("mcp.excluded has " + server, new PolicyRule(table), file);
    }

    private static OwnRule setting(String key, String text, RuleFile file) {
        boolean allowed = key.equals("allowed");
        ObjectNode table =
                Json.object().put("decision", allowed ? "allow" : "deny").put("priority", allowed ? ALLOWED : EXCLUDED);
        Matcher call = SETTING.matcher(text);
        boolean limited = call.matches();
        String tool = limited ? call.group(1) : text;
        table.put("toolName", tool.equals("ShellTool") ? PolicyRule.SHELL : tool);
        if (limited) {
            table.put("commandPrefix", call.group(2));
        }
        String shown = limited ? tool + "(" + Secrets.mask(call.group(2)) + ")" : tool;
        return rule("tools." + key + " has " + shown, new PolicyRule(table), file);
    }

    private static OwnRule rule(String text, PolicyRule rule, RuleFile file) {
        Side side = rule.side();
        return side == null
                ? new OwnRule(text, file, Side.DENY, RuleMeaning.skip("Its decision is not allow, deny or ask_user."))
                : new OwnRule(
                        text,
                        file,
                        side,
                        rule.meaning(side),
                        rule.reason(),
                        // No allow outranks a refusal of unknown priority, and a project's outranks none.
                        side == Side.ALLOW
                                ? (file.project() == null ? rule.priority() : 0)
                                : rule.priority() < 0 ? Integer.MAX_VALUE : rule.priority());
    }
}
