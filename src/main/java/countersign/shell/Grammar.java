package countersign.shell;

import countersign.shell.Script.Flaw;
import countersign.shell.Token.Keyword;
import countersign.shell.Token.Operator;
import countersign.shell.Token.Run;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterBash;

/**
 * How the tokens of a list fit together, according to tree-sitter-bash.
 *
 * <p>The parser gets a skeleton in which each run of words is one letter, because its own scanner disagrees with bash
 * without reporting an error: it joins a line that starts with a backslash to the line before, splits a word at a line
 * continuation, and misses backticks in here-documents and in <code>${...}</code>.
 *
 * @param data the runs that are no commands: a loop's variable and values, a case's patterns, a function's name
 * @param nested the tokens inside a compound command
 */
record Grammar(BitSet data, BitSet nested, @Nullable Flaw flaw) {
    private static final int MAX_TOKENS = 5_000;
    private static final Set<String> LISTS = Set.of("program", "list", "pipeline", "redirected_statement");
    private static final Set<String> CLOSERS = Set.of("fi", "done", "esac", "}");

    private static final Set<String> FOLLOWERS = Set.of("then", "elif", "else", "fi", "do", "done", "}");

    /** Loads the native library on first use. */
    private static final class Bash {
        static final @Nullable TSLanguage LANGUAGE = load();

        private static @Nullable TSLanguage load() {
            try {
                new TSParser().close();
                return new TreeSitterBash();
            } catch (LinkageError | RuntimeException e) {
                return null;
            }
        }
    }

    static Grammar of(List<Token> tokens) {
        return isChain(tokens) ? flat(null) : parse(tokens);
    }

    /** Runs with one separator between each two: most commands, and not worth loading the parser for. */
    static boolean isChain(List<Token> tokens) {
        boolean afterRun = false;
        boolean owed = false;
        for (Token token : tokens) {
            if (token instanceof Run) {
                afterRun = true;
                owed = false;
            } else if (token instanceof Operator operator && operator.separates() && afterRun) {
                afterRun = false;
                owed = operator.joins();
            } else if (!(token instanceof Operator operator && operator.text().equals("\n"))) {
                return false;
            }
        }
        return !owed;
    }

    static Grammar parse(List<Token> tokens) {
        if (tokens.size() > MAX_TOKENS) {
            return flat(Flaw.TOO_LARGE);
        }
        if (Bash.LANGUAGE == null) {
            return flat(Flaw.NO_PARSER);
        }
        var skeleton = new StringBuilder();
        int[] starts = new int[tokens.size()];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = skeleton.length();
            skeleton.append(spelling(tokens, i)).append(' ');
        }
        try (var parser = new TSParser()) {
            parser.setLanguage(Bash.LANGUAGE);
            try (TSTree tree = parser.parseString(null, skeleton.append('\n').toString())) {
                return tree.getRootNode().hasError() ? flat(Flaw.SYNTAX) : walk(tree.getRootNode(), tokens, starts);
            }
        }
    }

    /** Every run counts as a command, so that a refusal sees them all. */
    private static Grammar flat(@Nullable Flaw flaw) {
        return new Grammar(new BitSet(), new BitSet(), flaw);
    }

    private static String spelling(List<Token> tokens, int i) {
        Token before = i == 0 ? null : tokens.get(i - 1);
        boolean afterCompound = (before instanceof Keyword closer && CLOSERS.contains(closer.text()))
                || (before instanceof Operator bracket && bracket.text().equals(")"));
        return switch (tokens.get(i)) {
            case Operator operator -> operator.text();
            // Negation changes no structure, and the parser takes it before few kinds of command.
            case Keyword keyword when keyword.text().equals("!") -> "";
            // Here bash needs no separator, but the parser does.
            case Keyword keyword
            when (afterCompound || before instanceof Run) && FOLLOWERS.contains(keyword.text()) ->
                "; " + keyword.text();
            case Keyword keyword -> keyword.text();
            case Run run -> afterCompound && run.words.isEmpty() ? ">w" : "w";
        };
    }

    private static Grammar walk(TSNode root, List<Token> tokens, int[] starts) {
        Grammar grammar = flat(null);
        grammar.data.set(0, tokens.size());
        try (var cursor = new TSTreeCursor(root)) {
            do {
                TSNode node = cursor.currentNode();
                String type = node.getType();
                int first = indexAt(starts, node.getStartByte());
                int end = indexAt(starts, node.getEndByte());
                if (type.equals("command")) {
                    // Anything but one run is a reserved word out of place, which the parser takes for a program.
                    if (end != first + 1 || !(tokens.get(first) instanceof Run)) {
                        return flat(Flaw.SYNTAX);
                    }
                    grammar.data.clear(first);
                } else if (node.isNamed() && !LISTS.contains(type)) {
                    grammar.nested.set(first, end);
                }
            } while (advance(cursor));
        }
        return grammar;
    }

    private static boolean advance(TSTreeCursor cursor) {
        if (cursor.gotoFirstChild()) {
            return true;
        }
        while (!cursor.gotoNextSibling()) {
            if (!cursor.gotoParent()) {
                return false;
            }
        }
        return true;
    }

    /** The first token that starts at the offset or later. */
    private static int indexAt(int[] starts, int offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : -found - 1;
    }
}
