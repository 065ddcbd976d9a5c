package countersign.ui.reading;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Builds the listing of a change, line by line. */
public final class DiffWriter {
    private static final int CONTEXT = 3;

    /** Past this many changed lines, finding the shortest diff could take seconds, so the whole stretch is shown. */
    private static final int MAX_COMPARED = 4000;

    private final StringJoiner text = new StringJoiner("\n");
    private final List<Listing.Margin> margins = new ArrayList<>();
    private int compared;

    void heading(String line) {
        line(Visible.line(line, 4200), "", Listing.HEADING);
    }

    void remark(String line) {
        line(line, "", Listing.REMARK);
    }

    /** The sign is a space, plus or minus. A number below 1 is unknown. */
    void line(char sign, String line, int number) {
        line(
                line,
                (number > 0 ? number + " " : "") + (sign == '-' ? '−' : sign),
                sign == '+' ? Listing.ADDED : sign == '-' ? Listing.REMOVED : Listing.CONTEXT);
    }

    public void diff(String before, String after) {
        List<String> old = lines(before);
        List<String> now = lines(after);
        int shown = 0;
        boolean first = true;
        for (Hunk hunk : hunks(old, now)) {
            int trailing = first ? 0 : Math.min(shown + CONTEXT, hunk.from());
            context(old, shown, trailing);
            int leading = Math.max(trailing, hunk.from() - CONTEXT);
            if (!first && leading > trailing) {
                remark("⋯ " + Words.count(leading - trailing, "unchanged line"));
            }
            context(old, leading, hunk.from());
            IntStream.range(hunk.from(), hunk.to()).forEach(i -> line('-', old.get(i), i + 1));
            IntStream.range(hunk.newFrom(), hunk.newTo()).forEach(i -> line('+', now.get(i), i + 1));
            shown = hunk.to();
            first = false;
        }
        if (!first) {
            context(old, shown, Math.min(old.size(), shown + CONTEXT));
        }
        remarkOnEnd(before, after);
    }

    private void remarkOnEnd(String before, String after) {
        if (before.equals(after)) {
            remark("Nothing changes.");
        } else if (!before.isEmpty() && !after.isEmpty() && before.endsWith("\n") != after.endsWith("\n")) {
            remark(after.endsWith("\n") ? "A final line break is added." : "The final line break is removed.");
        }
    }

    /** A change whose place in its file is not known: every line of both texts, without numbers. */
    void alone(String before, String after) {
        List<String> old = lines(before);
        List<String> now = lines(after);
        int shown = 0;
        for (Hunk hunk : hunks(old, now)) {
            old.subList(shown, hunk.from()).forEach(line -> line(' ', line, 0));
            old.subList(hunk.from(), hunk.to()).forEach(line -> line('-', line, 0));
            now.subList(hunk.newFrom(), hunk.newTo()).forEach(line -> line('+', line, 0));
            shown = hunk.to();
        }
        old.subList(shown, old.size()).forEach(line -> line(' ', line, 0));
        remarkOnEnd(before, after);
    }

    boolean endsWithHeading() {
        return !margins.isEmpty() && margins.getLast().style().equals(Listing.HEADING);
    }

    /** Whether another whole file may be added. */
    boolean hasRoom() {
        return margins.size() <= OnDisk.MAX_LINES && text.length() <= OnDisk.MAX_BYTES;
    }

    public Listing listing() {
        String whole = text.toString();
        return new Listing(whole, ChangedWords.in(whole, margins), margins);
    }

    static List<String> lines(String content) {
        List<String> lines = List.of(content.split("\n", -1));
        return lines.getLast().isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
    }

    private record Hunk(int from, int to, int newFrom, int newTo) {}

    private List<Hunk> hunks(List<String> old, List<String> now) {
        int shorter = Math.min(old.size(), now.size());
        int head = (int) IntStream.range(0, shorter)
                .takeWhile(i -> old.get(i).equals(now.get(i)))
                .count();
        int tail = (int) IntStream.range(0, shorter - head)
                .takeWhile(i -> old.get(old.size() - 1 - i).equals(now.get(now.size() - 1 - i)))
                .count();
        List<String> removed = old.subList(head, old.size() - tail);
        List<String> added = now.subList(head, now.size() - tail);
        compared += removed.size() + added.size();
        if (compared > MAX_COMPARED) {
            return List.of(new Hunk(head, head + removed.size(), head, head + added.size()));
        }
        List<Hunk> hunks = new ArrayList<>();
        for (AbstractDelta<String> delta : DiffUtils.diff(removed, added).getDeltas()) {
            int from = head + delta.getSource().getPosition();
            int newFrom = head + delta.getTarget().getPosition();
            hunks.add(new Hunk(
                    from,
                    from + delta.getSource().size(),
                    newFrom,
                    newFrom + delta.getTarget().size()));
        }
        return hunks;
    }

    private void context(List<String> lines, int from, int to) {
        IntStream.range(from, to).forEach(i -> line(' ', lines.get(i), i + 1));
    }

    private void line(String line, String label, String style) {
        text.add(line);
        margins.add(new Listing.Margin(label, style));
    }
}
