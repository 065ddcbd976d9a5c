package countersign.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The one JSON configuration. Every method that reads throws {@link BadInput}, naming the cause. */
public final class Json {
    public static final int MAX_DEPTH = 200;

    /** Of one message. A length alone does not bound its memory: {@code {},} is 3 bytes as text and about 90 in a tree. */
    public static final int MAX_TOKENS = 1_000_000;

    private static final StreamReadConstraints LIMITS = StreamReadConstraints.builder()
            .maxNestingDepth(MAX_DEPTH)
            .maxNameLength(Integer.MAX_VALUE)
            .build();
    private static final JsonMapper MAPPER = mapper(textFactory(LIMITS));
    private static final ObjectReader MESSAGES = mapper(
                    textFactory(LIMITS.rebuild().maxTokenCount(MAX_TOKENS).build()))
            .reader();
    private static final ObjectReader STRICT = MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

    /** Without its table of keys, Jackson would not check that a file's bytes are UTF-8. */
    private static final ObjectReader FILES = mapper(
                    JsonFactory.builder().streamReadConstraints(LIMITS).build())
            .reader()
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

    /** An escaped backslash, which must be stepped over, or an escaped surrogate. */
    private static final Pattern SURROGATE_ESCAPE = Pattern.compile("\\\\(?:\\\\|u([dD][89a-fA-F]\\p{XDigit}{2}))");

    /** Made when it is first needed, which for most commands is never. */
    private static final class Picking {
        static final ObjectReader READER = mapper(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(MAX_DEPTH)
                                .build())
                        .build())
                .reader()
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    private Json() {}

    /** Refuses a duplicate key: two readers could disagree on which value counts. */
    public static JsonNode parse(String text) {
        return checked(() -> STRICT.readTree(unescapeSurrogates(text)));
    }

    /** A request body. Decoded first, because Jackson's byte parser refuses a lone surrogate escape in a key. */
    public static JsonNode parseUtf8(ByteBuffer bytes) {
        try {
            String text = UTF_8.newDecoder().decode(bytes).toString();
            return checked(() ->
                    MESSAGES.with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).readTree(unescapeSurrogates(text)));
        } catch (CharacterCodingException e) {
            throw new BadInput("the text is not UTF-8", e);
        }
    }

    /** A file as an editor saved it; Jackson takes care of a byte order mark. */
    public static JsonNode parseFile(byte[] content) {
        return checked(() -> FILES.readTree(content));
    }

    /** As JavaScript reads it: of two equal keys the last one counts. */
    public static JsonNode parseLastKeyWins(String text) {
        return checked(() -> MAPPER.readTree(unescapeSurrogates(text)));
    }

    /** The same within the limits of a message. */
    public static JsonNode parseMessageLastKeyWins(String text) {
        return checked(() -> MESSAGES.readTree(unescapeSurrogates(text)));
    }

    /** The wanted fields of one value in UTF-8. */
    public static JsonNode pick(byte[] bytes, int offset, int length, JsonShape shape) {
        return checked(() -> {
            try (JsonParser parser = Picking.READER.createParser(bytes, offset, length)) {
                JsonNode picked = parser.nextToken() == null
                        ? MissingNode.getInstance()
                        : shape.pick(parser, Picking.READER::readTree);
                if (parser.nextToken() != null) {
                    throw new BadInput("invalid JSON: something follows the value");
                }
                return picked;
            }
        });
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static String compact(JsonNode value) {
        return escapeLoneSurrogates(MAPPER.writeValueAsString(value));
    }

    /** Two-space indent, no final newline. */
    public static String pretty(JsonNode value) {
        var indent = new DefaultIndenter("  ", "\n");
        var printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(indent)
                .withArrayIndenter(indent);
        return escapeLoneSurrogates(MAPPER.writer().with(printer).writeValueAsString(value));
    }

    /** The field's text, which must be there and not be empty. */
    public static String text(JsonNode object, String field) {
        String text = optionalText(object, field);
        if (text == null || text.isEmpty()) {
            throw new BadInput("\"" + field + "\" must be a non-empty string");
        }
        return text;
    }

    /** The field's text, or null when it is absent or null. */
    public static @Nullable String optionalText(JsonNode object, String field) {
        JsonNode value = object.path(field);
        if (value.isMissingNode() || value.isNull()) {
            return null;
        }
        if (!value.isString()) {
            throw new BadInput("\"" + field + "\" must be a string");
        }
        return value.stringValue();
    }

    /** It keeps no table of the keys that it has seen, where an agent's long ones would stay for good. */
    private static JsonFactory textFactory(StreamReadConstraints limits) {
        return JsonFactory.builder()
                .streamReadConstraints(limits)
                .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .build();
    }

    private static JsonMapper mapper(JsonFactory factory) {
        return JsonMapper.builder(factory)
                // Numbers in fields that we only carry along must be written back as they came.
                .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    /** UTF-8 has no lone surrogates. Left in, one would be stored as "?", which is another pattern. */
    static String escapeLoneSurrogates(String json) {
        StringBuilder escaped = null;
        int copied = 0;
        for (int i = 0; i < json.length(); i++) {
            if (!Character.isSurrogate(json.charAt(i))) {
                continue;
            }
            if (Character.isSupplementaryCodePoint(json.codePointAt(i))) {
                i++;
            } else {
                escaped = escaped == null ? new StringBuilder() : escaped;
                escaped.append(json, copied, i)
                        .append("\\u")
                        .append(HexFormat.of().toHexDigits(json.charAt(i)));
                copied = i + 1;
            }
        }
        return escaped == null
                ? json
                : escaped.append(json, copied, json.length()).toString();
    }

    /** JavaScript allows a lone surrogate in a key. Jackson refuses its escape there, but takes the character itself. */
    private static String unescapeSurrogates(String json) {
        if (!json.contains("\\ud") && !json.contains("\\uD")) {
            return json;
        }
        return SURROGATE_ESCAPE
                .matcher(json)
                .replaceAll(escape ->
                        escape.group(1) == null ? "$0" : Character.toString(HexFormat.fromHexDigits(escape.group(1))));
    }

    private static JsonNode checked(Supplier<JsonNode> reading) {
        JsonNode value;
        try {
            value = reading.get();
        } catch (StreamConstraintsException e) {
            String cause = e.getOriginalMessage().replaceAll(", from `.*`", "");
            throw new BadInput("the JSON is past a limit: " + cause, e);
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            // Jackson's hints about its own switches mean nothing to the person who reads this.
            String cause = e.getOriginalMessage()
                    .replaceAll(
                            "(?s) \\((start marker|for \\w+ starting|not recognized as one|bound as|`JsonToken).*|: enable `.*",
                            "");
            throw new BadInput("invalid JSON" + where + ": " + cause, e);
        } catch (NumberFormatException e) {
            throw new BadInput("invalid JSON: a number is out of range", e);
        }
        if (value.isMissingNode()) {
            throw new BadInput("invalid JSON: it is empty");
        }
        return value;
    }
}
