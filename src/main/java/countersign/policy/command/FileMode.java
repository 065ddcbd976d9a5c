package countersign.policy.command;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** File modes, as {@code chmod} reads them. */
final class FileMode {
    private static final int ALL = 07777;
    private static final int ACCESS = 0777;
    private static final Pattern OCTAL = Pattern.compile("[+=]?0*([0-7]{1,4})");
    private static final Pattern CLAUSE = Pattern.compile("([ugoa]*+)([-+=][-+=rwxXst]*+)");
    private static final Map<Character, Integer> BITS = Map.of(
            'u', 04700, 'g', 02070, 'o', 01007, 'a', ALL, 'r', 0444, 'w', 0222, 'x', 0111, 'X', 0111, 's', 06000, 't',
            01000);

    private FileMode() {}

    /**
     * One spelling for all modes that give the same permissions or, giving none, take the same away. A word that is no such
     * mode stays as it is.
     */
    static String normal(String mode) {
        Matcher octal = OCTAL.matcher(mode);
        if (octal.matches()) {
            return spelled(Integer.parseInt(octal.group(1), 8), ALL);
        }
        int given = 0;
        int touched = 0;
        for (String text : mode.split(",", -1)) {
            Matcher clause = CLAUSE.matcher(text);
            if (!clause.matches()) {
                return mode;
            }
            int whom = clause.group(1).isEmpty() ? ALL : bits(clause.group(1));
            for (String change : clause.group(2).split("(?=[-+=])", -1)) {
                int named = whom & bits(change.substring(1));
                int changed = change.startsWith("=") ? whom : named;
                given = (given & ~changed) | (change.startsWith("-") ? 0 : named);
                touched |= changed;
            }
        }
        return spelled(given, touched);
    }

    private static String spelled(int given, int touched) {
        return given != 0 ? Integer.toOctalString(given) : "a-" + Integer.toOctalString(touched & ACCESS);
    }

    private static int bits(String letters) {
        return letters.chars()
                .map(letter -> BITS.getOrDefault((char) letter, 0))
                .reduce(0, (a, b) -> a | b);
    }
}
