package countersign.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Brace expansion of comma lists. Sequences and very large products stay in the word, where they read as wildcards. */
public final class Braces {
    private static final int MAX_WORDS = 64;
    private static final int MAX_LENGTH = 1024;

    private Braces() {}

    public static List<Word> expand(List<Word> words) {
        List<Word> all = new ArrayList<>(words.size());
        for (Word word : words) {
            List<Word> expanded = new ArrayList<>();
            if (word.bare('{', 0) < 0) {
                all.add(word);
            } else if (word.value().length() <= MAX_LENGTH && expand(word, expanded)) {
                expanded.stream().filter(each -> !each.value().isEmpty()).forEach(all::add);
            } else {
                all.add(Word.of(word.span(), word.value(), Word.SPLIT));
            }
        }
        return all;
    }

    private static boolean expand(Word word, List<Word> out) {
        List<Integer> cuts = firstList(word);
        if (cuts.isEmpty()) {
            out.add(word);
            return out.size() <= MAX_WORDS;
        }
        Word before = word.slice(0, cuts.getFirst());
        Word after = word.slice(cuts.getLast() + 1, word.value().length());
        for (int i = 1; i < cuts.size(); i++) {
            if (!expand(
                    before.plus(word.slice(cuts.get(i - 1) + 1, cuts.get(i))).plus(after), out)) {
                return false;
            }
        }
        return true;
    }

    /** The places of the braces and commas of the list that opens first; empty when there is none. */
    private static List<Integer> firstList(Word word) {
        Deque<List<Integer>> open = new ArrayDeque<>();
        List<Integer> first = List.of();
        for (int i = 0; i < word.value().length(); i++) {
            char c = word.marks().charAt(i) == Word.BARE ? word.value().charAt(i) : ' ';
            if (c == '{') {
                open.push(new ArrayList<>(List.of(i)));
            } else if (c == ',' && !open.isEmpty()) {
                open.getFirst().add(i);
            } else if (c == '}' && !open.isEmpty()) {
                List<Integer> cuts = open.pop();
                cuts.add(i);
                if (cuts.size() > 2 && (first.isEmpty() || cuts.getFirst() < first.getFirst())) {
                    first = cuts;
                }
            }
        }
        return first;
    }
}
