package countersign.grant;

import countersign.grant.regexp.Expression;
import countersign.grant.regexp.Search;

/** A pattern in JavaScript's dialect (ECMAScript 2025), with no flags. */
public final class JsRegExp {
    /** How a search ended. Running out of time counts as a match for a refusal and as none for an allow. */
    public enum Found {
        YES,
        NO,
        TIMED_OUT
    }

    private final Expression expression;

    private JsRegExp(Expression expression) {
        this.expression = expression;
    }

    /** Throws {@code BadInput}, naming the cause, if JavaScript would not compile the pattern. */
    public static JsRegExp compile(String source) {
        return new JsRegExp(Expression.parse(source));
    }

    /** Searches anywhere in the text, giving up at {@code deadline} (on the clock of {@link System#nanoTime}). */
    public Found find(String text, long deadline) {
        try {
            return new Search(expression, text, deadline).find() ? Found.YES : Found.NO;
        } catch (Search.GaveUp | StackOverflowError e) {
            return Found.TIMED_OUT;
        }
    }
}
