package countersign.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.TreeSet;
import org.erdtman.jcs.NumberToJSON;
import tools.jackson.databind.JsonNode;

/** JSON as JavaScript's {@code JSON.stringify} writes it, with object keys sorted by UTF-16 unit at every depth. */
public final class StableJson {
    private StableJson() {}

    public static String write(JsonNode value) {
        var out = new StringBuilder();
        write(value, out);
        return Json.escapeLoneSurrogates(out.toString());
    }

    private static void write(JsonNode value, StringBuilder out) {
        if (value.isObject()) {
            out.append('{');
            String separator = "";
            for (String key : new TreeSet<>(value.propertyNames())) {
                quote(key, out.append(separator));
                write(value.get(key), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value.isArray()) {
            out.append('[');
            for (int i = 0; i < value.size(); i++) {
                write(value.get(i), i == 0 ? out : out.append(','));
            }
            out.append(']');
        } else if (value.isString()) {
            quote(value.stringValue(), out);
        } else if (value.isFloatingPointNumber()) {
            out.append(number(value.numberValue().doubleValue()));
        } else {
            // Integers keep all their digits: as doubles, two ids beyond 2^53 would share a key.
            out.append(value.isNull() ? "null" : value.asString());
        }
    }

    private static String number(double value) {
        try {
            return Double.isFinite(value) ? NumberToJSON.serializeNumber(value) : "null";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= ' ' && c != '"' && c != '\\') {
                continue;
            }
            out.append(text, copied, i).append('\\');
            int brief = "\"\\\b\f\n\r\t".indexOf(c);
            if (brief >= 0) {
                out.append("\"\\bfnrt".charAt(brief));
            } else {
                out.append('u').append(HexFormat.of().toHexDigits(c));
            }
            copied = i + 1;
        }
        out.append(text, copied, text.length()).append('"');
    }
}
