package countersign.shell;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a command may start in text that is not shell code. Each find is a few words with spaces between. */
final class Mentions {
    private static final int MAX_LENGTH = 200;
    private static final Pattern GAPS = Pattern.compile("[\\s\"'`,;&|!(){}\\[\\]\\\\]+");
    private static final Pattern STRING_START = Pattern.compile("[\"'`;&|] *+(?:sudo )?(?=[\\w./])");
    private static final Pattern WORD_START = Pattern.compile("(?<![^ =])(?=[\\w./])");

    private Mentions() {}

    /** After each quote and separator, so that "git push", ["git", "push"] and "cd a && git push" are all seen. */
    static Stream<String> inCode(String code) {
        return STRING_START.matcher(code).results().map(start -> loose(cut(code, start.end())));
    }

    static Stream<String> inArguments(List<Word> words) {
        String text = loose(words.stream().map(Word::value).collect(joining(" ")));
        return WORD_START.matcher(text).results().map(start -> cut(text, start.end()));
    }

    private static String cut(String text, int from) {
        return text.substring(from, Math.min(text.length(), from + MAX_LENGTH));
    }

    private static String loose(String text) {
        return GAPS.matcher(text).replaceAll(" ").strip();
    }
}
