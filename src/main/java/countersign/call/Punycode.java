package countersign.call;

import java.util.Arrays;

/** RFC 3492 encoding alone. The JDK offers it only behind a mapping that turns "faß" into "fass", another host. */
final class Punycode {
    private static final String DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

    private Punycode() {}

    static String label(String label) {
        int[] points = label.codePoints().toArray();
        var out = new StringBuilder();
        Arrays.stream(points).filter(c -> c < 0x80).forEach(out::appendCodePoint);
        int basic = out.length();
        if (basic == points.length) {
            return label;
        }
        out.append(basic > 0 ? "-" : "");
        int done = basic;
        int bias = 72;
        int previous = 0x80;
        long delta = 0;
        for (int next :
                Arrays.stream(points).filter(c -> c >= 0x80).distinct().sorted().toArray()) {
            delta += (next - previous) * (done + 1L);
            for (int point : points) {
                if (point < next) {
                    delta++;
                } else if (point == next) {
                    appendNumber(out, delta, bias);
                    bias = adapt(delta / (done == basic ? 700 : 2), done + 1);
                    done++;
                    delta = 0;
                }
            }
            delta++;
            previous = next + 1;
        }
        return "xn--" + out;
    }

    private static void appendNumber(StringBuilder out, long number, int bias) {
        long rest = number;
        for (int k = 36; rest >= Math.clamp(k - (long) bias, 1, 26); k += 36) {
            int threshold = Math.clamp(k - (long) bias, 1, 26);
            out.append(DIGITS.charAt((int) (threshold + (rest - threshold) % (36 - threshold))));
            rest = (rest - threshold) / (36 - threshold);
        }
        out.append(DIGITS.charAt((int) rest));
    }

    private static int adapt(long damped, int count) {
        long delta = damped + damped / count;
        int k = 0;
        for (; delta > 455; k += 36) {
            delta /= 35;
        }
        return (int) (k + 36 * delta / (delta + 38));
    }
}
