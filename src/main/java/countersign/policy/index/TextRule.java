package countersign.policy.index;

import countersign.grant.Entry.Match;
import countersign.grant.regexp.JsRegExp;
import countersign.policy.Rule;
import countersign.text.Glob;
import org.jspecify.annotations.Nullable;

/** A rule under one spelling of its pattern. */
public final class TextRule {
    final Rule rule;
    public final Match matcher;
    public final String pattern;
    private volatile @Nullable JsRegExp regexp;

    TextRule(Rule rule, Match matcher, String pattern) {
        this.rule = rule;
        this.matcher = matcher == Match.GLOB && !pattern.contains("*") ? Match.EXACT : matcher;
        this.pattern = pattern;
    }

    /** What every matching text starts with. */
    public String head() {
        return matcher == Match.REGEXP ? regexpHead(pattern) : matcher == Match.GLOB ? Glob.head(pattern) : pattern;
    }

    /** Whether it names the start of a command, and so is about that command's own text too. */
    public boolean isAnchored() {
        return !head().isEmpty();
    }

    public boolean matches(String text, Search search) {
        return switch (matcher) {
            case PREFIX -> leads(text);
            case GLOB -> Glob.matches(pattern, text);
            case REGEXP -> search.finds(regexp(), text, rule);
            default -> pattern.equals(text);
        };
    }

    /** Whether the text starts with the pattern's words. */
    public boolean leads(String text) {
        return text.startsWith(pattern) && (text.length() == pattern.length() || text.charAt(pattern.length()) == ' ');
    }

    /** The plain characters after a leading {@code ^}; none if a top-level alternative could avoid them. */
    public static String regexpHead(String source) {
        if (!source.startsWith("^") || hasAlternative(source)) {
            return "";
        }
        int end = 1;
        while (end < source.length() && "\\^$.*+?()[]{}|".indexOf(source.charAt(end)) < 0) {
            end++;
        }
        boolean lastIsOptional = end > 1 && end < source.length() && "*?{".indexOf(source.charAt(end)) >= 0;
        return source.substring(1, lastIsOptional ? end - 1 : end);
    }

    private static boolean hasAlternative(String source) {
        int depth = 0;
        boolean inClass = false;
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            if (c == '\\') {
                i++;
            } else if (inClass || c == '[') {
                inClass = c != ']';
            } else if (c == '|' && depth == 0) {
                return true;
            } else {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            }
        }
        return false;
    }

    private JsRegExp regexp() {
        JsRegExp known = regexp;
        if (known == null) {
            regexp = known = JsRegExp.compile(pattern);
        }
        return known;
    }
}
