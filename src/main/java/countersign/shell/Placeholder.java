package countersign.shell;

import java.util.Arrays;
import java.util.List;

/** The text in a command that xargs or find replaces with a name that only they will know. */
record Placeholder(String text) {
    static final Placeholder BRACES = new Placeholder("{}");
    /** Searching takes the product of the two lengths. A longer placeholder may be in any word that could hold it. */
    private static final int MAX_SEARCHED = 64;

    static Placeholder ofXargs(List<Word> options) {
        for (int i = 0; i < options.size(); i++) {
            String option = options.get(i).value();
            if (option.matches("-[0rt]*[IJ]") && i + 1 < options.size()) {
                return new Placeholder(options.get(i + 1).value());
            }
            String joined = option.replaceFirst("^(-[0rt]*[IiJ]|--replace=)", "");
            if (!joined.isEmpty() && !joined.equals(option)) {
                return new Placeholder(joined);
            }
        }
        return BRACES;
    }

    List<Word> markedIn(List<Word> words) {
        return words.stream().map(this::markedIn).toList();
    }

    private Word markedIn(Word word) {
        if (text.isEmpty() || text.length() > word.value().length()) {
            return word;
        }
        if (text.length() > MAX_SEARCHED) {
            return Word.of(word.span(), word.value(), Word.UNKNOWN);
        }
        char[] marks = word.marks().toCharArray();
        for (int at = word.value().indexOf(text); at >= 0; at = word.value().indexOf(text, at + text.length())) {
            Arrays.fill(marks, at, at + text.length(), Word.UNKNOWN);
        }
        return new Word(word.span(), word.source(), word.value(), new String(marks));
    }
}
