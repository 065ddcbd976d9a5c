package countersign.grant.regexp;

/** A pattern in JavaScript's dialect (ECMAScript 2025), with no flags. */
public final class JsRegExp {
    /** How a search ended. */
    public enum Found {
        YES,
        NO,
        GAVE_UP
    }

    /** The steps that searches may still take. Unlike time, they come out the same on a busy machine. */
    public static final class Budget {
        long left;

        public Budget(long steps) {
            this.left = steps;
        }
    }

    private final Expression expression;

    private JsRegExp(Expression expression) {
        this.expression = expression;
    }

    /** Throws {@code BadInput}, naming the cause, if JavaScript would not compile the pattern. */
    public static JsRegExp compile(String source) {
        return new JsRegExp(Expression.parse(source));
    }

    /** Searches anywhere in the text, as far as the budget goes. */
    public Found find(String text, Budget budget) {
        try {
            return new Search(expression, text, budget).find() ? Found.YES : Found.NO;
        } catch (Search.GaveUp | StackOverflowError e) {
            return Found.GAVE_UP;
        }
    }
}
