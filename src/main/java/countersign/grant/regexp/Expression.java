package countersign.grant.regexp;

import java.util.List;

/** A parsed pattern. */
final class Expression {
    final Term root;

    /** The name of each capturing group in order, empty for a group without one. */
    final List<String> groups;

    Expression(Term root, List<String> groups) {
        this.root = root;
        this.groups = List.copyOf(groups);
    }

    /** Throws {@code BadInput}, naming the cause, if JavaScript would not compile the pattern. */
    static Expression parse(String source) {
        // What \2 and \k mean depends on the groups of the whole pattern, which only a first reading can tell.
        Expression first = new Parser(source, List.of()).parse();
        return first.groups.isEmpty() ? first : new Parser(source, first.groups).parse();
    }
}
