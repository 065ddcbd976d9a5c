package countersign.grant.regexp;

import java.util.Locale;
import java.util.function.IntPredicate;

/** JavaScript's classes of characters. */
final class Units {
    private Units() {}

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    static boolean isWord(int c) {
        return isLetter(c) || isDigit(c) || c == '_';
    }

    static boolean isSpace(int c) {
        return (c >= '\t' && c <= '\r') || c == 0xFEFF || Character.isSpaceChar(c);
    }

    static boolean endsLine(int c) {
        return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
    }

    static boolean inAnyCase(IntPredicate set, int c) {
        int other = c;
        do {
            if (set.test(other)) {
                return true;
            }
            other = Cases.NEXT[other];
        } while (other != c);
        return false;
    }

    /** Built only once a pattern ignores case. */
    private static final class Cases {
        /** Links the units that share an upper case into a ring. */
        static final char[] NEXT = new char[0x10000];

        static {
            for (int c = 0; c < NEXT.length; c++) {
                NEXT[c] = (char) c;
            }
            for (int c = 0; c < NEXT.length; c++) {
                int upper = Character.toUpperCase(c);
                if (upper != c
                        && (c < 0x80 || upper >= 0x80)
                        && Character.toString(c).toUpperCase(Locale.ROOT).length() == 1) {
                    NEXT[c] = NEXT[upper];
                    NEXT[upper] = (char) c;
                }
            }
        }

        private Cases() {}
    }
}
