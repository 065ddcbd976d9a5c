package countersign.policy.command;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Gaunt Sloth's normal form of a command. It loses meaning, so of our own rules only refusals use it. */
public final class NormalForm {
    private static final Pattern ANSI =
            Pattern.compile("\\e\\[[0-?]*+[ -/]*+[@-~]|\\e][^\\a\\e]*+(?:\\a|\\e\\\\)|\\e[@-Z\\\\-_]|\\x00");
    /** Normalising sorts each run of combining marks in quadratic time, so a long run is broken up as UAX 15 advises. */
    private static final Pattern MARKS = Pattern.compile("[\\p{M}\\uFF9E\\uFF9F]{30}");

    private static final Pattern ESCAPE = Pattern.compile("\\\\([^\\n])");
    private static final Pattern SPACES = Pattern.compile("[\\p{IsWhite_Space}\\uFEFF]++");

    private NormalForm() {}

    public static String of(String command) {
        // The ellipsis stands for each stretch of mere text, so it should not cost the whole of normalising.
        String plain = command.replace("…", "...");
        if (isNormal(plain)) {
            return plain;
        }
        String text = MARKS.matcher(ANSI.matcher(command).replaceAll("")).replaceAll("$0\u034F");
        text = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        text = ESCAPE.matcher(text).replaceAll("$1").replace("''", "").replace("\"\"", "");
        return SPACES.matcher(text)
                .replaceAll(run -> run.group().contains("\n") ? "\n" : " ")
                .strip();
    }

    private static boolean isNormal(String text) {
        char before = ' ';
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '\\' || (c == before && (c == ' ' || c == '\'' || c == '"'))) {
                return false;
            }
            before = c;
        }
        return before != ' ';
    }
}
