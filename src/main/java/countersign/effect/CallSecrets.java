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
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Masks what only the meaning of a call shows to be secret: a program's password, or the text for a credential file. */
public final class CallSecrets {

    /** A shorter one is masked only where it stands alone. */
    private static final int DISTINCT = 4;

    private CallSecrets() {}

    /** The input with those masked; itself when it has none. {@link Secrets} finds the rest by their looks. */
    public static JsonNode mask(Subject subject) {
        ToolCall call = subject.call();
        Tool tool = call.tool();
        if (!subject.isShell() && tool != null && !tool.job().changesFiles()) {
            return call.input();
        }
        Effects effects = Effects.of(subject, System.getenv());
        String command = call.command();
        if (command != null) {
            String masked = masked(command, effects.secrets());
            return masked.equals(command)
                    ? call.input()
                    : ((ObjectNode) call.input()).deepCopy().put("command", masked);
        }
        List<Effect> all = effects.list();
        boolean credential = all.stream().anyMatch(effect -> effect.kind() == EffectKind.SECRET)
                && all.stream().anyMatch(effect -> effect.kind() == EffectKind.WRITE);
        return credential ? withoutContent(call.input(), tool != null && tool.job() == Tool.Job.PATCH) : call.input();
    }

    private static String masked(String command, List<Reading.Secret> secrets) {
        var hidden = new BitSet();
        for (Reading.Secret secret : secrets) {
            Word word = secret.word();
            boolean unknown = IntStream.range(0, word.value().length()).allMatch(word::isUnknownAt);
            if (!unknown
                    && !word.value().contains(Secrets.MASK)
                    && !mark(command, word.value().strip(), hidden)
                    && !mark(command, word.source().strip(), hidden)) {
                // Its quoting was undone on the way, so it cannot be found again.
                hidden.set(Math.min(command.length(), (command + " ").indexOf(' ') + 1), command.length());
            }
        }
        return SecretSpans.replace(command, hidden);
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
