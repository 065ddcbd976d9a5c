package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a written host can mean. Nothing here looks a name up.
 *
 * @param readings canonical forms, a browser's first
 * @param certain whether common parsers all take the first reading
 * @param unknown whether it may be a valid host that is not among the readings
 */
record HostName(List<String> readings, boolean certain, boolean unknown) {
    private static final HostName UNKNOWN = new HostName(List.of(), false, true);
    static final HostName NONE = new HostName(List.of(), false);

    /** Well past the 253 characters of a DNS name, whatever normalising does to it. */
    private static final int MAX_LENGTH = 1024;

    private static final Pattern IGNORED = Pattern.compile(
            "[\\p{Cf}\\u034F\\u115F\\u1160\\u17B4\\u17B5\\u180B-\\u180F\\u3164\\uFE00-\\uFE0F\\uFFA0\\x{E0100}-\\x{E01EF}"
                    + "&&[^\\u200C\\u200D]]");
    private static final Pattern PADDING = Pattern.compile("(?<![^.])(0x)?0{12,}+");
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9_.-]++");
    private static final Pattern FORBIDDEN = Pattern.compile("[\\x00-\\x20\\x7F#%/:<>?@\\[\\\\\\]^|\\uFFFD]");
    private static final Pattern NUMBER = Pattern.compile("\\d++|0x\\p{XDigit}*+");

    private HostName(List<String> readings, boolean certain) {
        this(readings, certain, false);
    }

    static HostName read(String written) {
        try {
            if (written.startsWith("[")) {
                return ipv6(written);
            }
            if (written.indexOf('%') >= 0) {
                return domain(URLDecoder.decode(written.replace("+", "%2B"), UTF_8))
                        .doubted();
            }
            return domain(written);
        } catch (IllegalArgumentException notAHost) {
            return NONE;
        }
    }

    @Nullable
    String canonical() {
        return readings.isEmpty() ? null : readings.getFirst();
    }

    HostName doubted() {
        return new HostName(readings, false, unknown);
    }

    HostName or(HostName other) {
        return new HostName(
                Stream.concat(readings.stream(), other.readings.stream())
                        .distinct()
                        .toList(),
                false,
                unknown || other.unknown);
    }

    private static HostName domain(String written) {
        if (written.chars().allMatch(c -> c < 0x80)) {
            return ascii(written.toLowerCase(Locale.ROOT));
        }
        String mapped = mapped(written);
        if (mapped.length() > MAX_LENGTH) {
            return NONE;
        }
        var labels = new StringJoiner(".");
        for (String label : mapped.split("\\.", -1)) {
            String encoded = encode(label);
            if (encoded == null) {
                return UNKNOWN;
            }
            labels.add(encoded);
        }
        HostName modern = FORBIDDEN.matcher(mapped).find() ? NONE : ascii(labels.toString());
        HostName old = idna2003(written);
        return modern.equals(old) ? modern : modern.or(old);
    }

    /** Null where the JDK would first make it another name, as "fass" of "faß". */
    private static @Nullable String encode(String label) {
        if (label.chars().allMatch(c -> c < 0x80)) {
            return label;
        }
        String encoded = IDN.toASCII(label, IDN.ALLOW_UNASSIGNED);
        return IDN.toUnicode(encoded, IDN.ALLOW_UNASSIGNED).equals(label) ? encoded : null;
    }

    /** Close to UTS 46. It is trusted only where the older standard, which the JDK has, gives the same name. */
    private static String mapped(String written) {
        String visible = IGNORED.matcher(written).replaceAll("");
        if (visible.length() > MAX_LENGTH) {
            return visible;
        }
        var folded = new StringBuilder();
        Normalizer.normalize(visible, Normalizer.Form.NFKC).codePoints().forEach(c -> folded.append(fold(c)));
        return Normalizer.normalize(folded, Normalizer.Form.NFKC).replace('。', '.');
    }

    /** Unicode's case folding, which the JDK lacks, but for the letters that UTS 46 keeps. */
    private static String fold(int c) {
        String letter = Character.toString(c);
        if ("ßςı".contains(letter)) {
            return letter;
        }
        String upper = letter.toUpperCase(Locale.ROOT);
        return Character.UnicodeScript.of(c) == Character.UnicodeScript.CHEROKEE
                ? upper
                : upper.toLowerCase(Locale.ROOT);
    }

    private static HostName idna2003(String written) {
        try {
            return written.length() > MAX_LENGTH
                    ? NONE
                    : ascii(IDN.toASCII(written).toLowerCase(Locale.ROOT));
        } catch (IllegalArgumentException refused) {
            return NONE;
        }
    }

    private static HostName ascii(String lowerCase) {
        int end = lowerCase.length();
        while (lowerCase.startsWith(".", end - 1)) {
            end--;
        }
        String name = lowerCase.substring(0, end);
        boolean plain = PLAIN.matcher(name).matches();
        if (name.isEmpty() || (!plain && FORBIDDEN.matcher(name).find())) {
            return NONE;
        }
        if (NUMBER.matcher(name.substring(name.lastIndexOf('.') + 1)).matches()) {
            // Browsers and C read 010 as eight, other libraries as ten or as a name.
            String number = (PADDING.matcher(name).replaceAll("$100000000000") + ".").replace("0x.", "0.");
            String address = Inet4Address.ofPosixLiteral(number.substring(0, number.length() - 1))
                    .getHostAddress();
            return new HostName(List.of(address), address.equals(lowerCase));
        }
        boolean emptyLabel = lowerCase.startsWith(".") || lowerCase.contains("..");
        return name.length() > MAX_LENGTH ? NONE : new HostName(List.of(name), plain && !emptyLabel);
    }

    private static HostName ipv6(String written) {
        int zone = written.indexOf('%');
        if (zone >= 0) {
            return ipv6(written.substring(0, zone) + "]").doubted();
        }
        InetAddress address = Inet6Address.ofLiteral(written);
        if (address instanceof Inet4Address) {
            // An IPv4 address in IPv6 clothes reaches the same machine.
            return new HostName(List.of(address.getHostAddress()), false);
        }
        String groups = ":" + address.getHostAddress() + ":";
        for (int zeros = 8; zeros > 1 && !groups.contains("::"); zeros--) {
            String run = ":0".repeat(zeros) + ":";
            int at = groups.indexOf(run);
            if (at >= 0) {
                groups = groups.substring(0, at) + "::" + groups.substring(at + run.length());
            }
        }
        String shortest =
                groups.substring(groups.startsWith("::") ? 0 : 1, groups.length() - (groups.endsWith("::") ? 0 : 1));
        return new HostName(List.of("[" + shortest + "]"), !written.contains("."));
    }
}
