package countersign.shell;

import java.util.List;

/**
 * A variable, substitution, piece of arithmetic or array in a word.
 *
 * @param start where it begins in the word's value
 * @param text as it was written
 * @param commands what a substitution runs
 * @param inner the expansions inside any other
 */
public record Expansion(int start, String text, List<Part> commands, List<Expansion> inner) {

    public int end() {
        return start + text.length();
    }
}
