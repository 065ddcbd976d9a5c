package countersign.text.secret;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Short options and arguments that hold a password only for certain programs: mysql -p, but not mkdir -p.
 * This is for commands inside other text, such as a prompt or a script. A call's own command is also masked by the program table.
 */
final class ProgramOptions {
    private static final String LOGIN = "\\s(?:-p[ =]?)";

    /** For each program, what comes just before a secret. A group named "user" means that user:password follows. */
    private static final Map<String, Pattern> BEFORE_SECRET = table(
            "curl", "\\s(?:(?<user>-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])|-b (?=['\"]?[\\w-]{1,64}=))",
            "http https xh", "\\s(?<user>-a |--auth[ =])",
            "mysql mysqldump mysqladmin mysqlimport mariadb mariadb-dump 7z 7za unrar", "\\s-p(?=\\S)",
            "sshpass", "^\\s{1,9}(?:-v )?-p ?",
            "docker podman buildah nerdctl skopeo oras helm az oc cf", "^(?: registry| acr)? login\\b.{0,400}?" + LOGIN,
            "mongo mongosh mongodump mongorestore twine", LOGIN,
            "redis-cli valkey-cli", "\\s(?:-a|--pass|AUTH) ",
            "sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub", "\\s-P ?",
            "ldapsearch ldapadd ldapmodify", "\\s-w ",
            "smbclient", "\\s-U ?[\\w\\\\/.-]{1,64}%",
            "ssh-keygen", "\\s-[NP] ",
            "openssl", "\\s(?:-k |pass:)",
            "htpasswd", "^ -[a-zA-Z]{0,4}b[a-zA-Z]{0,4}(?: \\S{1,200}+){1,2} (?=\\S)",
            "gh", "^ secret set .{0,200}?\\s(?:-b|--body)[ =]",
            "vault cargo", "^ login (?!-)",
            "echo printf",
                    "^ (?:-n |['\"]%s['\"] )?(?=(?:\"[^\"]{1,400}+\"|'[^']{1,400}+'|\\S{1,400}+) ?\\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|;&\\n]{0,200}(?:--(?:password-stdin|with-token)|\\bsecrets? (?:set|put|create) |cargo login)))",
            "IDENTIFIED identified", "^ (?i:(?:with \\w{1,40} )?by) (?=\\\\?['\"])",
            "PASSWORD", "^ (?=\\\\?')");

    private final String text;
    private final BitSet secret;
    private final Map<Pattern, Integer> searchedTo = new HashMap<>();

    ProgramOptions(String text, BitSet secret) {
        this.text = text;
        this.secret = secret;
    }

    void markAfter(int start, int end) {
        Pattern before = end - start > 16 ? null : BEFORE_SECRET.get(text.substring(start, end));
        if (before == null || !text.startsWith(" ", end) || end < searchedTo.getOrDefault(before, 0)) {
            return;
        }
        boolean anchored = before.pattern().startsWith("^");
        int limit = anchored ? text.length() : commandEnd(end);
        Matcher option = before.matcher(text).region(end, limit);
        searchedTo.put(before, anchored ? end : limit);
        while (anchored ? option.lookingAt() : option.find()) {
            Literal value = Literal.at(text, option.end(), ";&|)");
            boolean withUser = before.namedGroups().containsKey("user") && option.group("user") != null;
            int colon = withUser ? value.in(text).indexOf(':') : -1;
            int from = value.start() + colon + 1;
            if (withUser && colon >= 0 && from == value.end() && Values.looksRandom(value.in(text))) {
                // An API key given as the user, with no password.
                secret.set(value.start(), from - 1);
            } else if ((!withUser || colon >= 0) && !Values.isStandIn(text.substring(from, value.end()))) {
                secret.set(from, value.end());
            }
            searchedTo.merge(before, value.end(), Math::max);
            if (anchored || value.end() >= limit) {
                return;
            }
            option.region(value.end(), limit);
        }
    }

    private int commandEnd(int from) {
        char quote = 0;
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\') {
                at += text.startsWith("\r\n", at + 1) ? 2 : 1;
            } else if (quote == 0 && "\n;|&".indexOf(c) >= 0) {
                return at;
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || c == '\'')) {
                quote = c;
            }
        }
        return text.length();
    }

    private static Map<String, Pattern> table(String... programsAndPatterns) {
        var table = new HashMap<String, Pattern>();
        for (int i = 0; i < programsAndPatterns.length; i += 2) {
            Pattern pattern = Pattern.compile(programsAndPatterns[i + 1], Pattern.DOTALL);
            for (String program : programsAndPatterns[i].split(" ", -1)) {
                table.put(program, pattern);
            }
        }
        return Map.copyOf(table);
    }
}
