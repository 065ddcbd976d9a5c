package countersign.text.secret;

import java.util.BitSet;

/** Runs every finder over a text and replaces what they mark. */
public final class SecretSpans {
    public static final String MASK = "••••";
    private static final int MAX_ROUNDS = 6;

    private SecretSpans() {}

    /** A mask can change how its neighbours read, so this goes on until nothing changes. */
    public static String mask(String text) {
        String current = text;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            String masked = replace(current, find(current));
            if (masked.equals(current)) {
                return current;
            }
            current = masked;
        }
        return MASK;
    }

    /** The positions of the characters that belong to a secret. */
    public static BitSet find(String text) {
        var secret = new BitSet();
        KnownFormats.mark(text, secret);
        var named = new NamedValues(text, secret);
        var options = new ProgramOptions(text, secret);
        for (int start = 0; start < text.length(); start++) {
            int end = start;
            while (end < text.length() && isNamePart(text.charAt(end))) {
                end++;
            }
            if (end - start > 1) {
                named.markAfter(start, end);
                options.markAfter(start, end);
            }
            start = end;
        }
        return secret;
    }

    /** The text with a mask for each marked run. Marks past its end are ignored. */
    public static String replace(String text, BitSet secret) {
        if (secret.isEmpty()) {
            return text;
        }
        var masked = new StringBuilder();
        int copied = 0;
        for (int at = secret.nextSetBit(0); at >= 0 && at < text.length(); at = secret.nextSetBit(copied)) {
            masked.append(text, copied, at).append(MASK);
            copied = Math.min(secret.nextClearBit(at), text.length());
        }
        return masked.append(text, copied, text.length()).toString();
    }

    private static boolean isNamePart(char c) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || c == '_' || c == '-';
    }
}
