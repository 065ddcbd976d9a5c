package countersign.shell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command line as bash would read it. Every span counts chars of {@code text}.
 *
 * @param parts the members of the outermost list or pipeline
 * @param highlights ordered by start, the outer before the inner
 * @param tokens how many words, operators and expansions it has
 * @param flaw why the reading may be incomplete; null when it is whole
 */
public record Script(
        String text,
        List<Part> parts,

        List<Highlight> highlights,
        int tokens,
        @Nullable Flaw flaw) {
    public static final int MAX_LENGTH = 1 << 20;
    public static final int MAX_TOKENS = 100_000;
    public static final int MAX_DEPTH = 32;

    public enum Flaw {
        /** Invalid, or valid in a way that this reader does not follow. */
        SYNTAX,
        /** Past a limit of length, size or depth. */
        TOO_LARGE
    }

    public static Script read(String text) {
        var findings = new Findings();
        List<Part> parts = List.of();
        try {
            findings.require(text.length() <= MAX_LENGTH);
            if (text.indexOf(0) >= 0) {
                findings.flaw(Flaw.SYNTAX);
            }
            parts = new ListReader(new Cursor(text, findings), false).read();
        } catch (Findings.PastLimit e) {
            findings.flaw(Flaw.TOO_LARGE);
        }
        return findings.toScript(text, parts);
    }

    /** The words of a text that is one simple command and nothing else; empty for any other. */
    public static List<Word> words(String text) {
        if (text.length() > MAX_LENGTH) {
            return List.of();
        }
        var findings = new Findings();
        var cursor = new Cursor(text, findings);
        List<Word> words = new ArrayList<>();
        try {
            while (cursor.skipBlanks() && WordReader.startsWord(cursor) && cursor.peek() != '#') {
                words.add(WordReader.word(cursor));
            }
        } catch (Findings.PastLimit e) {
            return List.of();
        }
        return findings.isWhole() && cursor.rest().isBlank() ? words : List.of();
    }

    /** Command and process substitutions at any depth. */
    public List<Span> substitutions() {
        return spans(Highlight.Kind.SUBSTITUTION);
    }

    public List<Span> spans(Highlight.Kind kind) {
        return highlights.stream()
                .filter(highlight -> highlight.kind() == kind)
                .map(Highlight::span)
                .toList();
    }
}
