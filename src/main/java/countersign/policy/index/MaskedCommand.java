package countersign.policy.index;

import countersign.grant.Entry.Match;
import countersign.shell.Word;
import countersign.text.Secrets;
import java.util.List;
import java.util.stream.Stream;

/** The words of a refused command as its preview shows them, some with a mask in place of a secret. */
record MaskedCommand(List<Word> words, Match matcher) {
    private static final int MAX_GUESSES = 1000;

    /** What the command would be if its secrets were among these words, each in its strict spelling. */
    List<String> filledFrom(List<Word> said) {
        List<String> guesses = List.of(words.getFirst().key());
        for (Word word : words.subList(1, words.size())) {
            List<String> choices = word.value().contains(Secrets.MASK) ? inPlaceOf(word, said) : List.of(word.key());
            guesses = guesses.stream()
                    .flatMap(start -> choices.stream().map(choice -> start + " " + choice))
                    .limit(MAX_GUESSES)
                    .toList();
        }
        return guesses;
    }

    /** A secret is a word, or is joined to its option as in {@code -pSECRET} and {@code --password=SECRET}. */
    private static List<String> inPlaceOf(Word masked, List<Word> said) {
        String option = masked.value().substring(0, masked.value().indexOf(Secrets.MASK));
        return said.stream()
                .skip(1)
                .flatMap(word ->
                        Stream.concat(Stream.of(word), values(word.value()).map(value -> Word.literal(option + value))))
                .map(Word::key)
                .distinct()
                .limit(MAX_GUESSES)
                .toList();
    }

    private static Stream<String> values(String word) {
        return word.startsWith("-") && word.length() > 2
                ? Stream.of(word, word.substring(2), word.substring(word.indexOf('=') + 1))
                : Stream.of(word);
    }
}
