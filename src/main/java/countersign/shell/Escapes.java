package countersign.shell;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes of {@code $'...'}, which {@code printf} and {@code echo -e} nearly share. */
public final class Escapes {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([0-7]{1,3})|x\\{(\\p{XDigit}{1,8})}?|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{1,4})|U(\\p{XDigit}{1,8})|c(.)|(.))",
            Pattern.DOTALL);

    private Escapes() {}

    public static String decode(String text) {
        String decoded = ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
        int nul = decoded.indexOf(0);
        return nul < 0 ? decoded : decoded.substring(0, nul);
    }

    private static String meaning(MatchResult escape) {
        for (int group = 1; group <= 5; group++) {
            if (escape.group(group) != null) {
                long number = Long.parseLong(escape.group(group), group == 1 ? 8 : 16);
                long code = group <= 3 ? number & 0xff : number;
                return code <= Character.MAX_CODE_POINT ? Character.toString((int) code) : escape.group();
            }
        }
        if (escape.group(6) != null) {
            return Character.toString(escape.group(6).charAt(0) & 0x1f);
        }
        int known = "abeEfnrtv\\'\"?".indexOf(escape.group(7));
        return known < 0 ? escape.group() : String.valueOf("\007\b\033\033\f\n\r\t\013\\'\"?".charAt(known));
    }
}
