package countersign.call;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the part of a URL that names its host, in one pass over a text. */
final class UrlScanner {
    record Url(int start, int end, HostName host) {}

    /** After these, a browser takes any run of slashes and backslashes, even none, for "//". */
    private static final List<String> WEB_SCHEMES = List.of("http", "https", "ws", "wss", "ftp");

    /** What ends a URL in prose or markup, though a URL parser would read on. */
    private static final String CLOSERS = "\"'`()<>[]},;!*|’”»…、，；！？）」』】";

    private static final Pattern PLAIN_USER = Pattern.compile("[\\w.~%:+=$&!*-]*+");
    private static final Pattern PORT = Pattern.compile("(?::\\d{0,5}+[.:]*+)?");
    private static final Pattern MORE_HOST = Pattern.compile("[.。．｡%][^\\p{Punct}]");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*+:");

    private UrlScanner() {}

    static void scan(String text, Consumer<Url> found) {
        int mark = nextMark(text, 0);
        while (mark < text.length()) {
            boolean relative = text.charAt(mark) == '/';
            int start = skipSlashes(text, relative ? mark : mark + 1);
            int next = nextMark(text, start);
            int end = start;
            while (end < next && "/?#".indexOf(text.charAt(end)) < 0 && !Character.isWhitespace(text.charAt(end))) {
                end++;
            }
            boolean regular = start == mark + 3 && text.startsWith("://", mark);
            if (!regular && !relative && endsWithScheme(text, mark, "file")) {
                found.accept(new Url(start, start, HostName.NONE));
            } else if (relative) {
                Url url = inProse(text, start, end);
                // Without a dot it is far more likely a comment or a path.
                List<String> names = url.host().unknown()
                        ? List.of(text.substring(start, end))
                        : url.host().readings();
                if (names.stream().anyMatch(name -> name.contains(".") || name.contains(":"))) {
                    found.accept(new Url(url.start(), url.end(), url.host().doubted()));
                }
            } else if (start < end || start > mark + 1) {
                Url url = inProse(text, start, end);
                found.accept(
                        regular
                                ? url
                                : new Url(url.start(), url.end(), url.host().doubted()));
            }
            mark = next;
        }
    }

    /**
     * The host that a WHATWG parser finds when given the whole text.
     *
     * @param urlField whether to read "example.com/a" too, as tools do that supply a missing scheme
     */
    static HostName whole(String text, boolean urlField) {
        if (!urlField && text.indexOf(':') < 0) {
            return HostName.NONE;
        }
        String url = text.trim().replace("\t", "").replace("\n", "").replace("\r", "");
        Matcher scheme = SCHEME.matcher(url);
        int afterScheme = scheme.lookingAt() ? scheme.end() : 0;
        boolean regular = afterScheme > 0 && url.startsWith("//", afterScheme);
        if (!regular && !(afterScheme > 0 && endsWithWebScheme(url, afterScheme - 1))) {
            if (!urlField || skipSlashes(url, 0) == 1) {
                return HostName.NONE;
            }
            afterScheme = 0;
        }
        int start = skipSlashes(url, afterScheme);
        if (start != afterScheme + 2 && afterScheme > 0 && endsWithScheme(url, afterScheme - 1, "file")) {
            return HostName.NONE;
        }
        int end = start;
        while (end < url.length() && "/\\?#".indexOf(url.charAt(end)) < 0) {
            end++;
        }
        String authority = url.substring(start, end);
        HostName host = hostOf(authority);
        boolean plain = regular && start == afterScheme + 2 && text.trim().startsWith(url.substring(0, end));
        String port = authority.substring(hostEnd(authority, authority.lastIndexOf('@') + 1));
        // Prose may go on after the port, but a field for a URL holds nothing else.
        plain &= !urlField || PORT.matcher(port).matches();
        return plain && hasPlainUser(authority) && !url.startsWith("\\", end) ? host : host.doubted();
    }

    private static Url inProse(String text, int start, int end) {
        String written = text.substring(start, end);
        int backslash = written.indexOf('\\');
        String authority = backslash < 0 ? written : written.substring(0, backslash);
        int from = authority.lastIndexOf('@') + 1;
        int closer = closer(authority, from);
        int to = hostEnd(authority.substring(0, closer), from);
        // A sentence may end in several dots.
        while (to > from + 1 && authority.startsWith("..", to - 2)) {
            to--;
        }
        HostName host = HostName.read(authority.substring(from, to));
        boolean plain = backslash < 0
                && hasPlainUser(authority)
                && PORT.matcher(authority.substring(hostEnd(authority.substring(0, closer), from), closer))
                        .matches()
                && !MORE_HOST.matcher(authority).find(closer);
        if (!plain) {
            host = host.or(hostOf(authority))
                    .or(hostOf(written))
                    .or(hostOf(authority.substring(0, closer(authority, 0))));
        }
        return new Url(start + from, start + to, host);
    }

    private static boolean hasPlainUser(String authority) {
        int at = authority.lastIndexOf('@');
        return at < 0 || PLAIN_USER.matcher(authority).region(0, at).matches();
    }

    private static HostName hostOf(String authority) {
        int from = authority.lastIndexOf('@') + 1;
        return HostName.read(authority.substring(from, hostEnd(authority, from)));
    }

    private static int hostEnd(String authority, int from) {
        int colon = authority.indexOf(':', afterBrackets(authority, from));
        return colon < 0 ? authority.length() : colon;
    }

    private static int closer(String authority, int from) {
        int at = afterBrackets(authority, from);
        while (at < authority.length() && CLOSERS.indexOf(authority.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    private static int afterBrackets(String authority, int from) {
        return authority.startsWith("[", from) ? Math.max(from, authority.indexOf(']', from) + 1) : from;
    }

    /** The next colon that ends a scheme, or "//" that opens a word; the text's length if there is none. */
    private static int nextMark(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ':' && i > 0) {
                if (text.startsWith("//", i + 1)
                        || endsWithWebScheme(text, i)
                        || (text.startsWith("/", i + 1) && endsWithScheme(text, i, "file"))) {
                    return i;
                }
            } else if (c == '/' && text.startsWith("//", i)) {
                if (i == 0 || text.charAt(i - 1) <= ' ' || "\"'`(<=".indexOf(text.charAt(i - 1)) >= 0) {
                    return i;
                }
            }
        }
        return text.length();
    }

    private static boolean endsWithWebScheme(String text, int colon) {
        for (String scheme : WEB_SCHEMES) {
            if (endsWithScheme(text, colon, scheme)) {
                return true;
            }
        }
        return false;
    }

    private static boolean endsWithScheme(String text, int colon, String scheme) {
        int start = colon - scheme.length();
        return text.regionMatches(true, start, scheme, 0, scheme.length())
                && (start == 0 || text.charAt(start - 1) > 'z' || !Character.isLetter(text.charAt(start - 1)));
    }

    private static int skipSlashes(String text, int from) {
        int at = from;
        while (at < text.length() && (text.charAt(at) == '/' || text.charAt(at) == '\\')) {
            at++;
        }
        return at;
    }
}
