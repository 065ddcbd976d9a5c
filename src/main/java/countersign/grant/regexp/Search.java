package countersign.grant.regexp;

import countersign.grant.regexp.JsRegExp.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One search, by the backtracking that ECMAScript specifies. Each method matches a term at a position, moving by
 * {@code step} (backwards in a lookbehind), and asks {@code rest} whether the remainder matches from where it ended.
 */
final class Search {
    /** The budget is used up. */
    static final class GaveUp extends RuntimeException {
        GaveUp() {
            super(null, null, false, false);
        }
    }

    private final Term root;
    private final String text;
    private final Budget budget;

    /** Start and end of each group. Replaced, never changed, so that backtracking only puts the old array back. */
    private int[] captures;

    Search(Expression expression, String text, Budget budget) {
        this.root = withoutOptionalStart(expression.root);
        this.text = text;
        this.budget = budget;
        this.captures = new int[2 * expression.groups.size()];
    }

    boolean find() {
        boolean anchored = root instanceof Term.Sequence(List<Term> terms)
                && !terms.isEmpty()
                && terms.getFirst() instanceof Term.Edge edge
                && edge.start()
                && !edge.multiline();
        for (int at = 0; at <= (anchored ? 0 : text.length()); at++) {
            if (match(root, at, 1, _ -> true)) {
                return true;
            }
        }
        return false;
    }

    /** A leading {@code .*} changes nothing about whether there is a match, but would make the search quadratic. */
    private static Term withoutOptionalStart(Term root) {
        return root instanceof Term.Sequence(List<Term> terms)
                        && terms.size() > 1
                        && terms.getFirst() instanceof Term.Repeat repeat
                        && repeat.min() == 0
                        && repeat.body() instanceof Term.Unit
                ? new Term.Sequence(terms.subList(1, terms.size()))
                : root;
    }

    private boolean match(Term term, int at, int step, IntPredicate rest) {
        tick();
        return switch (term) {
            case Term.Unit unit -> accepts(unit, at, step) && rest.test(at + step);
            case Term.Sequence sequence -> sequence(sequence.terms(), 0, at, step, rest);
            case Term.Choice choice -> choice(choice, at, step, rest);
            case Term.Capture capture ->
                match(capture.body(), at, step, end -> captured(capture.group(), at, end, rest));
            case Term.Repeat repeat ->
                repeat.body() instanceof Term.Unit unit
                        ? run(repeat, unit, at, step, rest)
                        : repeat(repeat, 0, at, step, rest);
            case Term.Look look -> look(look, at, rest);
            case Term.Edge edge -> isEdge(edge, unitAt(edge.start() ? at - 1 : at)) && rest.test(at);
            case Term.WordBoundary boundary ->
                (Units.isWord(unitAt(at - 1)) == Units.isWord(unitAt(at))) == boundary.negated() && rest.test(at);
            case Term.Backreference reference -> backreference(reference, at, step, rest);
        };
    }

    private boolean sequence(List<Term> terms, int done, int from, int step, IntPredicate rest) {
        int at = from;
        for (int i = done; i < terms.size(); i++, at += step) {
            Term term = terms.get(step > 0 ? i : terms.size() - 1 - i);
            if (!(term instanceof Term.Unit unit)) {
                int next = i + 1;
                return match(term, at, step, end -> sequence(terms, next, end, step, rest));
            }
            if (!accepts(unit, at, step)) {
                return false;
            }
        }
        return rest.test(at);
    }

    private boolean choice(Term.Choice choice, int at, int step, IntPredicate rest) {
        for (Term option : choice.options()) {
            if (match(option, at, step, rest)) {
                return true;
            }
        }
        return false;
    }

    private boolean captured(int group, int from, int to, IntPredicate rest) {
        int[] before = captures;
        captures = before.clone();
        captures[2 * group] = Math.min(from, to);
        captures[2 * group + 1] = Math.max(from, to);
        return rest.test(to) || backtrack(before);
    }

    /** Repeats a single unit in a loop, so that .* over a long text needs no stack. */
    private boolean run(Term.Repeat repeat, Term.Unit unit, int at, int step, IntPredicate rest) {
        int count = 0;
        while (count < (repeat.greedy() ? repeat.max() : repeat.min()) && accepts(unit, at + count * step, step)) {
            count++;
        }
        while (count >= repeat.min()) {
            tick();
            if (rest.test(at + count * step)) {
                return true;
            }
            if (!repeat.greedy() && (count == repeat.max() || !accepts(unit, at + count * step, step))) {
                return false;
            }
            count += repeat.greedy() ? -1 : 1;
        }
        return false;
    }

    private boolean repeat(Term.Repeat repeat, int count, int at, int step, IntPredicate rest) {
        boolean enough = count >= repeat.min();
        if (count == repeat.max()) {
            return rest.test(at);
        }
        if (enough && !repeat.greedy() && rest.test(at)) {
            return true;
        }
        int[] before = captures;
        captures = before.clone();
        Arrays.fill(captures, 2 * repeat.fromGroup(), 2 * repeat.toGroup(), 0);
        return match(
                        repeat.body(),
                        at,
                        step,
                        end -> !(enough && end == at) && repeat(repeat, count + 1, end, step, rest))
                || backtrack(before)
                || (enough && repeat.greedy() && rest.test(at));
    }

    private boolean look(Term.Look look, int at, IntPredicate rest) {
        int[] before = captures;
        return (match(look.body(), at, look.behind() ? -1 : 1, _ -> true) != look.negated() && rest.test(at))
                || backtrack(before);
    }

    private boolean backreference(Term.Backreference reference, int at, int step, IntPredicate rest) {
        int start = captures[2 * reference.group()];
        int length = captures[2 * reference.group() + 1] - start;
        int from = step > 0 ? at : at - length;
        for (int i = 0; i < length; i++) {
            tick();
            int wanted = text.charAt(start + i);
            int found = unitAt(from + i);
            if (found != wanted && !(reference.ignoreCase() && Units.inAnyCase(c -> c == found, wanted))) {
                return false;
            }
        }
        return rest.test(at + length * step);
    }

    private boolean backtrack(int[] before) {
        captures = before;
        return false;
    }

    private boolean accepts(Term.Unit unit, int at, int step) {
        tick();
        int c = unitAt(step > 0 ? at : at - 1);
        return c >= 0 && unit.accepts().test(c);
    }

    private static boolean isEdge(Term.Edge edge, int neighbour) {
        return neighbour < 0 || (edge.multiline() && Units.endsLine(neighbour));
    }

    private int unitAt(int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : -1;
    }

    private void tick() {
        if (--budget.left < 0) {
            throw new GaveUp();
        }
    }
}
