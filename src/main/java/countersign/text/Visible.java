package countersign.text;

import java.util.Locale;

/** Makes an agent's text safe to show: nothing in it can hide, reorder or steer what is around it. */
public final class Visible {
    private Visible() {}

    /** Keeps line feeds and tabs; every other hidden character becomes an escape. */
    public static String block(String text) {
        return escape(text, true);
    }

    /** One line of at most about {@code limit} characters, cut with an ellipsis. */
    public static String line(String text, int limit) {
        return escape(shorten(text, limit), false);
    }

    /** Cuts to {@code limit} characters and an ellipsis, never inside a surrogate pair. */
    public static String shorten(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(limit - 1)) ? limit - 1 : limit) + "…";
    }

    /** Whether the character draws nothing, passes for a plain space, or changes how its neighbours are drawn. */
    public static boolean isHidden(int codePoint) {
        if (codePoint >= ' ' && codePoint < 0x7f) {
            return false;
        }
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.SPACE_SEPARATOR,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> isBlankGlyph(codePoint);
        };
    }

    /** The escape that stands for a hidden character. */
    public static String escapeOf(int codePoint) {
        return switch (codePoint) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u{" + Integer.toHexString(codePoint).toUpperCase(Locale.ROOT) + "}";
        };
    }

    /** Letters, marks and symbols by category that are drawn as nothing: fillers, variation selectors, blank Braille. */
    private static boolean isBlankGlyph(int c) {
        return c == 0x34f
                || c == 0x115f
                || c == 0x1160
                || c == 0x17b4
                || c == 0x17b5
                || (c >= 0x180b && c <= 0x180f)
                || c == 0x2800
                || c == 0x3164
                || (c >= 0xfe00 && c <= 0xfe0f)
                || c == 0xffa0
                || (c >= 0xe0100 && c <= 0xe01ef);
    }

    private static String escape(String text, boolean keepLayout) {
        var out = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (isHidden(c) && !(keepLayout && (c == '\n' || c == '\t'))) {
                out.append(escapeOf(c));
            } else {
                out.appendCodePoint(c);
            }
        });
        return out.toString();
    }
}
