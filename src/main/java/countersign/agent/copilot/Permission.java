package countersign.agent.copilot;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.Effect;
import countersign.effect.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Copilot CLI's own rules, such as {@code shell(git push)}. It is read far more widely than Copilot CLI reads it:
 * a rule that fits needlessly only leaves a call to the agent, and one that is missed could be overruled.
 *
 * @param kind {@code shell}, {@code write}, {@code url}, or the name of a tool or an MCP server
 * @param argument empty for the whole kind
 */
record Permission(String kind, String argument) {
    /** Fits every call. */
    static final Permission ANY = new Permission("", "");

    private static final Pattern RULE = Pattern.compile("\\s*+([^(),]++)(?:\\(([^()]*+)\\))?+\\s*+(?:,|$)");
    private static final Pattern NOT_A_WORD = Pattern.compile("[^a-z0-9]+");
    private static final Pattern QUOTING = Pattern.compile("\\\\\n|[\"'\\\\]");

    /** Text in which a word can be spelled without appearing. */
    private static final Pattern COMPUTED_COMMAND = Pattern.compile("[$`{]");

    private static final Pattern ENCODED_ADDRESS = Pattern.compile("[^\\x00-\\x7f]|%");

    /** A list with commas. What cannot be read fits everything. */
    static List<Permission> parse(String text) {
        List<Permission> all = new ArrayList<>();
        Matcher rule = RULE.matcher(text);
        for (int at = 0; at < text.length(); at = rule.end()) {
            if (!rule.region(at, text.length()).lookingAt()) {
                return List.of(ANY);
            }
            all.add(new Permission(lower(rule.group(1).strip()), requireNonNullElse(rule.group(2), "")));
        }
        return all;
    }

    static Permission url(String address) {
        return new Permission("url", address);
    }

    boolean mayFit(Effects effects) {
        ToolCall call = effects.subject().call();
        String command = call.anyCommand();
        return switch (kind) {
            case "shell", "bash" -> command != null && mayRun(command, argument);
            case "write", "edit", "create" ->
                (call.job().changesFiles() || (command != null && command.contains(">"))) && mayTouch(effects);
            case "read", "view" -> mayTouch(effects);
            case "url", "web_fetch" -> mayReach(call, command);
            default -> hasWords(call.name(), kind + " " + argument);
        };
    }

    private static boolean mayRun(String command, String wanted) {
        return COMPUTED_COMMAND.matcher(command).find()
                || hasWords(QUOTING.matcher(command).replaceAll(""), wanted);
    }

    /** Only the last name counts, since the folders above it may be reached through links. */
    private boolean mayTouch(Effects effects) {
        String[] names = argument.split("/", 0);
        String last = names.length == 0 ? "" : names[names.length - 1];
        return last.contains("{")
                || last.contains("[")
                || effects.list().stream()
                        .map(Effect::place)
                        .filter(Objects::nonNull)
                        .anyMatch(place -> place.path() == null
                                || place.isPattern()
                                || hasWords(place.path() + " " + place.written(), last));
    }

    private boolean mayReach(ToolCall call, @Nullable String command) {
        String host = argument.replaceFirst("^[^/]*://", "").replaceFirst("(?s)[/:].*", "");
        if (command != null) {
            return mayRun(command, host)
                    || ENCODED_ADDRESS.matcher(command + host).find();
        }
        // A page can redirect to any host.
        return call.job() == Tool.Job.FETCH;
    }

    private static boolean hasWords(String text, String wanted) {
        return NOT_A_WORD.splitAsStream(lower(wanted)).allMatch(lower(text)::contains);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
