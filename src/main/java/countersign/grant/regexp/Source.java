package countersign.grant.regexp;

import countersign.text.BadInput;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a pattern's text, and the pieces of it that stand for characters. */
final class Source {
    private static final Pattern NUMERIC =
            Pattern.compile("x\\p{XDigit}{2}|u\\p{XDigit}{4}|[0-3][0-7]{0,2}|[4-7][0-7]?");
    private static final Pattern NAME_ESCAPE = Pattern.compile("\\\\u(?:(\\p{XDigit}{4})|\\{0*(\\p{XDigit}{1,5})})");
    private static final Pattern NAME = Pattern.compile(
            "[$_\\p{javaUnicodeIdentifierStart}][$\\u200C\\u200D[\\p{javaUnicodeIdentifierPart}&&\\P{javaIdentifierIgnorable}]]*+");

    private final String text;
    private final boolean hasNamedGroups;
    private int at;

    Source(String text, boolean hasNamedGroups) {
        this.text = text;
        this.hasNamedGroups = hasNamedGroups;
    }

    boolean atEnd() {
        return at == text.length();
    }

    boolean sees(String expected) {
        return text.startsWith(expected, at);
    }

    @Nullable
    Matcher sees(Pattern expected) {
        Matcher match = expected.matcher(text).region(at, text.length());
        return match.lookingAt() ? match : null;
    }

    boolean takes(String expected) {
        boolean seen = sees(expected);
        at += seen ? expected.length() : 0;
        return seen;
    }

    @Nullable
    Matcher takes(Pattern expected) {
        Matcher match = sees(expected);
        at = match == null ? at : match.end();
        return match;
    }

    BadInput error(String cause) {
        return new BadInput("invalid regexp: " + cause);
    }

    /** A group's name and the closing angle bracket. */
    String groupName() {
        int end = text.indexOf('>', at);
        String name = NAME_ESCAPE
                .matcher(end < 0 ? "" : text.substring(at, end))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(escape.group(1) == null ? 2 : 1), 16))));
        if (!NAME.matcher(name).matches()) {
            throw error("a group's name must be an identifier between < and >");
        }
        at = end + 1;
        return name;
    }

    /** What stands between the brackets, and the closing one. */
    IntPredicate classMembers() {
        IntPredicate members = _ -> false;
        while (!takes("]")) {
            IntPredicate lowSet = shorthand();
            int low = lowSet == null ? unit(true) : -1;
            if (sees("-]") || !takes("-")) {
                members = members.or(lowSet == null ? c -> c == low : lowSet);
                continue;
            }
            IntPredicate highSet = shorthand();
            int high = highSet == null ? unit(true) : -1;
            if (lowSet != null || highSet != null) {
                // Beside \d and its like, the dash is only a dash.
                members = members.or(c -> c == '-')
                        .or(lowSet == null ? c -> c == low : lowSet)
                        .or(highSet == null ? c -> c == high : highSet);
            } else if (low > high) {
                throw error("a range in [ ] is out of order");
            } else {
                members = members.or(c -> c >= low && c <= high);
            }
        }
        return members;
    }

    /** Takes \d, \s, \w or their opposites, if one is next. */
    @Nullable
    IntPredicate shorthand() {
        if (!sees("\\") || at + 1 == text.length() || "dswDSW".indexOf(text.charAt(at + 1)) < 0) {
            return null;
        }
        char letter = text.charAt(at + 1);
        at += 2;
        IntPredicate set = switch (letter) {
            case 'd', 'D' -> Units::isDigit;
            case 's', 'S' -> Units::isSpace;
            default -> Units::isWord;
        };
        return letter < 'a' ? set.negate() : set;
    }

    /** One character, plain or escaped. An escape that means nothing stands for its letter. */
    int unit(boolean inClass) {
        if (atEnd()) {
            throw error("a [ is not closed");
        }
        if (!takes("\\")) {
            return text.charAt(at++);
        }
        if (atEnd()) {
            throw error("it ends with a backslash");
        }
        Matcher numeric = takes(NUMERIC);
        if (numeric != null) {
            String digits = numeric.group();
            return Units.isDigit(digits.charAt(0))
                    ? Integer.parseInt(digits, 8)
                    : Integer.parseInt(digits.substring(1), 16);
        }
        if (sees("c")) {
            int control = at + 1 < text.length() ? text.charAt(at + 1) : 0;
            if (!(inClass ? Units.isWord(control) : Units.isLetter(control))) {
                return '\\';
            }
            at += 2;
            return control % 32;
        }
        if (hasNamedGroups && sees("k")) {
            throw error("\\k must be followed by <name>, outside [ ]");
        }
        char escaped = text.charAt(at++);
        int control = "btnvfr".indexOf(escaped);
        return control < 0 ? escaped : '\b' + control;
    }
}
