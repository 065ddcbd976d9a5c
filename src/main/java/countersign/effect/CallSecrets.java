package countersign.effect;

import countersign.call.Patch;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.shell.Word;
import countersign.text.Json;
import countersign.text.Secrets;
import countersign.text.secret.SecretSpans;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Masks what only the meaning of a call shows to be secret: a program's password, or the text for a credential file. */
public final class CallSecrets {

    /** A shorter one is masked only where it stands alone. */
    private static final int DISTINCT = 4;

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?([A-Za-z_]\\w*+)");
    private static final int MAX_VARIABLES = 64;

    /** Each is looked for in the whole command. With more, all its words are masked. */
    private static final int MAX_SECRETS = 256;

    private CallSecrets() {}

    /** The input with those masked; itself when it has none. {@link Secrets} finds the rest by their looks. */
    public static JsonNode mask(Subject subject) {
        return mask(Effects.of(subject, System.getenv()));
    }

    /** For a call that has been read already. */
    public static JsonNode mask(Effects effects) {
        ToolCall call = effects.subject().call();
        Tool tool = call.tool();
        String command = call.input().path("command").stringValue(null);
        if (command != null && (tool == null || effects.runsCommand())) {
            // A tool that is not known may hand its "command" to a shell.
            String masked = masked(command, (effects.runsCommand() ? effects : effects.ofPrefix(command)).secrets());
            if (!masked.equals(command)) {
                ObjectNode input = ((ObjectNode) call.input()).deepCopy().put("command", masked);
                return input.has("description") ? input.put("description", Secrets.MASK) : input;
            }
            if (call.command() != null) {
                return call.input();
            }
        }
        List<Effect> all = effects.list();
        boolean credential = all.stream().anyMatch(effect -> effect.kind() == EffectKind.SECRET)
                && all.stream().anyMatch(effect -> effect.kind() == EffectKind.WRITE);
        return credential ? withoutContent(call.input(), tool != null && tool.job() == Tool.Job.PATCH) : call.input();
    }

    private static String masked(String command, List<Word> secrets) {
        if (secrets.isEmpty()) {
            return command;
        }
        int words = Math.min(command.length(), (command + " ").indexOf(' ') + 1);
        if (secrets.size() > MAX_SECRETS) {
            return command.substring(0, words) + Secrets.MASK;
        }
        var hidden = new BitSet();
        for (Word word : secrets) {
            VARIABLE.matcher(word.source())
                    .results()
                    .map(use -> use.group(1))
                    .distinct()
                    .limit(MAX_VARIABLES)
                    .forEach(name -> markValues(command, name, hidden));
            boolean unknown = IntStream.range(0, word.value().length()).allMatch(word::isUnknownAt);
            if (!unknown
                    && !word.value().contains(Secrets.MASK)
                    && !mark(command, word.value().strip(), hidden)
                    && !mark(command, word.source().strip(), hidden)) {
                // Its quoting was undone on the way, so it cannot be found again.
                hidden.set(words, command.length());
            }
        }
        return SecretSpans.replace(command, hidden);
    }

    /** What the command itself assigns to a variable that a secret is made of. */
    private static void markValues(String command, String variable, BitSet hidden) {
        Pattern.compile("\\b" + variable + "=('[^']*+'|\"[^\"$][^\"]*+\"|[^\\s;&|\"'$][^\\s;&|]*+)")
                .matcher(command)
                .results()
                .forEach(value -> hidden.set(value.start(1), value.end(1)));
    }

    private static boolean mark(String command, String text, BitSet hidden) {
        boolean found = false;
        for (int at = text.isEmpty() ? -1 : command.indexOf(text);
                at >= 0;
                at = command.indexOf(text, at + text.length())) {
            int end = at + text.length();
            if (text.length() >= DISTINCT
                    || end == command.length()
                    || !Character.isLetterOrDigit(command.charAt(end))) {
                hidden.set(at, end);
                found = true;
            }
        }
        return found;
    }

    /** Only the paths are left. */
    private static JsonNode withoutContent(JsonNode value, boolean patch) {
        if (value.isString()) {
            var kept = new StringJoiner("\n");
            for (Patch.Line line : patch ? Patch.read(value.stringValue()).lines() : List.<Patch.Line>of()) {
                if (line.kind().namesFile() || line.kind() == Patch.Kind.FRAME) {
                    kept.add(value.stringValue()
                                    .substring(line.offset())
                                    .lines()
                                    .findFirst()
                                    .orElse("")
                            + (line.kind() == Patch.Kind.FRAME ? "" : "\n+" + Secrets.MASK));
                }
            }
            return JsonNodeFactory.instance.stringNode(patch ? kept.toString() : Secrets.MASK);
        }
        if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream()
                            .map(item -> withoutContent(item, patch))
                            .toList());
        }
        if (!value.isObject()) {
            return value;
        }
        ObjectNode copy = Json.object();
        value.forEachEntry((name, field) ->
                copy.set(name, name.matches("(?i).*path|source|destination") ? field : withoutContent(field, patch)));
        return copy;
    }
}
