package countersign.text.secret;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Secrets that their own shape gives away. No pattern reads far and then fails, which keeps the search linear. */
final class KnownFormats {
    private static final Pattern TOKEN = Pattern.compile(String.join(
            "|",
            "(?:gh[pousr]_|github_pat_)\\w{20,}+", // GitHub
            "gl(?:pat|dt|rt|ptt|cbt|oas|ft|soat|agent)-[\\w-]{16}[\\w.-]*+", // GitLab
            "sk-(?:ant|proj|svcacct|admin|or)-[\\w-]{16,}+", // Anthropic, OpenAI, OpenRouter
            "sk-(?=[\\w-]{0,40}[A-Z0-9])[\\w-]{0,12}[A-Za-z0-9]{16}[\\w-]*+",
            "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])", // AWS
            "(?:AIza|GOCSPX-|ya29\\.|1//0)[\\w-]{20}[\\w.-]*+", // Google
            "(?:xox[abeoprs]|xapp)-\\d[\\w-]{8,}+", // Slack
            "(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{10,}+", // Stripe
            "(?:npm|hf|gsk|r8|ntn|secret|sbp|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|rubygems|pscale_(?:tkn|pw))_[A-Za-z0-9]{30,}+",
            "(?:xai|pplx|tvly|pul)-[A-Za-z0-9]{30,}+",
            "(?:pypi-Ag|dckr_pat_|sntry[su]_|glsa_|glc_|lsv2_|sb_secret_|tskey-|nvapi-|PMAK-|ATATT|hv[sb]\\.|AGE-SECRET-KEY-1)[\\w=+-]{20,}+",
            "(?:dapi|SK)[0-9a-f]{32}(?![A-Za-z0-9])", // Databricks, Twilio
            "SG\\.[\\w-]{16,32}\\.[\\w-]{16,}+", // SendGrid
            "(?:bot)?\\d{8,10}:AA[\\w-]{30,}+", // Telegram
            "eyJ[\\w-]{8,1000}+(?:\\.|(?=[\\w-]))[\\w-]*+(?:\\.[\\w-]++){0,3}")); // JWT

    private static final Pattern AFTER_SCHEME = Pattern.compile(String.join(
            "|",
            "[^\\s/:\"'<>]{0,256}+:(?!\\d{1,5}[/?#,\"'])([^\\s/\"'<>]{1,2048})@",
            "([A-Za-z0-9]{32,256}+)@",
            "hooks\\.slack\\.com/(?:services|workflows|triggers)/([\\w/]{20,}+)",
            "discord(?:app)?\\.com/api/webhooks/\\d{1,30}/([\\w-]{20,}+)"));

    /** A line of PostgreSQL's password file, from the end of its host: port, database, user and password. */
    private static final Pattern PGPASS = Pattern.compile(
            ":(?:\\d{4,5}|\\*):(?:[A-Za-z_][\\w-]{0,62}+|\\*):(?:[A-Za-z_][\\w@.-]{0,99}+|\\*):((?:\\\\[:\\\\]|[^\\s\"'\\\\]){1,400}+)");

    private static final Pattern BEARER = Pattern.compile("[Bb]earer ([\\w.~+/=-]{6,}+)");
    private static final Pattern KEY_BEGIN = Pattern.compile("-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----");

    /** A key's first characters, past the quotes, escapes, diff marks or line number that its line may have. */
    private static final Pattern KEY_BODY =
            Pattern.compile("(?:[\\s\"'+,#>*-]|\\\\{1,4}[rn]|\\d{1,6}[\\t:→]){0,80}+([\\w/][\\w+/=:-]{7})");

    private KnownFormats() {}

    static void mark(String text, BitSet secret) {
        tokens(text, secret);
        for (int at = text.indexOf("://"); at >= 0; at = text.indexOf("://", at + 3)) {
            Matcher url = AFTER_SCHEME.matcher(text).region(at + 3, text.length());
            for (int group = url.lookingAt() ? url.groupCount() : 0; group > 0; group--) {
                if (url.start(group) >= 0 && !Values.isStandIn(url.group(group))) {
                    secret.set(url.start(group), url.end(group));
                }
            }
        }
        for (Matcher line = PGPASS.matcher(text); line.find(); ) {
            if (!Values.isStandIn(line.group(1))) {
                secret.set(line.start(1), line.end(1));
            }
        }
        if (text.contains("earer ")) {
            for (Matcher bearer = BEARER.matcher(text); bearer.find(); ) {
                if (Values.looksMadeUp(bearer.group(1)) && !Values.isStandIn(bearer.group(1))) {
                    secret.set(bearer.start(1), bearer.end(1));
                }
            }
        }
        if (text.contains("PRIVATE KEY")) {
            privateKeys(text, secret);
        }
    }

    private static void tokens(String text, BitSet secret) {
        Matcher token = TOKEN.matcher(text);
        for (int at = 0; at + 14 < text.length(); at++) {
            if (Character.isLetterOrDigit(text.charAt(at))
                    && startsWord(text, at)
                    && hasRoom(text, at)
                    && token.region(at, text.length()).lookingAt()) {
                secret.set(at, token.end());
                at = token.end() - 1;
            }
        }
    }

    /** Also after an escape such as \n or %20, whose last character is no part of the word. */
    private static boolean startsWord(String text, int at) {
        return at == 0
                || text.charAt(at - 1) > 'z'
                || !Character.isLetterOrDigit(text.charAt(at - 1))
                || (at > 1 && text.charAt(at - 2) == '\\')
                || (at > 2 && text.charAt(at - 3) == '%');
    }

    /** Spares the pattern the short words that most text consists of. */
    private static boolean hasRoom(String text, int at) {
        for (int i = at; i < at + 14; i++) {
            if (text.charAt(i) < '+') {
                return false;
            }
        }
        return true;
    }

    /** A key without its last line is masked to the end of the text. */
    private static void privateKeys(String text, BitSet secret) {
        Matcher begin = KEY_BEGIN.matcher(text);
        for (int from = 0; begin.find(from); ) {
            Matcher body = KEY_BODY.matcher(text).region(begin.end(), text.length());
            from = begin.end();
            if (body.lookingAt()) {
                int last = text.indexOf("-----END ", body.start(1));
                from = last < 0 ? text.length() : last;
                secret.set(body.start(1), text.charAt(from - 1) == '\n' ? from - 1 : from);
            }
        }
    }
}
