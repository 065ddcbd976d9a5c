package countersign.text.secret;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a variable's, field's or option's name says about its value. The last words decide: token_url is no token. */
enum NameKind {
    ORDINARY,
    /** Secret only if the value looks random: "key", "auth". */
    MAYBE,
    TOKEN,
    PASSWORD,
    /** A header whose value may have several words. */
    HEADER;

    private static final int TAIL = 48;
    private static final Pattern SUFFIX = Pattern.compile(
            "(?:_(?:prod|production|dev|staging|test|live|old|new|value|base|b64|base64|hex|hash|confirm|confirmation|field|input))?[_\\d]*+\\z");
    private static final Pattern PASSWORDS = Pattern.compile(
            "(?:pass_?(?:word|wd|phrase|code)s?|(?:ssh|store|key|require)pass|_pwd|(?:db|user|admin|root|smtp|mail|mysql|pg|redis|ftp|ssh|proxy|auth)_?(?:pass|pw))\\z");
    private static final Pattern TOKENS = Pattern.compile(
            "(?:token|secret|(?:api|secret|private|access|auth|signing|encryption|master|license|account|subscription|app|admin|role)_?key|client_key_data|(?:rediscli|basic)_auth|masterauth)\\z");
    private static final Pattern NO_SECRET = Pattern.compile(
            "_(?:(?:page|next|continuation|pagination|cursor|sync|max|min|num|per|pad|eos|bos|unk|sep|cls|mask|stop|start|end|cancel|cancellation|progress)_?token"
                    + "|(?:public|pub|primary|foreign|cache|sort|partition|idempotency|object|s3|row|issue|project)_key)\\z|_(?:no|ask|is|has|use|with|show)_[a-z]++\\z|^_pwd\\z");
    private static final Pattern MAYBES = Pattern.compile(
            "_(?:key|keys|auth|pass|pw|pwd|pat|credentials?|creds|secrets|tokens|sig|signature|jwt|bearer|session_?id|otp)\\z");
    private static final Pattern HEADERS = Pattern.compile("_(?:authorization|cookies?)\\z");
    private static final List<String> STEMS = List.of(
            "pass", "pw", "token", "secret", "key", "auth", "pat", "cred", "sig", "jwt", "bearer", "session", "otp",
            "cookie");

    static NameKind of(String name) {
        String tail = name.substring(Math.max(0, name.length() - TAIL));
        if (!hasStem(tail.toLowerCase(Locale.ROOT))) {
            return ORDINARY;
        }
        String words = SUFFIX.matcher(words(tail)).replaceFirst("");
        if (NO_SECRET.matcher(words).find()) {
            return words.equals("_pwd") ? MAYBE : ORDINARY;
        }
        if (PASSWORDS.matcher(words).find() || name.endsWith("_PASS")) {
            return PASSWORD;
        }
        if (TOKENS.matcher(words).find()) {
            return TOKEN;
        }
        if (HEADERS.matcher(words).find()) {
            return HEADER;
        }
        return MAYBES.matcher(words).find() ? MAYBE : ORDINARY;
    }

    private static boolean hasStem(String name) {
        for (String stem : STEMS) {
            if (name.contains(stem)) {
                return true;
            }
        }
        return false;
    }

    /** "X-Api-Key" and "xApiKey" both give "_x_api_key". */
    private static String words(String name) {
        var words = new StringBuilder("_");
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (i > 0 && Character.isUpperCase(c) && Character.isLowerCase(name.charAt(i - 1))) {
                words.append('_');
            }
            words.append(Character.isLetterOrDigit(c) ? Character.toLowerCase(c) : '_');
        }
        return words.toString();
    }
}
