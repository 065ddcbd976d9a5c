package countersign.shell;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the readers of one script have found so far, and how much of its limits they have used. */
final class Findings {
    private static final Comparator<Span> OUTER_FIRST =
            Comparator.comparingInt(Span::start).thenComparingInt(span -> -span.end());

    private final List<Highlight> highlights = new ArrayList<>();
    private Script.@Nullable Flaw flaw;
    private int tokens;
    private int depth;

    static final class PastLimit extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    void add(Highlight.Kind kind, Span span) {
        highlights.add(new Highlight(kind, span));
    }

    void flaw(Script.Flaw found) {
        if (flaw == null || flaw == Script.Flaw.SYNTAX) {
            flaw = found;
        }
    }

    boolean isWhole() {
        return flaw == null;
    }

    void count(int more) {
        tokens += more;
        require(tokens <= Script.MAX_TOKENS);
    }

    void nested(Runnable reading) {
        count(1);
        require(++depth <= Script.MAX_DEPTH);
        reading.run();
        depth--;
    }

    void require(boolean withinLimit) {
        if (!withinLimit) {
            throw new PastLimit();
        }
    }

    Script toScript(String text, List<Part> parts) {
        highlights.sort(Comparator.comparing(Highlight::span, OUTER_FIRST));
        return new Script(text, parts, List.copyOf(highlights), tokens, flaw);
    }
}
