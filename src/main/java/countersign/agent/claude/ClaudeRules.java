package countersign.agent.claude;

import countersign.agent.health.SettingsFiles;
import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleFile;
import countersign.agent.rules.RuleMeaning;
import countersign.agent.rules.RuleReader;
import countersign.agent.rules.ToolRules;
import countersign.call.McpTool;
import countersign.call.Tool;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Glob;
import countersign.text.Json;
import countersign.text.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads {@code permissions} in Claude Code's settings. There as here, deny comes before ask, and ask before allow. */
final class ClaudeRules implements RuleReader {
    private static final Pattern RULE = Pattern.compile("([\\w*.:-]++)(?:\\((.*)\\))?", Pattern.DOTALL);
    private static final String MCP = "mcp__";

    @Override
    public List<OwnRule> read(Home home, @Nullable Path project) {
        List<RuleFile> files = project == null
                ? List.of(RuleFile.of(home.folderOf(ClaudeCode.SETTINGS).resolve("settings.json"), null))
                : List.of(
                        RuleFile.of(project.resolve(".claude/settings.json"), project),
                        RuleFile.personal(project.resolve(".claude/settings.local.json"), project));
        return files.stream().flatMap(file -> read(file, home).stream()).toList();
    }

    private static List<OwnRule> read(RuleFile file, Home home) {
        JsonNode permissions;
        try {
            permissions = SettingsFiles.read(file.path()).path("permissions");
        } catch (IOException | BadInput e) {
            return List.of(file.unreadable(e));
        }
        if (!permissions.isObject() && !permissions.isMissingNode() && !permissions.isNull()) {
            return List.of(file.unreadable(new BadInput("\"permissions\" is not an object")));
        }
        List<OwnRule> rules = new ArrayList<>();
        for (Side side : List.of(Side.DENY, Side.ESCALATE, Side.ALLOW)) {
            String key = side == Side.ESCALATE ? "ask" : side.key();
            JsonNode list = permissions.path(key);
            if (list.isArray()) {
                list.forEach(item -> rules.add(
                        item.isString()
                                ? rule(item.stringValue().strip(), file, side, home)
                                : new OwnRule(
                                        Json.compact(Secrets.mask(item)),
                                        file,
                                        side,
                                        RuleMeaning.skip("A rule must be a string."))));
            } else if (!list.isMissingNode() && !list.isNull()) {
                rules.add(file.unreadable(new BadInput("\"" + key + "\" is not a list")));
            }
        }
        return rules;
    }

    private static OwnRule rule(String text, RuleFile file, Side side, Home home) {
        // Masked from its own start, a command is known for what it is.
        int open = text.indexOf('(') + 1;
        int close = Math.max(open, text.endsWith(")") ? text.length() - 1 : text.length());
        String shown = text.substring(0, open) + Secrets.mask(text.substring(open, close)) + text.substring(close);
        Matcher rule = RULE.matcher(text);
        if (!rule.matches()) {
            return new OwnRule(shown, file, side, RuleMeaning.skip("It is not of the form Tool or Tool(…)."));
        }
        String tool = rule.group(1);
        String content = rule.group(2) == null
                ? ""
                : rule.group(2).replaceAll("\\\\([()\\\\])", "$1").strip();
        RuleMeaning meaning =
                content.isEmpty() || content.equals("*") ? whole(tool, side) : limited(tool, content, file, side, home);
        // An exception among the allows limits them as an ask rule does.
        boolean exception = content.startsWith("!") && meaning.isSkipped() && side == Side.ALLOW;
        return new OwnRule(shown, file, exception ? Side.ESCALATE : side, meaning);
    }

    private static RuleMeaning whole(String tool, Side side) {
        if (tool.startsWith(MCP)) {
            return mcp(tool, side);
        }
        if (tool.equals("*")) {
            return ToolRules.everyTool(side);
        }
        if (tool.contains("*")) {
            return side == Side.ALLOW
                    ? RuleMeaning.skip(
                            "Claude Code takes a wildcard in an allowed tool's name only after an MCP server's.")
                    : RuleMeaning.of(Stream.concat(
                                    Stream.of(Entry.of(Entry.Type.TOOL, Entry.Match.GLOB, tool)),
                                    Stream.concat(
                                            ClaudeTools.ALL.stream()
                                                    .map(Tool::name)
                                                    .filter(name -> Glob.matches(tool, name))
                                                    .map(ToolRules::named),
                                            Stream.of(tool)
                                                    .filter(_ -> MCP.startsWith(Glob.head(tool)))
                                                    .map(_ -> ToolRules.onServer(
                                                            Entry.ANY_SERVER,
                                                            "*"
                                                                    + Glob.tail(tool)
                                                                            .replaceFirst(".*__", "")))))
                            .toList());
        }
        if (side == Side.ALLOW && !Character.isUpperCase(tool.charAt(0))) {
            return RuleMeaning.skip("Claude Code has no such tool: the names of its own start with a capital.");
        }
        return switch (tool) {
            case "Edit" ->
                side == Side.ALLOW
                        ? RuleMeaning.of(ToolRules.named(tool))
                        : RuleMeaning.of(ToolRules.named(tool), ToolRules.named("Write"));
            case "Task" -> RuleMeaning.of(ToolRules.named("Agent"), ToolRules.named(tool));
            default -> RuleMeaning.of(ToolRules.named(tool));
        };
    }

    private static RuleMeaning mcp(String name, Side side) {
        McpTool tool = Objects.requireNonNullElseGet(
                McpTool.parse(name),
                () -> new McpTool(name.substring(MCP.length()).replaceFirst("__$", ""), "*"));
        if (tool.server().isEmpty()) {
            return RuleMeaning.skip("It names no server.");
        }
        if (!tool.server().contains("*")) {
            return RuleMeaning.of(ToolRules.onServer(tool.server(), tool.tool()));
        }
        RuleMeaning any = RuleMeaning.of(ToolRules.onServer(Entry.ANY_SERVER, tool.tool()));
        return side == Side.ALLOW
                ? RuleMeaning.skip("Claude Code takes no wildcard in the name of an allowed server.")
                : tool.server().equals("*")
                        ? any
                        : any.cautioning("A server is one name here, so it would bind every server.");
    }

    private static RuleMeaning limited(String tool, String content, RuleFile file, Side side, Home home) {
        return switch (tool) {
            case "Bash" -> BashRule.meaning(content, side);
            case "PowerShell" ->
                side == Side.ALLOW
                        ? RuleMeaning.skip("Commands are read as bash here, so no pattern allows PowerShell's.")
                        : BashRule.meaning(content, side);
            case "Read", "Edit" -> new PathRule(file, side, home).meaning(content, tool.equals("Edit"));
            case "Write", "MultiEdit", "NotebookEdit", "Glob", "Grep", "LS", "NotebookRead" -> {
                boolean writes = tool.equals("Write") || tool.endsWith("Edit");
                RuleMeaning meaning = new PathRule(file, side, home).meaning(content, writes);
                yield side == Side.ALLOW
                        ? meaning.cautioning("Claude Code obeys a path only in " + (writes ? "Edit" : "Read")
                                + "(…), so this allows nothing there.")
                        : meaning;
            }
            case "WebFetch" ->
                content.equals("domain:*")
                        ? whole(tool, side)
                        : content.startsWith("domain:")
                                ? ToolRules.host(
                                        content.substring("domain:".length()).strip(), side)
                                : RuleMeaning.skip("Claude Code takes only WebFetch(domain:…).");
            default -> whole(tool, Side.DENY).skipped("No entry can look at that part of this tool's input.");
        };
    }
}
