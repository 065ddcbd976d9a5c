package countersign.agent.rules;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.text.Json;
import java.io.File;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.util.Files;

/** Compares the entries with a plain model of each agent's own way to decide. */
class ImportPropertiesTest {
    record Written(Side side, String pattern, int priority) {
        String decision(String deny, String escalate) {
            return side == Side.ALLOW ? "allow" : side == Side.DENY ? deny : escalate;
        }
    }

    @Provide
    Arbitrary<String> commands() {
        return words("a", "b", "ab", "-f");
    }

    @Provide
    Arbitrary<List<Written>> wildcards() {
        return rules(Combinators.combine(words("a", "b", "*", "a*", "*b", "-f"), Arbitraries.of("", ":*", " *", "*"))
                .as(String::concat));
    }

    @Provide
    Arbitrary<List<Written>> prefixes() {
        return rules(words("a", "b"));
    }

    @Provide
    Arbitrary<String> paths() {
        return Arbitraries.of("a", "b", "a.c").list().ofMinSize(1).ofMaxSize(3).map(names -> String.join("/", names));
    }

    @Provide
    Arbitrary<List<Written>> pathPatterns() {
        return rules(Combinators.combine(
                        Arbitraries.of("", "/", "**/"),
                        Arbitraries.of("a", "b", "*.c", "?", "[ab]", "a*")
                                .list()
                                .ofMinSize(1)
                                .ofMaxSize(2),
                        Arbitraries.of("", "/**"))
                .as((start, names, end) -> start + String.join("/", names) + end));
    }

    @Property(seed = "16", tries = 400)
    void claudeCommands(@ForAll("wildcards") List<Written> rules, @ForAll("commands") String command)
            throws IOException {
        Optional<Side> original = strictest(rules, rule -> {
            String pattern = rule.pattern();
            String start = pattern.substring(0, pattern.length() - 2);
            return (pattern.endsWith(":*") || (pattern.endsWith(" *") && !start.contains("*")))
                    ? leads(start, command)
                    : command.matches(pattern.replace("*", ".*"));
        });
        check("claude", "shop/.claude/settings.local.json", settings("Bash", rules), command, original);
    }

    @Property(seed = "16", tries = 400)
    void claudePaths(@ForAll("pathPatterns") List<Written> rules, @ForAll("paths") String path) throws IOException {
        Optional<Side> original = strictest(rules, rule -> {
            String pattern = rule.pattern();
            boolean anyDepth =
                    !(rule.side() == Side.ALLOW ? pattern : pattern.replaceFirst("/\\*\\*$", "")).contains("/")
                            || pattern.startsWith("**/");
            String names = pattern.replaceFirst("^(\\*\\*)?/", "")
                    .replaceFirst("/\\*\\*$", "")
                    .replace(".", "\\.")
                    .replace("*", "[^/]*")
                    .replace("?", "[^/]");
            // An entry for all in a folder names the folder too.
            return path.matches((anyDepth ? "(.*/)?" : "") + names + "(/.*)?");
        });
        check("claude", "shop/.claude/settings.local.json", settings("Edit", rules), "Edit: ~/shop/" + path, original);
    }

    @Property(seed = "16", tries = 200)
    void codex(@ForAll("prefixes") List<Written> rules, @ForAll("commands") String command) throws IOException {
        String text = rules.stream()
                .map(rule -> "prefix_rule(pattern=['%s'], decision='%s')\n"
                        .formatted(rule.pattern().replace(" ", "','"), rule.decision("forbidden", "prompt")))
                .collect(Collectors.joining());
        check("codex", ".codex/rules/a.rules", text, command, strictest(rules, rule -> leads(rule.pattern(), command)));
    }

    @Property(seed = "16", tries = 400)
    void gemini(@ForAll("prefixes") List<Written> rules, @ForAll("commands") String command) throws IOException {
        String text = rules.stream()
                .map(rule -> "[[rule]]\ntoolName='run_shell_command'\ncommandPrefix='%s'\ndecision='%s'\npriority=%d\n"
                        .formatted(rule.pattern(), rule.decision("deny", "ask_user"), rule.priority()))
                .collect(Collectors.joining());
        Optional<Side> original = rules.stream()
                .filter(rule -> leads(rule.pattern(), command))
                .sorted(Comparator.comparingInt(Written::priority).reversed())
                .map(Written::side)
                .findFirst();
        check("gemini", ".gemini/policies/a.toml", text, command, original);
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        "*",
                        "**",
                        "/",
                        "//",
                        "~",
                        ".",
                        "..",
                        ":",
                        " ",
                        "\\",
                        "'",
                        "\"",
                        "(",
                        ")",
                        "[",
                        "]",
                        "{",
                        "}",
                        "?",
                        "!",
                        "$",
                        "^",
                        "|",
                        ",",
                        "=",
                        "#",
                        "\n",
                        "\0",
                        "😀",
                        "a",
                        "git",
                        "__",
                        "domain:",
                        "for a in ",
                        " -phunter2secret",
                        "TOKEN=hunter2secret ")
                .list()
                .ofMaxSize(7)
                .map(parts -> String.join("", parts));
    }

    /** A refusal that could never match would hold every call, and one with a secret could not be accepted. */
    @Property(seed = "16", tries = 1000)
    void anyTextBecomesStorableEntriesOrIsSkipped(@ForAll("scraps") String text) throws IOException {
        List<String> rules = Stream.of(
                        "%s", "Bash(%s)", "Bash(%s:*)", "Read(%s)", "Edit(%s)", "WebFetch(domain:%s)", "mcp__%s")
                .map(form -> form.formatted(text))
                .toList();
        String quoted = Json.compact(Json.array().add(text)).replaceAll("^.|.$", "");
        var policy = new StringBuilder();
        for (String key : List.of("commandPrefix", "commandRegex", "argsPattern", "mcpName")) {
            policy.append(
                    "[[rule]]\ntoolName='*'\ndecision='deny'\npriority=1\n%s=%s\n[[rule]]\ntoolName='*'\ndecision='allow'\npriority=2\n%s='git a'\n"
                            .formatted(key, quoted, key));
        }
        File folder = Files.newTemporaryFolder();
        try {
            for (Imported each : List.of(
                    new Imported("claude", folder.toPath())
                            .write(".claude/settings.json", Imported.permissions(rules, rules, rules)),
                    new Imported("codex", folder.toPath())
                            .write(
                                    ".codex/rules/a.rules",
                                    "prefix_rule([%s], 'forbidden')\n%s".formatted(quoted, text)),
                    new Imported("gemini", folder.toPath()).write(".gemini/policies/a.toml", policy.toString()))) {
                assertThat(each.rules())
                        .isNotEmpty()
                        .allSatisfy(rule -> rule.entries().forEach(entry -> Entries.checkStorable(entry, rule.side())));
            }
        } finally {
            Files.delete(folder);
        }
    }

    private static void check(String agent, String file, String text, String call, Optional<Side> original)
            throws IOException {
        File folder = Files.newTemporaryFolder();
        try {
            assertThat(new Imported(agent, folder.toPath()).write(file, text).decide(call))
                    .isIn(original.map(side -> switch (side) {
                                case ALLOW -> List.of("allow", "ask", "escalate", "deny");
                                case ESCALATE -> List.of("escalate", "deny");
                                case DENY -> List.of("deny");
                            })
                            .orElse(List.of("ask", "escalate", "deny")));
        } finally {
            Files.delete(folder);
        }
    }

    private static String settings(String tool, List<Written> rules) {
        Function<Side, List<String>> on = side -> rules.stream()
                .filter(rule -> rule.side() == side)
                .map(rule -> tool + "(" + rule.pattern() + ")")
                .toList();
        return Imported.permissions(on.apply(Side.ALLOW), on.apply(Side.ESCALATE), on.apply(Side.DENY));
    }

    private static Optional<Side> strictest(List<Written> rules, Predicate<Written> matches) {
        return Stream.of(Side.DENY, Side.ESCALATE, Side.ALLOW)
                .filter(side -> rules.stream().anyMatch(rule -> rule.side() == side && matches.test(rule)))
                .findFirst();
    }

    private static boolean leads(String prefix, String command) {
        return (command + " ").startsWith(prefix + " ");
    }

    private static Arbitrary<String> words(String... words) {
        return Arbitraries.of(words).list().ofMaxSize(2).map(list -> ("acme " + String.join(" ", list)).strip());
    }

    private static Arbitrary<List<Written>> rules(Arbitrary<String> patterns) {
        return Combinators.combine(
                        Arbitraries.of(Side.class),
                        patterns,
                        Arbitraries.integers().between(1, 4))
                .as(Written::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }
}
