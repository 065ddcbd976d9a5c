package countersign.grant.regexp;

import java.util.List;
import java.util.function.IntPredicate;

/** A part of a pattern. */
sealed interface Term {
    /** One UTF-16 unit: without the u flag, JavaScript sees an emoji as two. */
    record Unit(IntPredicate accepts) implements Term {}

    record Sequence(List<Term> terms) implements Term {}

    record Choice(List<Term> options) implements Term {}

    record Capture(int group, Term body) implements Term {}

    /** The groups from {@code fromGroup} up to {@code toGroup} lie inside, and forget their text at each round. */
    record Repeat(Term body, int min, int max, boolean greedy, int fromGroup, int toGroup) implements Term {}

    record Look(Term body, boolean behind, boolean negated) implements Term {}

    record Edge(boolean start, boolean multiline) implements Term {}

    record WordBoundary(boolean negated) implements Term {}

    record Backreference(int group, boolean ignoreCase) implements Term {}
}
