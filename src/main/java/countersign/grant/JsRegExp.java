package countersign.grant;

import countersign.text.BadInput;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern in JavaScript's dialect, with no flags. */
public final class JsRegExp {
    /** How a search ended. Running out of time counts as a match for a refusal and as none for an allow. */
    public enum Found {
        YES,
        NO,
        TIMED_OUT
    }

    private final Pattern pattern;

    private JsRegExp(Pattern pattern) {
        this.pattern = pattern;
    }

    /** @throws BadInput if JavaScript would not compile it */
    public static JsRegExp compile(String source) {
        try {
            return new JsRegExp(Pattern.compile(source));
        } catch (PatternSyntaxException e) {
            throw new BadInput("invalid regexp: " + e.getDescription(), e);
        }
    }

    /** Searches anywhere in the text, giving up at {@code deadline} (on the clock of {@link System#nanoTime}). */
    public Found find(String text, long deadline) {
        if (System.nanoTime() - deadline > 0) {
            return Found.TIMED_OUT;
        }
        return pattern.matcher(text).find() ? Found.YES : Found.NO;
    }
}
