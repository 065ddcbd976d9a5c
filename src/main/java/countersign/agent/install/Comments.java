package countersign.agent.install;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The comments that some agents allow in their JSON. */
final class Comments {
    /** A string, which must be stepped over, or a comment. An open one runs to the end, so nothing is read twice. */
    private static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|(//[^\r\n]*+|/\\*.*?(?:\\*/|\\z))", Pattern.DOTALL);

    private static final Pattern INK = Pattern.compile("[^\r\n]");

    private Comments() {}

    /** The text with spaces in place of its comments, so that every offset, line and column stays true. */
    static String blank(String json) {
        return TOKEN.matcher(json).replaceAll(token -> {
            String comment = token.group(1);
            return comment == null
                    ? "$0"
                    : INK.matcher(comment)
                            .replaceAll(ink -> " ".repeat(ink.group().length()));
        });
    }

    static List<String> in(String json) {
        return TOKEN.matcher(json)
                .results()
                .filter(token -> token.group(1) != null)
                .map(MatchResult::group)
                .toList();
    }

    /** Whether whatever followed on the same line would become part of a comment. */
    static boolean isOpen(String gap) {
        return !blank(gap + "x").endsWith("x");
    }
}
