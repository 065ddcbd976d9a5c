package countersign.grant.regexp;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The grammar of ECMAScript patterns without the u and v flags, with the leniency of its Annex B. */
final class Parser {
    private static final int MAX_DEPTH = 200;
    private static final Pattern QUANTIFIER = Pattern.compile("[*+?]|\\{(\\d+)(?:,(\\d*))?}");
    private static final Pattern GROUP_NUMBER = Pattern.compile("\\\\([1-9]\\d*)");
    private static final Pattern LOOK = Pattern.compile("\\?(<?)([=!])");
    private static final Pattern MODIFIERS = Pattern.compile("\\?(?!-:)([ims]*)(?:-([ims]*))?:");

    private final Source source;
    private final List<String> allGroups;
    private final boolean hasNamedGroups;
    private final List<String> groups = new ArrayList<>();

    /** Names that could capture in the same match as a group opened here. */
    private Set<String> takenNames = new HashSet<>();

    private int depth;

    Parser(String source, List<String> allGroups) {
        this.allGroups = allGroups;
        this.hasNamedGroups = allGroups.stream().anyMatch(name -> !name.isEmpty());
        this.source = new Source(source, hasNamedGroups);
    }

    Expression parse() {
        Term root = choice("");
        if (!source.atEnd()) {
            throw source.error("a ) closes nothing");
        }
        return new Expression(root, groups);
    }

    private Term choice(String flags) {
        Set<String> before = takenNames;
        var after = new HashSet<String>();
        var options = new ArrayList<Term>();
        do {
            takenNames = new HashSet<>(before);
            var terms = new ArrayList<Term>();
            while (!source.atEnd() && !source.sees("|") && !source.sees(")")) {
                terms.add(term(flags));
            }
            options.add(terms.size() == 1 ? terms.getFirst() : new Term.Sequence(terms));
            after.addAll(takenNames);
        } while (source.takes("|"));
        takenNames = after;
        if (options.size() > 1 && options.stream().allMatch(Term.Unit.class::isInstance)) {
            // As one class, (?:.|\n)* repeats without using the stack.
            return new Term.Unit(
                    options.stream().map(unit -> ((Term.Unit) unit).accepts()).reduce(_ -> false, IntPredicate::or));
        }
        return options.size() == 1 ? options.getFirst() : new Term.Choice(options);
    }

    private Term term(String flags) {
        boolean start = source.takes("^");
        if (start || source.takes("$")) {
            return new Term.Edge(start, flags.contains("m"));
        }
        boolean inside = source.takes("\\B");
        if (inside || source.takes("\\b")) {
            return new Term.WordBoundary(inside);
        }
        if (source.sees(QUANTIFIER) != null) {
            throw source.error("a *, +, ? or {n} has nothing to repeat");
        }
        int fromGroup = groups.size();
        boolean repeatable = !source.sees("(?<=") && !source.sees("(?<!");
        Term atom = source.takes("(") ? group(flags) : atom(flags);
        Matcher quantifier = repeatable ? source.takes(QUANTIFIER) : null;
        if (quantifier == null) {
            return atom;
        }
        int min = quantifier.group().equals("+") ? 1 : 0;
        int max = quantifier.group().equals("?") ? 1 : Integer.MAX_VALUE;
        if (quantifier.group(1) != null) {
            String upper = quantifier.group(2);
            min = number(quantifier.group(1));
            max = upper == null ? min : upper.isEmpty() ? max : number(upper);
        }
        if (min > max) {
            throw source.error("the numbers in " + quantifier.group() + " are out of order");
        }
        return new Term.Repeat(atom, min, max, !source.takes("?"), fromGroup, groups.size());
    }

    private Term group(String flags) {
        Matcher look = source.takes(LOOK);
        if (look != null) {
            return new Term.Look(
                    body(flags), !look.group(1).isEmpty(), look.group(2).equals("!"));
        }
        Matcher modifiers = source.takes(MODIFIERS);
        if (modifiers != null) {
            if (modifiers.group().chars().distinct().count() < modifiers.group().length()) {
                throw source.error("(" + modifiers.group() + " repeats a flag");
            }
            String off = modifiers.group(2);
            String on = flags + modifiers.group(1);
            return body(off == null || off.isEmpty() ? on : on.replaceAll("[" + off + "]", ""));
        }
        String name = source.takes("?<") ? source.groupName() : "";
        if (name.isEmpty() && source.sees("?")) {
            throw source.error("JavaScript has no such (? group; to ignore case, write (?i:...)");
        }
        if (!name.isEmpty() && !takenNames.add(name)) {
            throw source.error("two groups are named " + name);
        }
        groups.add(name);
        return new Term.Capture(groups.size() - 1, body(flags));
    }

    private Term body(String flags) {
        if (++depth > MAX_DEPTH) {
            throw source.error("groups nest more than " + MAX_DEPTH + " deep");
        }
        Term body = choice(flags);
        if (!source.takes(")")) {
            throw source.error("a ( is not closed");
        }
        depth--;
        return body;
    }

    private Term atom(String flags) {
        boolean ignoreCase = flags.contains("i");
        Matcher reference = source.sees(GROUP_NUMBER);
        if (reference != null && number(reference.group(1)) <= allGroups.size()) {
            source.takes(GROUP_NUMBER);
            return new Term.Backreference(number(reference.group(1)) - 1, ignoreCase);
        }
        if (hasNamedGroups && source.takes("\\k<")) {
            return namedReference(source.groupName(), ignoreCase);
        }
        if (source.takes(".")) {
            return new Term.Unit(flags.contains("s") ? _ -> true : c -> !Units.endsLine(c));
        }
        boolean negated = source.takes("[^");
        IntPredicate written = negated || source.takes("[") ? source.classMembers() : single();
        IntPredicate set = ignoreCase ? c -> Units.inAnyCase(written, c) : written;
        return new Term.Unit(negated ? set.negate() : set);
    }

    private IntPredicate single() {
        IntPredicate shorthand = source.shorthand();
        if (shorthand != null) {
            return shorthand;
        }
        int unit = source.unit(false);
        return c -> c == unit;
    }

    /** Of the groups that share a name at most one has captured, and the others match the empty text. */
    private Term namedReference(String name, boolean ignoreCase) {
        if (!allGroups.contains(name)) {
            throw source.error("no group is named " + name);
        }
        return new Term.Sequence(IntStream.range(0, allGroups.size())
                .filter(group -> allGroups.get(group).equals(name))
                .<Term>mapToObj(group -> new Term.Backreference(group, ignoreCase))
                .toList());
    }

    private static int number(String digits) {
        return new BigInteger(digits).min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
    }
}
