package countersign.grant;

import static java.util.stream.Collectors.joining;

import countersign.call.Hint;
import countersign.grant.Entry.Match;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Visible;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The stored form of an entry. Reading is strict: an unknown key could be a limit that we would fail to apply. */
public final class EntryJson {
    private static final Set<String> KEYS = Set.of("type", "matcher", "pattern", "server", "host", "rate", "path");

    private EntryJson() {}

    /** Throws {@link BadInput} naming what is wrong with the entry. */
    public static Entry read(JsonNode json) {
        if (!json.isObject()) {
            throw new BadInput("an entry must be an object with \"type\", \"matcher\" and \"pattern\"");
        }
        for (Map.Entry<String, JsonNode> field : json.properties()) {
            if (!KEYS.contains(field.getKey())) {
                throw new BadInput("an entry has no key " + quoted(field.getKey()));
            }
            if (field.getValue().isNull()) {
                throw new BadInput(quoted(field.getKey()) + " must not be null");
            }
        }
        Entry.Type type = named("type", Json.text(json, "type"), Entry.Type.values(), Entry.Type::key);
        Match matcher = named("matcher", Json.text(json, "matcher"), Match.values(), Match::key);
        boolean byHint = matcher == Match.HINT;
        String pattern = byHint ? "" : Json.optionalText(json, "pattern");
        if (pattern == null) {
            throw new BadInput("\"pattern\" is missing");
        }
        return new Entry(
                type,
                matcher,
                pattern,
                byHint ? hints(json.path("pattern")) : Map.of(),
                Json.optionalText(json, "server"),
                Json.optionalText(json, "host"),
                json.has("rate") ? flag("rate", json.get("rate")) : null,
                Json.optionalText(json, "path"));
    }

    public static ObjectNode write(Entry entry) {
        ObjectNode json = Json.object().put("type", entry.type().key());
        if (entry.server() != null) {
            json.put("server", entry.server());
        }
        json.put("matcher", entry.matcher().key());
        if (entry.matcher() == Match.HINT) {
            ObjectNode hints = json.putObject("pattern");
            new TreeMap<>(entry.hints()).forEach((hint, value) -> hints.put(hint.key(), value));
        } else {
            json.put("pattern", entry.pattern());
        }
        if (entry.path() != null) {
            json.put("path", entry.path());
        }
        if (entry.host() != null) {
            json.put("host", entry.host());
        }
        if (entry.rate() != null) {
            json.put("rate", entry.rate());
        }
        return json;
    }

    private static Map<Hint, Boolean> hints(JsonNode pattern) {
        if (!pattern.isObject()) {
            throw new BadInput("the pattern of the hint matcher must be an object");
        }
        Map<Hint, Boolean> hints = new EnumMap<>(Hint.class);
        pattern.forEachEntry((key, value) -> hints.put(named("hint", key, Hint.values(), Hint::key), flag(key, value)));
        return hints;
    }

    private static boolean flag(String key, JsonNode value) {
        if (!value.isBoolean()) {
            throw new BadInput(quoted(key) + " must be true or false");
        }
        return value.booleanValue();
    }

    private static <T> T named(String what, String name, T[] known, Function<T, String> key) {
        for (T candidate : known) {
            if (key.apply(candidate).equals(name)) {
                return candidate;
            }
        }
        throw new BadInput("unknown " + what + " " + quoted(name) + "; use one of "
                + Stream.of(known).map(key).collect(joining(", ")));
    }

    private static String quoted(String text) {
        return "\"" + Visible.line(text, 60) + "\"";
    }
}
