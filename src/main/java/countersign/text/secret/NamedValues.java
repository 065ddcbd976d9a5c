package countersign.text.secret;

import java.util.BitSet;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Secrets that the name before them gives away: assignments, headers, long options, markup and prose. */
final class NamedValues {
    /** An unquoted value past this length is no word or identifier. Taking it unread also keeps the search linear. */
    private static final int LONG = 200;

    private static final Pattern ASSIGNMENT = Pattern.compile(String.join(
            "|",
            "\\\\?[\"']?,?\\s{1,40}+\\\\?[\"']?value\\\\?[\"']?[:=] ?",
            "(?<colon>: ?[&\\w]{1,12} = |(?:\\\\{0,3}[\"']]?)?[ \\t]{0,40}+(?::=|=>|\\?=|=(?![=~])|:(?![:?+]))[ \\t]{0,40}+)(?:[bfr$@](?=[\"']))?",
            "\\((?=[\"'])"));
    private static final Pattern ARGUMENT =
            Pattern.compile("(?:\\\\?[\"'], ?| \\\\\\r?\\n|[ \\t])[ \\t]{0,40}+(?![-<>|])");

    private static final Pattern SECOND_ARGUMENT = Pattern.compile("\\\\?[\"'],\\s{0,40}+(?=\\\\?[\"'])");

    private static final Pattern CALL = Pattern.compile("\\w\\(\\s{0,40}+\\\\?[\"'][\\w.:-]*+\\z");
    private static final Pattern FALLBACK = Pattern.compile("(?:[\"'][\\])])? (?:\\|\\||\\?\\?|\\?:|or) (?=[\"'])");
    private static final Pattern SHELL_DEFAULT = Pattern.compile(":[-=]([^}\\n]{0,400}+)}");
    private static final Pattern ELEMENT = Pattern.compile(">([^<\\n]++)</");
    private static final Pattern BLOCK = Pattern.compile("[|>][+-]?\\r?\\n( ++)");
    private static final Pattern SCHEME =
            Pattern.compile("(?i:bearer|basic|token|digest|negotiate|ntlm|bot|api-?key|key|oauth) ");
    private static final Pattern SETTER =
            Pattern.compile("(?:\\b(?:set|setenv|setx|define|ENV|-g?x)|\\blogin \\S++) \\z");
    private static final Pattern SENTENCE =
            Pattern.compile("(?: (?:for|of|to|on)(?: [\\w.@-]{1,40}+){1,3}?)? (is|was|to):? `?| `?");
    private static final Pattern CODE = Pattern.compile(
            "[!&*]?[A-Za-z_$][\\w.?:$>-]*+[(\\[<].*+|[A-Za-z_$]++[?!]?(?:\\.|->|::)[A-Za-z_.?!]++|[\\[{(].*+");
    private static final Pattern DOTTED = Pattern.compile("[\\w.?!]++");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_&]++[?!]?");
    private static final Pattern NO_VALUE = Pattern.compile(
            "(?i:str|string|int|bool|boolean|bytes|any|read|write|new|await|not|an?|the|is|in|on|or|and|to|flag|option|required|optional)[.,:;!?]?");
    private static final Pattern DESCRIPTION = Pattern.compile(
            "(?i:too|still|now|also|wrong|(?:in)?valid|(?:in)?correct|empty|blank|weak|strong|short|long|(?:re)?set|secure|safe"
                    + "|fine|ok|bad|good|t?here|unknown|visible|hidden|shown|sent|\\p{L}++(?<=ed|ing|ly))[.,:;!?]?");

    private final String text;
    private final BitSet secret;
    private int readTo;

    NamedValues(String text, BitSet secret) {
        this.text = text;
        this.secret = secret;
    }

    void markAfter(int start, int end) {
        if (start < readTo || end == text.length()) {
            return;
        }
        String name = text.substring(start, end);
        NameKind kind = NameKind.of(name);
        if (kind == NameKind.MAYBE
                && name.equalsIgnoreCase("key")
                && text.regionMatches(true, start - 4, "api ", 0, 4)) {
            kind = NameKind.TOKEN;
        } else if (name.equalsIgnoreCase("pwd") && charAt(start - 1) == ';') {
            kind = NameKind.PASSWORD;
        }
        if (kind == NameKind.ORDINARY) {
            return;
        }
        Matcher match;
        if (text.startsWith("${", start - 2) && (match = at(SHELL_DEFAULT, end)) != null) {
            markIf(kind, new Literal(match.start(1), match.end(1), true));
        } else if ((match = at(ASSIGNMENT, end)) != null) {
            if (charAt(end) != '(' || name.startsWith("set")) {
                assigned(kind, start, match);
            }
        } else if (((match = at(SECOND_ARGUMENT, end)) != null && follows(CALL, start))
                || (match = at(FALLBACK, end)) != null) {
            Literal value = Literal.at(text, match.end(), "");
            if (kind == NameKind.HEADER) {
                header(value, start);
            } else {
                markIf(kind, value);
            }
        } else if (charAt(start - 1) == '<' && (match = at(ELEMENT, end)) != null) {
            markIf(kind, new Literal(match.start(1), match.end(1), true));
        } else if ((name.startsWith("-") || follows(SETTER, start)) && (match = at(ARGUMENT, end)) != null) {
            Literal value = Literal.at(text, match.end(), ";&|)");
            if (value.quoted() || !(NO_VALUE.matcher(value.in(text)).matches() || isReference(value))) {
                markIf(kind, value);
            }
        } else if (kind != NameKind.HEADER && (match = at(SENTENCE, end)) != null) {
            told(kind, start, match);
        }
    }

    private void assigned(NameKind kind, int nameStart, Matcher separator) {
        int at = separator.end();
        String sign = separator.group();
        boolean tight = sign.equals("=");
        boolean inQuery = tight && "?&".indexOf(charAt(nameStart - 1)) >= 0;
        Matcher block = at(BLOCK, at);
        if (block != null && kind != NameKind.MAYBE) {
            block(block);
            return;
        }
        Literal value = Literal.at(text, at, inQuery ? "&#)" : charAt(nameStart - 1) == ';' ? ";" : "");
        if (kind == NameKind.HEADER) {
            header(value.quoted() ? value : Literal.restOfLine(text, at), nameStart);
        } else if (value.quoted() || inQuery) {
            markIf(kind, value);
        } else if (value.end() - at > LONG) {
            mark(value);
        } else if (!isReference(value)) {
            bare(kind, nameStart, sign, value);
        }
    }

    /** An unquoted value is a literal in a shell, an INI file and YAML, but an expression in code. */
    private void bare(NameKind kind, int nameStart, String sign, Literal whole) {
        int end = whole.end();
        while (end > whole.start() && ",;)}&|".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        var value = new Literal(whole.start(), end, false);
        String written = value.in(text);
        boolean variable = VARIABLE.matcher(written).matches()
                && !(written.length() >= 16 && NameKind.of(written) == NameKind.ORDINARY && !written.contains("_"));
        boolean environment = sign.equals("=") && !Character.isLowerCase(charAt(whole.start() - 2));
        boolean option = charAt(nameStart) == '-';
        // Code writes name=a.b only as an argument, which a comma or a bracket ends. With another sign, a.b could be
        // either, and a password is masked unless it ends as code does.
        boolean setting = DOTTED.matcher(written).matches()
                && (sign.equals("=")
                        ? ",)".indexOf(charAt(end)) < 0
                        : kind == NameKind.PASSWORD && ",);}".indexOf(charAt(end)) < 0);
        if (Values.isStandIn(whole.in(text))
                || (!environment && !option && !setting && CODE.matcher(written).matches())) {
            return;
        }
        if (environment || option || (!variable && !sign.equals(":"))) {
            markIf(kind, value);
        } else if (sign.equals(":")) {
            // With no space it is as likely an image's tag or a line number.
            if (Values.looksMadeUp(written) && written.length() >= 6) {
                markIf(kind, value);
            }
        } else if (",)}".indexOf(charAt(end)) < 0 && !NO_VALUE.matcher(written).matches()) {
            boolean continues = charAt(end) == ' ' && charAt(end + 1) != '#';
            if (sign.equals("=")
                    || (!continues && charAt(end) != ';' && !(sign.contains("=") && isName(written, kind)))) {
                markIf(kind, value);
            } else if (continues
                    && kind == NameKind.PASSWORD
                    && sign.equals(": ")
                    && startsLine(nameStart)
                    && Character.isLowerCase(charAt(value.start()))) {
                mark(Literal.restOfLine(text, value.start()));
            }
        }
    }

    private static boolean isName(String written, NameKind kind) {
        return kind != NameKind.PASSWORD || written.contains("_") || NameKind.of(written) != NameKind.ORDINARY;
    }

    private void header(Literal line, int nameStart) {
        Matcher scheme = at(SCHEME, line.start());
        int start = scheme == null ? line.start() : Math.min(scheme.end(), line.end());
        Literal first = Literal.at(text, start, "");
        boolean cookie =
                text.substring(nameStart, line.start()).toLowerCase(Locale.ROOT).contains("cookie");
        String word = text.substring(start, Math.min(first.end(), line.end()));
        boolean pairs = word.indexOf('=') > 0;
        boolean credential = cookie
                ? pairs
                        && !Values.isStandIn(
                                word.substring(word.indexOf('=') + 1).replace(";", ""))
                : scheme != null || Values.looksMadeUp(word);
        if ((credential || (line.quoted() && Values.looksMadeUp(word)))
                && !Values.isStandIn(word)
                && !CODE.matcher(word).matches()) {
            mark(new Literal(
                    start, line.quoted() || pairs || scheme == null ? line.end() : start + word.length(), false));
        } else if (line.end() - start > LONG) {
            mark(line);
        }
    }

    /** A YAML block: every line that is indented as far as the first. */
    private void block(Matcher opening) {
        String indent = opening.group(1);
        int end = opening.start(1) - 1;
        while (end < text.length() && text.startsWith(indent, end + 1)) {
            int next = text.indexOf('\n', end + 1);
            end = next < 0 ? text.length() : next;
        }
        mark(new Literal(opening.end(), end, false));
    }

    /** "my password is swordfish", "use token 3fA9...", but not "the password is wrong". */
    private void told(NameKind kind, int nameStart, Matcher link) {
        Literal value = Literal.at(text, link.end(), "");
        int end = value.end() - (!value.quoted() && ".,;".indexOf(charAt(value.end() - 1)) >= 0 ? 1 : 0);
        var trimmed = new Literal(value.start(), Math.max(end, value.start()), value.quoted());
        String written = trimmed.in(text);
        boolean password = kind == NameKind.PASSWORD;
        boolean stated = link.group(1) != null && kind != NameKind.MAYBE;
        boolean mixed = written.length() >= 6 && written.chars().anyMatch(Character::isDigit) && !written.contains("/");
        boolean plainWord = stated
                && password
                && !"to".equals(link.group(1))
                && !NO_VALUE.matcher(written).matches()
                && !DESCRIPTION.matcher(written).matches()
                && (charAt(end) != ' '
                        || Values.looksMadeUp(written)
                        || text.regionMatches(true, nameStart - 3, "my ", 0, 3));
        if (plainWord
                || (kind != NameKind.MAYBE && Values.looksRandom(written))
                || (stated && (mixed || (password && value.quoted()) || Values.looksRandom(written)))
                || (password && mixed && !written.contains("."))) {
            markIf(kind, trimmed);
        }
    }

    private boolean isReference(Literal value) {
        return text.startsWith("<", value.start()) || text.startsWith("`", value.start());
    }

    private boolean follows(Pattern lead, int nameStart) {
        return lead.matcher(text.substring(Math.max(0, nameStart - 64), nameStart))
                .find();
    }

    private boolean startsLine(int at) {
        int before = at - 1;
        while (charAt(before) == ' ') {
            before--;
        }
        return charAt(before) == '\n';
    }

    private void markIf(NameKind kind, Literal value) {
        if (Values.isSecret(kind, value.in(text))) {
            mark(value);
        } else if (!value.quoted()) {
            readTo = value.end() - value.start() > LONG ? value.end() : readTo;
        }
    }

    private void mark(Literal value) {
        secret.set(value.start(), value.end());
        readTo = value.end();
    }

    private @Nullable Matcher at(Pattern pattern, int at) {
        Matcher match = pattern.matcher(text).region(at, text.length());
        return match.lookingAt() ? match : null;
    }

    private char charAt(int at) {
        return at >= 0 && at < text.length() ? text.charAt(at) : '\n';
    }
}
