package countersign.text.secret;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a secret from what is written in its place. */
final class Values {
    private static final Pattern REFERENCE = Pattern.compile("\\\\?\\$[({]|\\{\\{|#\\{|%\\(|`|op://|arn:");
    private static final Pattern STAND_IN = Pattern.compile(String.join(
            "|",
            "[•*.…\\s]*+|[xX]{3,}+|\\\\?\\$(?:env:)?(?:[A-Z_][A-Z0-9_]*+|[a-zA-Z_]++|\\d)|%\\w++%|%s|<[\\w .-]++>|\\{[\\w.]*+}",
            "(?i:true|false|null|nil|none|undefined|yes|no|\\[?redacted]?|your[_-][a-z_-]++)",
            "(?:~|\\.\\.?|\\$\\w++|/Users|/[a-z.]{2,12})/[\\w./@-]*+|[A-Z]:\\\\[\\w\\\\. -]++"));
    private static final Pattern IDENTIFIER = Pattern.compile("\\p{XDigit}{8}-[\\p{XDigit}-]{27}|\\p{XDigit}{40}");
    private static final Pattern RANDOM_RUN = Pattern.compile("[A-Za-z0-9+%]{12,}+");
    private static final Pattern PROSE = Pattern.compile("[\\p{L}][\\p{Ll}'’-]*+[.,:;!?]?|[A-Z_]++");

    private Values() {}

    /** A variable, a placeholder, a switch or a path. */
    static boolean isStandIn(String value) {
        return REFERENCE.matcher(value).lookingAt() || STAND_IN.matcher(value).matches();
    }

    /** Whether the value of something so named is a secret, where the value is known to be a literal. */
    static boolean isSecret(NameKind kind, String value) {
        return switch (kind) {
            case ORDINARY -> false;
            case MAYBE -> looksRandom(value) && !isStandIn(value);
            case TOKEN, PASSWORD, HEADER -> !isStandIn(value);
        };
    }

    /** Not a word that a sentence would have here. */
    static boolean looksMadeUp(String value) {
        return value.length() >= 16
                ? value.chars().anyMatch(c -> c != '-' && c != '_' && !Character.isLowerCase(c)) || !value.contains("-")
                : value.length() >= 4 && !PROSE.matcher(value).matches();
    }

    /** Has a long run of letters mixed with digits, and is no UUID, commit, file name or sentence. */
    static boolean looksRandom(String value) {
        if (value.contains(" ") || IDENTIFIER.matcher(value).matches()) {
            return false;
        }
        for (Matcher run = RANDOM_RUN.matcher(value); run.find(); ) {
            int changes = 0;
            for (int i = run.start() + 1; i < run.end(); i++) {
                changes += Character.isDigit(value.charAt(i)) == Character.isDigit(value.charAt(i - 1)) ? 0 : 1;
            }
            if (changes >= 3) {
                return true;
            }
        }
        return false;
    }
}
