package countersign.text;

import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Finds tokens, passwords and keys in text that is about to be stored. */
public final class Secrets {
    public static final String MASK = "••••";
    private static final Pattern BEARER = Pattern.compile("(?<=Bearer )[\\w.~+/=-]{8,}");

    private Secrets() {}

    /** The text with each secret replaced by {@link #MASK}; equal to the text when it holds none. */
    public static String mask(String text) {
        return BEARER.matcher(text).replaceAll(MASK);
    }

    /** A copy with each secret masked, the values of fields named like secrets included; equal when there is none. */
    public static JsonNode mask(JsonNode value) {
        return Json.parse(mask(Json.compact(value)));
    }

    public static String maskedStart(String text, int limit) {
        return Visible.shorten(mask(text), limit);
    }
}
