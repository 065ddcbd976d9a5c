package countersign.text;

/** Anchored patterns whose only wildcard is {@code *}. */
public final class Glob {
    private Glob() {}

    /** Takes each stretch between stars at its first place, which never needs to be undone. */
    public static boolean matches(String glob, String text) {
        int star = glob.indexOf('*');
        if (star < 0) {
            return glob.equals(text);
        }
        int tail = glob.lastIndexOf('*') + 1;
        int end = text.length() - (glob.length() - tail);
        if (end < star
                || !text.regionMatches(0, glob, 0, star)
                || !text.regionMatches(end, glob, tail, glob.length() - tail)) {
            return false;
        }
        int at = star;
        for (int next = glob.indexOf('*', star + 1); next >= 0; next = glob.indexOf('*', star + 1)) {
            String piece = glob.substring(star + 1, next);
            int found = text.indexOf(piece, at, end);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
            star = next;
        }
        return true;
    }

    /** Whether some text matches both, given that each holds a star. */
    public static boolean overlap(String one, String other) {
        return (one.startsWith(head(other)) || other.startsWith(head(one)))
                && (one.endsWith(tail(other)) || other.endsWith(tail(one)));
    }

    public static String head(String glob) {
        int star = glob.indexOf('*');
        return star < 0 ? glob : glob.substring(0, star);
    }

    public static String tail(String glob) {
        return glob.substring(glob.lastIndexOf('*') + 1);
    }
}
