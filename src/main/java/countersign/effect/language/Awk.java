package countersign.effect.language;

import java.util.Set;

/** Tells whether an awk program only reads its input and prints. */
public final class Awk {

    /** These run, load or open something, or give the environment away. */
    private static final Set<String> REACHING =
            Set.of("system", "getline", "ENVIRON", "ARGV", "ARGC", "SYMTAB", "PROCINFO", "extension");

    private static final Set<String> BEFORE_REGEXP =
            Set.of("print", "printf", "return", "exit", "case", "in", "else", "do");

    /** Each slash may take a look at the rest of its line. */
    private static final int MAX_LENGTH = 4096;

    private Awk() {}

    public static boolean onlyPrints(String program) {
        if (program.length() > MAX_LENGTH) {
            return false;
        }
        boolean printing = false;
        int depth = 0;
        char last = ';';
        for (int at = 0; at < program.length(); at++) {
            char c = program.charAt(at);
            // Awks disagree on whether a slash after these divides, so it has to be clear that nothing hides behind it.
            if (c == '/' && (last == ')' || last == '?') && mayHide(program, at)) {
                return false;
            }
            if (c == '"' || (c == '/' && "a)]?".indexOf(last) < 0)) {
                at = closing(program, at);
                if (at < 0) {
                    return false;
                }
                last = 'a';
            } else if (c == '#') {
                at = lineEnd(program, at) - 1;
            } else if (Character.isLetter(c) || c == '_') {
                int end = at;
                while (end < program.length()
                        && (Character.isLetterOrDigit(program.charAt(end)) || program.charAt(end) == '_')) {
                    end++;
                }
                String name = program.substring(at, end);
                if (REACHING.stream().anyMatch(name::endsWith)) {
                    return false;
                }
                if (name.endsWith("print") || name.endsWith("printf")) {
                    printing = true;
                    depth = 0;
                }
                last = BEFORE_REGEXP.contains(name) ? ' ' : name.equals("length") ? '?' : 'a';
                at = end - 1;
            } else if (program.startsWith("||", at) || program.startsWith("++", at) || program.startsWith("--", at)) {
                at++;
                last = c == '|' ? '|' : '?';
            } else if (c == '|' || c == '@' || c == '\\' || (c == '>' && printing && depth <= 0)) {
                return false;
            } else if (c != ' ' && c != '\t') {
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
                printing &= c != ';' && c != '}' && !(c == '\n' && depth <= 0 && "a)]".indexOf(last) >= 0);
                last = Character.isDigit(c) || c == '.' ? 'a' : c == '?' ? ':' : c;
            }
        }
        return true;
    }

    /** Whether, on the rest of the line, a slash follows a quote or a comment, or one of those follows two slashes. */
    private static boolean mayHide(String program, int slash) {
        boolean quoted = false;
        int slashes = 0;
        for (int at = slash; at < program.length() && program.charAt(at) != '\n'; at++) {
            char c = program.charAt(at);
            quoted |= c == '"' || c == '#';
            slashes += c == '/' ? 1 : 0;
            if (quoted && (c == '/' || slashes > 1)) {
                return true;
            }
        }
        return false;
    }

    /** Where a string or regexp ends; -1 if it does not, or awks would disagree. */
    private static int closing(String program, int start) {
        char quote = program.charAt(start);
        boolean bracket = false;
        for (int at = start + 1; at < program.length() && program.charAt(at) != '\n'; at++) {
            char c = program.charAt(at);
            if (c == '\\') {
                at++;
            } else if (c == quote) {
                return bracket ? -1 : at;
            } else if (quote == '/' && c == '[' && !bracket) {
                bracket = true;
                at += program.startsWith("^]", at + 1) ? 2 : program.startsWith("]", at + 1) ? 1 : 0;
            } else if (bracket && program.startsWith("[:", at)) {
                at = Math.max(at, program.indexOf(":]", at) + 1);
            } else if (c == ']') {
                bracket = false;
            }
        }
        return -1;
    }

    private static int lineEnd(String program, int from) {
        int end = program.indexOf('\n', from);
        return end < 0 ? program.length() : end;
    }
}
