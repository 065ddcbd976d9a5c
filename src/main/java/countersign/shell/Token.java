package countersign.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What the grammar is made of: an operator, a reserved word, or a run of words and redirections between them. */
sealed interface Token {
    Span span();

    record Operator(Span span, String text) implements Token {
        boolean isPipe() {
            return text.equals("|") || text.equals("|&");
        }

        /** Whether another command must follow. */
        boolean joins() {
            return isPipe() || text.equals("&&") || text.equals("||");
        }

        boolean separates() {
            return joins() || text.equals(";") || text.equals("&") || text.equals("\n");
        }
    }

    record Keyword(Span span, String text) implements Token {}

    /** Grows while it is read, and gets its here-documents only at the end of the line. */
    final class Run implements Token {
        private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+(\\[.*])?\\+?=", Pattern.DOTALL);

        final List<Word> words = new ArrayList<>();
        final List<Redirection> redirections = new ArrayList<>();
        boolean redirectsBoth;
        private Span span;

        Run(Span span) {
            this.span = span;
        }

        @Override
        public Span span() {
            return span;
        }

        void extendTo(Span last) {
            span = new Span(span.start(), last.end());
        }

        Command toCommand() {
            int first = 0;
            while (first < words.size() && isAssignment(words.get(first))) {
                first++;
            }
            return new Command(
                    span,
                    List.copyOf(words.subList(0, first)),
                    List.copyOf(words.subList(first, words.size())),
                    List.copyOf(redirections));
        }

        private static boolean isAssignment(Word word) {
            return word.bare('=', 0) > 0
                    && ASSIGNMENT.matcher(word.source().replace("\\\n", "")).lookingAt();
        }
    }
}
