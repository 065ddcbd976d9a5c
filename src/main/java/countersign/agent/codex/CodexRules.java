package countersign.agent.codex;

import countersign.agent.install.FileChange;
import countersign.agent.rules.CommandRules;
import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleFile;
import countersign.agent.rules.RuleMeaning;
import countersign.agent.rules.RuleReader;
import countersign.agent.rules.ToolRules;
import countersign.grant.Side;
import countersign.project.Home;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/** Reads Codex's {@code rules/*.rules}. There as here, the strictest rule that matches decides. */
final class CodexRules implements RuleReader {
    private static final List<String> PARAMETERS =
            List.of("pattern", "decision", "match", "not_match", "justification");
    private static final Pattern MAY_REFUSE = Pattern.compile("forbidden|prompt|decision = (?![\"']allow)");
    private static final int MAX_ALTERNATIVES = 1000;

    @Override
    public List<OwnRule> read(Home home, @Nullable Path project) {
        Path folder = project == null ? home.folderOf(Codex.SETTINGS) : project.resolve(Codex.SETTINGS.folder());
        return RuleFile.readAll(folder.resolve("rules"), ".rules", project, CodexRules::read);
    }

    private static List<OwnRule> read(RuleFile file) {
        try {
            return Starlark.read(Objects.requireNonNullElse(FileChange.read(file.path()), "")).stream()
                    .map(statement -> switch (statement) {
                        case Starlark.Call call -> rule(call, file);
                        // Its source is not shown: a secret among separate words would not be known for one.
                        case Starlark.Unread(int line, String source, String why) ->
                            unread(
                                    "The statement at line " + line,
                                    file,
                                    MAY_REFUSE.matcher(source).find(),
                                    why);
                    })
                    .toList();
        } catch (IOException | BadInput e) {
            return List.of(file.unreadable(e));
        }
    }

    private static OwnRule unread(String text, RuleFile file, boolean mayRefuse, String why) {
        return new OwnRule(
                text,
                file,
                Side.DENY,
                (mayRefuse ? RuleMeaning.of(CommandRules.ANY) : RuleMeaning.of())
                        .skipped("It cannot be read: " + why + "."));
    }

    private static OwnRule rule(Starlark.Call call, RuleFile file) {
        Map<String, Object> arguments = new HashMap<>(call.arguments());
        String name = call.function() + "(…)";
        try {
            return switch (call.function()) {
                case "prefix_rule" -> prefixRule(arguments, file);
                case "network_rule" -> networkRule(arguments, file);
                case "host_executable" ->
                    new OwnRule(
                            name,
                            file,
                            Side.ALLOW,
                            RuleMeaning.skip("It says where a program lies, and decides nothing."));
                default -> unread(name, file, true, "it is not one of Codex's own functions");
            };
        } catch (BadInput e) {
            return unread(
                    name,
                    file,
                    !arguments.getOrDefault("decision", "allow").equals("allow"),
                    String.valueOf(e.getMessage()));
        }
    }

    private static OwnRule prefixRule(Map<String, Object> arguments, RuleFile file) {
        for (int i = 0; i < PARAMETERS.size(); i++) {
            Object value = arguments.remove(String.valueOf(i));
            if (value != null) {
                arguments.put(PARAMETERS.get(i), value);
            }
        }
        String decision = text(arguments.getOrDefault("decision", "allow"));
        Side side = side(decision);
        List<List<String>> pattern =
                list(arguments.get("pattern")).stream().map(CodexRules::words).toList();
        List<List<String>> prefixes = prefixes(pattern);
        List<String> commands = prefixes.stream().map(CommandRules::spelled).toList();
        RuleMeaning meaning = RuleMeaning.all(commands.stream()
                .map(command -> CommandRules.prefix(command, side))
                .toList());
        if (side == Side.ALLOW && !PARAMETERS.containsAll(arguments.keySet())) {
            meaning = meaning.skipped("It has an argument that is not known here, and may limit it.");
        }
        if (side == Side.ALLOW
                && !(examplesHold(arguments, "match", prefixes, true)
                        && examplesHold(arguments, "not_match", prefixes, false))) {
            meaning = meaning.skipped("Its own examples contradict it, so Codex does not load it.");
        }
        String shown = commands.stream()
                .filter(command -> !Secrets.mask(command).equals(command))
                .findFirst()
                .map(Secrets::mask)
                .orElseGet(() -> pattern.stream()
                        .map(words -> words.size() == 1
                                ? quoted(words.getFirst())
                                : words.stream()
                                        .map(CodexRules::quoted)
                                        .toList()
                                        .toString())
                        .toList()
                        .toString());
        return new OwnRule(
                "prefix_rule(pattern=" + shown + ", decision=" + quoted(decision) + ")",
                file,
                side,
                meaning,
                text(arguments.getOrDefault("justification", "")),
                0);
    }

    private static OwnRule networkRule(Map<String, Object> arguments, RuleFile file) {
        String host = text(arguments.get("host"));
        String decision = text(arguments.get("decision"));
        Side side = side(decision.equals("deny") ? "forbidden" : decision);
        return new OwnRule(
                "network_rule(host=" + quoted(host) + ", decision=" + quoted(decision) + ")",
                file,
                side,
                side == Side.ALLOW
                        ? RuleMeaning.skip("It opens Codex's sandbox to a host, and allows no call.")
                        : ToolRules.host(host, side)
                                .noting("It binds downloads. Only Codex's sandbox sees other connections."),
                text(arguments.getOrDefault("justification", "")),
                0);
    }

    private static Side side(String decision) {
        return switch (decision) {
            case "allow" -> Side.ALLOW;
            case "prompt" -> Side.ESCALATE;
            case "forbidden" -> Side.DENY;
            default -> throw new BadInput("its decision is not allow, prompt or forbidden");
        };
    }

    /** Every way to choose among the alternatives. */
    private static List<List<String>> prefixes(List<List<String>> pattern) {
        List<List<String>> all = List.of(List.of());
        for (List<String> choices : pattern) {
            if ((long) all.size() * choices.size() > MAX_ALTERNATIVES || pattern.size() > MAX_ALTERNATIVES) {
                throw new BadInput("it has more than " + MAX_ALTERNATIVES + " words or alternatives");
            }
            all = all.stream()
                    .flatMap(start -> choices.stream()
                            .map(word -> Stream.concat(start.stream(), Stream.of(word))
                                    .toList()))
                    .toList();
        }
        if (pattern.isEmpty() || all.isEmpty()) {
            throw new BadInput("its pattern is empty");
        }
        return all;
    }

    private static boolean examplesHold(
            Map<String, Object> arguments, String key, List<List<String>> prefixes, boolean matching) {
        return list(arguments.getOrDefault(key, List.of())).stream()
                .map(example -> example instanceof String command ? shellWords(command) : words(example))
                .allMatch(words -> matching
                        == prefixes.stream().anyMatch(prefix -> Collections.indexOfSubList(words, prefix) == 0));
    }

    private static List<String> shellWords(String command) {
        List<Word> words = Script.words(command);
        return words.isEmpty()
                ? List.of(command.strip().split("\\s+"))
                : words.stream().map(Word::value).toList();
    }

    private static List<String> words(Object value) {
        return value instanceof String word
                ? List.of(word)
                : list(value).stream().map(CodexRules::text).toList();
    }

    private static List<?> list(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        throw new BadInput("a list is missing");
    }

    private static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw new BadInput("a string is missing");
    }

    private static String quoted(String text) {
        return Json.compact(StringNode.valueOf(text));
    }
}
