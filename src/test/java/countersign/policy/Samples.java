package countersign.policy;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryJson;
import countersign.grant.Side;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Short ways to write calls and rules. */
public final class Samples {
    public static final Path PROJECT = Path.of("/home/dev/shop");
    public static final Policy POLICY = new Policy(
            List.of(Path.of("/home/dev/data/console"), Path.of("/home/dev/.claude/settings.json")),
            Map.of("HOME", "/home/dev"));
    public static final Entry BASH = tool("Bash");

    private Samples() {}

    public static Subject shell(String command) {
        return shell(command, PROJECT);
    }

    public static Subject shell(String command, Path project) {
        return at(project, new ToolCall("Bash", Json.object().put("command", command)));
    }

    /** The input is JSON with single quotes. */
    public static Subject call(String name, String input) {
        return at(PROJECT, new ToolCall(name, json(input)));
    }

    static Subject at(Path project, ToolCall call) {
        return new Subject(call, new Site(project, List.of(project)));
    }

    static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    public static Entry entry(String json) {
        return EntryJson.read(json(json));
    }

    public static Entry exact(String pattern) {
        return Entry.of(Entry.Type.SHELL, Match.EXACT, pattern);
    }

    public static Entry prefix(String pattern) {
        return Entry.of(Entry.Type.SHELL, Match.PREFIX, pattern);
    }

    public static Entry glob(String pattern) {
        return Entry.of(Entry.Type.SHELL, Match.GLOB, pattern);
    }

    public static Entry regexp(String pattern) {
        return Entry.of(Entry.Type.SHELL, Match.REGEXP, pattern);
    }

    public static Entry tool(String name) {
        return Entry.of(Entry.Type.TOOL, Match.EXACT, name);
    }

    public static Entry subtree(Path folder) {
        return Entry.of(Entry.Type.PATH, Match.SUBTREE, folder.toString());
    }

    public static Rule allow(Entry entry) {
        return new Rule(Origin.PROJECT, Side.ALLOW, entry, null);
    }

    public static Rule deny(Entry entry) {
        return new Rule(Origin.PROJECT, Side.DENY, entry, null);
    }

    public static Rule escalate(Entry entry) {
        return new Rule(Origin.CONFIG, Side.ESCALATE, entry, null);
    }

    public static List<RuleSet> layers(Rule... rules) {
        return List.of(RuleSet.of(List.of(rules)));
    }

    public static Verdict.Kind decide(Subject subject, Rule... rules) {
        return POLICY.decide(subject, layers(rules)).kind();
    }

    /** One command a line, with ⏎ for a line feed inside it. */
    public static Stream<String> commands(String lines) {
        return lines.lines().map(line -> line.replace('⏎', '\n'));
    }
}
