package countersign.policy;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.text.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class WiderRulesTest {
    @Property(seed = "7", tries = 200)
    void findsWhatComparingWithEveryRuleFinds(@ForAll("entries") List<Entry> entries) {
        List<Rule> rules = entries.stream()
                .map(entry -> new Rule(Origin.CONFIG, Side.ALLOW, entry, null))
                .toList();
        var index = new WiderRules(rules);
        for (Entry entry : entries) {
            assertThat(index.of(entry))
                    .as("wider than %s", entry)
                    .containsExactlyInAnyOrderElementsOf(rules.stream()
                            .filter(rule -> Entries.subsumes(rule.entry(), entry))
                            .toList());
        }
    }

    @Provide
    Arbitrary<List<Entry>> entries() {
        Arbitrary<String> commands = Arbitraries.of("git", "'git'", "gi", "g*", "*", "log", "\"a b\"", "$X", "~", "|")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(words -> String.join(" ", words));
        Arbitrary<String> tools = Arbitraries.of("Bash", "B*", "*", "read", "re*", "re*d", "mcp__docs__read");
        Arbitrary<ToolCall> calls = tools.flatMap(tool ->
                commands.map(command -> new ToolCall(tool, Json.object().put("command", command))));
        Arbitrary<Entry.Match> byName = Arbitraries.of(Entry.Match.EXACT, Entry.Match.GLOB);
        return Arbitraries.oneOf(
                        Arbitraries.of(Entry.Match.EXACT, Entry.Match.PREFIX, Entry.Match.GLOB)
                                .flatMap(match -> commands.map(command -> Entry.of(Entry.Type.SHELL, match, command))),
                        byName.flatMap(match -> tools.map(tool -> Entry.of(Entry.Type.TOOL, match, tool))),
                        byName.flatMap(match -> tools.map(
                                tool -> new Entry(Entry.Type.MCP_TOOL, match, tool, Map.of(), "*", null, null))),
                        calls.map(call -> Entry.of(
                                Entry.Type.CALL, Entry.Match.EXACT, call.keys().call())),
                        calls.map(call -> Entry.of(Entry.Type.CALL, Entry.Match.SHA256, call.digest())),
                        Arbitraries.of("/", "/a", "/ab", "/a/b", "/a/../ab/")
                                .map(path -> Entry.of(Entry.Type.PATH, Entry.Match.SUBTREE, path)),
                        Arbitraries.of(Entry.Type.SHELL, Entry.Type.TOOL)
                                .map(type -> Entry.of(type, Entry.Match.REGEXP, "^git")))
                .list()
                .ofSize(60);
    }
}
