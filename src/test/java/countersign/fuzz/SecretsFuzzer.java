package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Secrets;

/** The input is text about to be stored. */
public final class SecretsFuzzer {
    private static final String TOKEN = "ghp_" + "Zq7Xw2Lp9".repeat(4);

    private SecretsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = new String(data, UTF_8);
        String masked = Secrets.mask(text);
        if (!masked.equals(text)) {
            assertThat(masked).contains(Secrets.MASK);
        }
        assertThat(Promises.saved(masked)).as("no character is cut in two").isEqualTo(masked);
        assertThat(Secrets.maskedStart(text, 40).length()).isLessThanOrEqualTo(41);
        String around = text.replace("Zq7", "");
        assertThat(Secrets.mask(around + " " + TOKEN + " " + around)).doesNotContain("Zq7Xw2Lp9");
    }
}
