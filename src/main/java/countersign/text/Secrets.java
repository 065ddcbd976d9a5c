package countersign.text;

import countersign.text.secret.SecretFields;
import countersign.text.secret.SecretSpans;
import tools.jackson.databind.JsonNode;

/** Finds tokens, passwords and keys in text that is about to be stored. */
public final class Secrets {
    public static final String MASK = SecretSpans.MASK;

    /** More than any rule must read past the start of a secret to know it for one. */
    private static final int LOOKAHEAD = 4096;

    private Secrets() {}

    /** The text with each secret replaced by {@link #MASK}; equal to the text when it holds none. */
    public static String mask(String text) {
        return SecretSpans.mask(text);
    }

    /** A copy with each secret masked, the values of fields named like secrets included; itself when there is none. */
    public static JsonNode mask(JsonNode value) {
        return SecretFields.mask(value);
    }

    /** At most {@code limit} characters of the masked text, then an ellipsis if there is more. Reads only the start. */
    public static String maskedStart(String text, int limit) {
        if (text.length() - 2 * LOOKAHEAD <= limit) {
            return Visible.shorten(mask(text), limit);
        }
        String window = text.substring(0, limit + 2 * LOOKAHEAD);
        String start = SecretSpans.replace(window.substring(0, limit + LOOKAHEAD), SecretSpans.find(window));
        return Visible.shorten(mask(start) + "…", limit);
    }

    /** A masked copy of the first 32 KiB or so, with no string over 4 KiB. Reads only that much. */
    public static JsonNode maskedStart(JsonNode value) {
        return mask(new JsonStart().cut(value));
    }
}
