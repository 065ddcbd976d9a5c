package countersign.agent.gemini;

import countersign.agent.rules.CommandRules;
import countersign.agent.rules.RuleMeaning;
import countersign.agent.rules.ToolRules;
import countersign.call.Hint;
import countersign.call.Hints;
import countersign.call.McpTool;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.policy.index.TextRule;
import countersign.text.Json;
import countersign.text.Secrets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One {@code [[rule]]} table of Gemini CLI, taken alone. */
record PolicyRule(JsonNode table) {
    static final String SHELL = "run_shell_command";

    private static final List<String> SHOWN = List.of(
            "toolName",
            "mcpName",
            "commandPrefix",
            "commandRegex",
            "argsPattern",
            "toolAnnotations",
            "subagent",
            "modes",
            "interactive",
            "decision",
            "priority");
    private static final Set<String> MODES = Set.of("default", "autoEdit", "yolo", "plan");
    private static final String COMMAND_FIELD = "\"command\":\"";
    /** Gemini CLI tries a pattern on the input as JSON, where quotes and backslashes are written otherwise. */
    private static final Pattern ABOUT_JSON = Pattern.compile("\"|\\\\[\\\\0nt]|\\\\x");
    /** What could match a command here that it does not match there: anchors, and counting any characters. */
    private static final Pattern MAY_WIDEN =
            Pattern.compile("(?<![\\\\\\[])[$^]|\\(\\?[=!<]|((?<!\\\\)\\.|\\\\[SWD]|\\[\\^[^]]*+])(?![*+])");

    /** Null for a decision that Gemini CLI does not know. */
    @Nullable
    Side side() {
        return switch (text("decision")) {
            case "allow" -> Side.ALLOW;
            case "deny" -> Side.DENY;
            case "ask_user" -> Side.ESCALATE;
            default -> null;
        };
    }

    int priority() {
        return table.path("priority").intValue(-1);
    }

    /** Gemini CLI drops the whole file of a rule that is not. */
    boolean isValid() {
        return side() != null
                && priority() >= 0
                && priority() <= 999
                && table.has("toolName")
                && Stream.of("toolName", "commandPrefix", "modes")
                        .flatMap(this::values)
                        .allMatch(JsonNode::isString)
                && Stream.of("mcpName", "commandRegex", "argsPattern", "subagent")
                        .allMatch(key -> !table.has(key) || table.get(key).isString())
                && (!table.has("modes") || table.get("modes").isArray())
                && MODES.containsAll(texts("modes"));
    }

    /** Whether it holds only at times, or for some callers. */
    boolean isConditional() {
        return table.has("subagent")
                || table.has("interactive")
                || !(texts("modes").isEmpty() || texts("modes").contains("default"));
    }

    String reason() {
        return table.has("denyMessage") ? text("denyMessage") : text("deny_message");
    }

    String shown() {
        return SHOWN.stream()
                .filter(table::has)
                .map(key -> key + " = " + Json.compact(Secrets.mask(table.get(key))))
                .collect(Collectors.joining(", "));
    }

    RuleMeaning meaning(Side side) {
        List<String> tools = table.has("toolName") ? texts("toolName") : List.of("*");
        RuleMeaning meaning =
                RuleMeaning.all(tools.stream().map(tool -> ofTool(tool, side)).toList());
        if (!isConditional()) {
            return meaning;
        }
        String when = "It holds only "
                + (table.has("subagent")
                        ? "for one subagent"
                        : table.has("interactive") ? "with or without a terminal" : "in some modes");
        return side == Side.ALLOW
                ? RuleMeaning.skip(when + ", and an entry would hold always.")
                : meaning.cautioning(when + ", and here it would hold always.");
    }

    private RuleMeaning ofTool(String tool, Side side) {
        boolean aboutCommands =
                table.has("commandPrefix") || !text("commandRegex").isEmpty();
        boolean shell = !table.has("mcpName") && (tool.equals(SHELL) || tool.equals("*"));
        String arguments = text("argsPattern");
        RuleMeaning meaning;
        if (shell && table.has("commandPrefix")) {
            meaning = RuleMeaning.all(texts("commandPrefix").stream()
                    .map(prefix -> prefix(prefix, side))
                    .toList());
        } else if (shell && aboutCommands) {
            meaning = regexp(text("commandRegex"), side);
        } else if (shell
                && arguments.startsWith(COMMAND_FIELD)
                && !arguments.replaceAll("\\([^()]*+\\)", "").contains("|")) {
            meaning = regexp(arguments.substring(COMMAND_FIELD.length()), side);
        } else if (aboutCommands || !arguments.isEmpty()) {
            meaning = whole(tool, side).skipped("No entry can match a pattern against a tool's input as JSON.");
        } else {
            meaning = whole(tool, side);
        }
        return table.has("toolAnnotations") ? annotated(meaning, tool, side) : meaning;
    }

    private static RuleMeaning prefix(String prefix, Side side) {
        return side == Side.ALLOW && !prefix.equals(prefix.strip())
                ? RuleMeaning.skip(
                        "Gemini CLI matches no usual command with a prefix that has a space at its end or start.")
                : CommandRules.prefix(prefix.strip(), side);
    }

    /** The pattern starts where the command does, and a quote at its end is the command's end. */
    private static RuleMeaning regexp(String pattern, Side side) {
        boolean ends = pattern.endsWith("\"") && !pattern.endsWith("\\\"");
        String body = ends ? pattern.substring(0, pattern.length() - 1) : pattern;
        if (side == Side.ALLOW && MAY_WIDEN.matcher(body).find()) {
            return RuleMeaning.skip(
                    "Gemini CLI tries this pattern on JSON, so here it could match more than it does there.");
        }
        body = body.replaceFirst("^\\^", "") + (ends ? "$" : "");
        String anchored = TextRule.regexpHead("^" + body).isEmpty() ? "^(?:" + body + ")" : "^" + body;
        RuleMeaning meaning = CommandRules.regexp(anchored);
        return ABOUT_JSON.matcher(body).find()
                ? meaning.skipped("Its pattern is about the command as JSON, which no entry can match.")
                : meaning;
    }

    private RuleMeaning whole(String tool, Side side) {
        String server = text("mcpName");
        if (tool.isEmpty() || (table.has("mcpName") && server.isEmpty())) {
            return RuleMeaning.skip("It names no tool.");
        }
        if (!server.isEmpty()) {
            RuleMeaning meaning = RuleMeaning.of(ToolRules.onServer(server, tool));
            return side == Side.ALLOW && !tool.equals("*") && (tool.contains("*") || server.equals("*"))
                    ? RuleMeaning.skip("Gemini CLI matches no tool with such a wildcard.")
                    : meaning;
        }
        if (tool.equals("*")) {
            return ToolRules.everyTool(side);
        }
        if (tool.equals("search_file_content")) {
            // Its former name still counts.
            return RuleMeaning.of(ToolRules.named("grep_search"));
        }
        if (tool.equals("mcp_*")) {
            return RuleMeaning.of(ToolRules.onServer(Entry.ANY_SERVER, "*"));
        }
        if (tool.matches("mcp_[^*]+_\\*")) {
            return RuleMeaning.of(ToolRules.onServer(tool.substring("mcp_".length(), tool.length() - 2), "*"));
        }
        if (side == Side.ALLOW
                && (tool.contains("*") || tool.contains("__") || !Character.isLowerCase(tool.charAt(0)))) {
            return RuleMeaning.skip("Gemini CLI has no tool of that name.");
        }
        // The name does not say where its server's ends. A refusal takes every reading, an allow the usual one.
        List<McpTool> readings = McpTool.guesses(tool);
        return readings.isEmpty()
                ? RuleMeaning.of(
                        tool.contains("*") ? Entry.of(Entry.Type.TOOL, Entry.Match.GLOB, tool) : ToolRules.named(tool))
                : RuleMeaning.of(readings.stream()
                        .limit(side == Side.ALLOW ? 1 : readings.size())
                        .map(each -> ToolRules.onServer(each.server(), each.tool()))
                        .toList());
    }

    private RuleMeaning annotated(RuleMeaning meaning, String tool, Side side) {
        JsonNode wanted = table.path("toolAnnotations");
        Map<Hint, Boolean> hints = new EnumMap<>(Hint.class);
        for (Hint hint : Hint.values()) {
            JsonNode value = wanted.path(hint.key());
            // A missing annotation matches nothing there, but takes its cautious value here.
            if (value.isBoolean() && (side != Side.ALLOW || value.booleanValue() != Hints.CAUTIOUS.get(hint))) {
                hints.put(hint, value.booleanValue());
            }
        }
        boolean plain =
                Stream.of("commandPrefix", "commandRegex", "argsPattern").noneMatch(table::has);
        if (!plain || !(tool.equals("*") || tool.equals("mcp_*")) || hints.isEmpty() || hints.size() != wanted.size()) {
            return side == Side.ALLOW
                    ? RuleMeaning.skip("No entry can ask for these annotations as well.")
                    : meaning.cautioning("Here it would hold whatever the tool's annotations.");
        }
        String server = text("mcpName").isEmpty() ? Entry.ANY_SERVER : text("mcpName");
        return RuleMeaning.of(new Entry(Entry.Type.MCP_TOOL, Entry.Match.HINT, "", hints, server, null, null));
    }

    private String text(String key) {
        return table.path(key).stringValue("");
    }

    private List<String> texts(String key) {
        return values(key).map(value -> value.stringValue("")).toList();
    }

    private Stream<JsonNode> values(String key) {
        JsonNode value = table.path(key);
        return value.isArray() ? value.valueStream() : value.isMissingNode() ? Stream.empty() : Stream.of(value);
    }
}
