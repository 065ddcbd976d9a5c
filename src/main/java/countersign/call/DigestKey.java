package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.text.BadInput;
import countersign.text.Sha256;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The secret that a stored digest is keyed with. Beside its masked preview, a plain digest would let anyone who sees the
 * list test guesses at the masked password.
 */
public final class DigestKey {
    private static final int BYTES = 32;
    private static final String ALGORITHM = "HmacSHA256";

    private final String secret;
    private final String prefix;

    /** Throws {@link BadInput} unless the secret is 64 hex digits. */
    public DigestKey(String secret) {
        if (!secret.matches("[0-9a-f]{64}")) {
            throw new BadInput("a key is 64 lowercase hex digits");
        }
        this.secret = secret;
        this.prefix = Sha256.of(secret).substring(0, 8) + ":";
    }

    public static DigestKey random() {
        byte[] secret = new byte[BYTES];
        new SecureRandom().nextBytes(secret);
        return new DigestKey(HexFormat.of().formatHex(secret));
    }

    public String secret() {
        return secret;
    }

    /** The pattern to store for a plain digest: the key's short name, a colon, and the keyed digest. */
    public String keyed(String digest) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(HexFormat.of().parseHex(secret), ALGORITHM));
            return prefix + HexFormat.of().formatHex(mac.doFinal(digest.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has " + ALGORITHM, e);
        }
    }

    public static boolean isKeyed(String pattern) {
        return pattern.contains(":");
    }

    /** Whether the pattern was keyed in another home, or with a key that is lost. It can then match no call. */
    public boolean isForeign(String pattern) {
        return isKeyed(pattern) && !pattern.startsWith(prefix);
    }
}
