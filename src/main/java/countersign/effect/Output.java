package countersign.effect;

import countersign.shell.Span;
import countersign.shell.Word;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What passes from one command to another, as far as the call spells it out.
 *
 * @param texts the whole of it, in each way that it may come out
 * @param sources the words that those were made from
 * @param lines patterns of which each line matches one
 * @param unseen whether there may be more than that
 * @param downloaded whether some of it comes from a download
 */
record Output(List<Word> texts, List<Word> sources, List<Word> lines, boolean unseen, boolean downloaded) {

    static final Output UNSEEN = new Output(List.of(), List.of(), List.of(), true, false);

    private static final int MAX_TEXTS = 64;

    static Output text(Word text) {
        return new Output(List.of(text), List.of(text), List.of(), false, false);
    }

    static Output lines(List<Word> patterns) {
        return new Output(List.of(), List.of(), patterns, false, false);
    }

    static Output any(char mark) {
        return lines(List.of(Word.of(new Span(0, 0), "*", mark)));
    }

    /** Null unless it is one text. */
    @Nullable
    Word onlyText() {
        return texts.size() == 1 && !unseen ? texts.getFirst() : null;
    }

    Output and(Output more) {
        return new Output(
                both(texts, more.texts), both(sources, more.sources), List.of(), true, downloaded || more.downloaded);
    }

    Output fromDownload() {
        return new Output(texts, sources, lines, unseen, true);
    }

    /** After a program has changed it in some way. */
    Output changed() {
        return and(UNSEEN);
    }

    private static List<Word> both(List<Word> some, List<Word> more) {
        return more.isEmpty() || some.size() == MAX_TEXTS
                ? some
                : Stream.concat(some.stream(), more.stream()).limit(MAX_TEXTS).toList();
    }
}
