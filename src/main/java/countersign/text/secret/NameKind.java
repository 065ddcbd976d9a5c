package countersign.text.secret;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a variable's, field's or option's name says about its value. token_url is no token, but TOKEN_GITHUB is. */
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
            "(?:_(?:prod|production|dev|staging|test|live|old|new|value|string|binary|base|b64|base64|hex|hash|confirm|confirmation|field|input))?[_\\d]*+\\z");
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
    /** A secret's name, then words that say which one it is. In code, "token" and "secret" alone often mean something else. */
    private static final Pattern QUALIFIED = Pattern.compile(
            "(?:(?<password>pass_?(?:word|wd|phrase)|(?:db|smtp|mail|mysql|pg|redis|ftp)_?(?:pass|pwd?))"
                    + "|(?:api|secret|private|access|signing|encryption|master|license)_?key|(?:client|app|api|jwt|webhook)_?secret"
                    + "|(?:access|auth|api|refresh|bot)_?token|(?<vague>_token|_secret))(?=_)");

    /** Words that make a name one for something about a secret: where it is, what it is called, or how it is handled. */
    private static final Pattern ABOUT = Pattern.compile(
            "_(?:file|filename|path|dir|folder|location|url|uri|endpoint|host|port|arn|ref|id|name|names|alias|label|title|text|hint"
                    + "|placeholder|prompt|message|msg|error|help|header|param|var|env_var|prefix|suffix|type|kind|format|mode|method"
                    + "|algorithm|alg|encoding|encoder|hasher|scheme|scope|scopes|issuer|audience|version|region|provider|manager|store"
                    + "|storage|backend|source|command|cmd|stdin|policy|regex|pattern|rules?|strength|length|len|size|bits|count|limit|budget"
                    + "|usage|min|max|rounds|attempts|ttl|age|timeout|lifetime|expiry|expires|expiration|interval|days|hours|minutes|seconds"
                    + "|ms|at|enabled|disabled|required|valid|reset|login|authentication|rotation|page|form|button|template)(?![a-z])");

    private static final List<String> STEMS = List.of(
            "pass", "pw", "token", "secret", "key", "auth", "pat", "cred", "sig", "jwt", "bearer", "session", "otp",
            "cookie", "salt");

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
        if (TOKENS.matcher(words).find() || name.endsWith("_SALT")) {
            return TOKEN;
        }
        if (HEADERS.matcher(words).find()) {
            return HEADER;
        }
        NameKind qualified = qualified(words, name.equals(name.toUpperCase(Locale.ROOT)));
        return qualified == ORDINARY && MAYBES.matcher(words).find() ? MAYBE : qualified;
    }

    private static NameKind qualified(String words, boolean variable) {
        Matcher secret = QUALIFIED.matcher(words);
        if (!secret.find()
                || ABOUT.matcher(words).find(secret.end())
                || NO_SECRET.matcher(words.substring(0, secret.end())).find()) {
            return ORDINARY;
        }
        if (secret.group("password") != null) {
            return PASSWORD;
        }
        return secret.group("vague") == null || variable ? TOKEN : MAYBE;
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
