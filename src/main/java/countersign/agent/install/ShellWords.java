package countersign.agent.install;

import java.util.List;
import java.util.regex.Pattern;

/** Words in single quotes, as {@code sh} reads them. */
public final class ShellWords {
    private static final String APOSTROPHE = "'\\''";
    private static final Pattern QUOTED = Pattern.compile("'((?:[^']++|" + Pattern.quote(APOSTROPHE) + ")*+)'");
    private static final Pattern PLAIN = Pattern.compile("[\\w/.=-]+");

    private ShellWords() {}

    /** For a line that a person reads. */
    public static String quoteIfNeeded(String word) {
        return PLAIN.matcher(word).matches() ? word : quote(word);
    }

    static String quote(String word) {
        return "'" + word.replace("'", APOSTROPHE) + "'";
    }

    static List<String> unquote(String words) {
        return QUOTED.matcher(words)
                .results()
                .map(word -> word.group(1).replace(APOSTROPHE, "'"))
                .toList();
    }
}
