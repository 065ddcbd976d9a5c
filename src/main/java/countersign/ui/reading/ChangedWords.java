package countersign.ui.reading;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the words that differ between a diff's removed lines and the added lines that follow them. */
final class ChangedWords {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+|[ \\t]+|.", Pattern.DOTALL);

    /** Comparing takes up to the square of the length, so a long stretch, and the rest of a long diff, go unmarked. */
    private static final int MAX_STRETCH = 3000;

    private static final int MAX_IN_ALL = 20_000;

    private ChangedWords() {}

    static List<Listing.Span> in(String text, List<Listing.Margin> margins) {
        List<Listing.Span> spans = new ArrayList<>();
        int compared = 0;
        int at = 0;
        for (int line = 0; line < margins.size() && compared < MAX_IN_ALL; ) {
            int start = at;
            for (; line < margins.size() && margins.get(line).style().equals(Listing.REMOVED); line++) {
                at = nextLine(text, at);
            }
            int middle = at;
            for (; line < margins.size() && margins.get(line).style().equals(Listing.ADDED); line++) {
                at = nextLine(text, at);
            }
            if (at == start) {
                at = nextLine(text, at);
                line++;
            } else if (start < middle && middle < at && at - start <= MAX_STRETCH) {
                compared += at - start;
                compare(text, start, middle, at, spans);
            }
        }
        return spans;
    }

    private static int nextLine(String text, int at) {
        int end = text.indexOf('\n', at);
        return (end < 0 ? text.length() : end) + 1;
    }

    private static void compare(String text, int start, int middle, int end, List<Listing.Span> spans) {
        String both = text.substring(start, end - 1);
        int split = middle - start;
        List<MatchResult> old =
                WORD.matcher(both).region(0, split - 1).results().toList();
        List<MatchResult> now =
                WORD.matcher(both).region(split, both.length()).results().toList();
        var changed = new BitSet();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(words(old), words(now)).getDeltas()) {
            mark(old, delta.getSource(), changed);
            mark(now, delta.getTarget(), changed);
        }
        for (int from = 0; from < both.length(); from = nextLine(both, from)) {
            addLine(both, from, nextLine(both, from) - 1, changed, start, spans);
        }
    }

    /** A line that is new for the most part is clear by its own colour. */
    private static void addLine(String both, int from, int to, BitSet changed, int offset, List<Listing.Span> spans) {
        int letters = 0;
        int kept = 0;
        for (int at = from; at < to; at++) {
            if (!Character.isWhitespace(both.charAt(at))) {
                letters++;
                kept += changed.get(at) ? 0 : 1;
            } else if (at > from && at + 1 < to && changed.get(at - 1) && changed.get(at + 1)) {
                changed.set(at);
            }
        }
        if (kept * 4 < letters) {
            return;
        }
        for (int at = changed.nextSetBit(from); at >= 0 && at < to; at = changed.nextSetBit(at)) {
            int end = Math.min(to, changed.nextClearBit(at));
            spans.add(new Listing.Span(offset + at, offset + end, Listing.CHANGED));
            at = end;
        }
    }

    private static List<String> words(List<MatchResult> found) {
        return found.stream().map(MatchResult::group).toList();
    }

    private static void mark(List<MatchResult> words, Chunk<String> chunk, BitSet changed) {
        words.subList(chunk.getPosition(), chunk.getPosition() + chunk.size())
                .forEach(word -> changed.set(word.start(), word.end()));
    }
}
