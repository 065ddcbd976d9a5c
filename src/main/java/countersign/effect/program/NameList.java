package countersign.effect.program;

import static java.util.Objects.requireNonNull;

import countersign.text.Glob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A list of names from the table's folder, some with stars, some with a regexp for their value after {@code =}. */
public final class NameList {

    /** A regexp takes stack for each repeat. */
    private static final int MAX_VALUE = 256;

    private static final Map<String, List<String>> SECTIONS = sections();

    private final Map<String, List<String>> plain = new HashMap<>();
    private final List<String> starred = new ArrayList<>();

    public NameList(String section) {
        for (String item : items(section)) {
            int equals = (item + "=").indexOf('=');
            if (item.substring(0, equals).contains("*")) {
                starred.add(item);
            } else {
                plain.computeIfAbsent(item.substring(0, equals), _ -> new ArrayList<>())
                        .add(item.substring(equals));
            }
        }
    }

    public static List<String> items(String section) {
        return requireNonNull(SECTIONS.get(section), section);
    }

    public boolean has(String name) {
        return has(name, null);
    }

    /** {@code value} is null where it is not known. */
    public boolean has(String name, @Nullable String value) {
        for (String wanted : plain.getOrDefault(name, List.of())) {
            if (wanted.isEmpty()
                    || (value != null && value.length() <= MAX_VALUE && value.matches(wanted.substring(1)))) {
                return true;
            }
        }
        for (String glob : starred) {
            if (Glob.matches(glob, name)) {
                return true;
            }
        }
        return false;
    }

    private static Map<String, List<String>> sections() {
        Map<String, List<String>> sections = new HashMap<>();
        List<String> items = new ArrayList<>();
        for (String line : Programs.resource("names").split("\n", -1)) {
            if (line.startsWith("[")) {
                items = new ArrayList<>();
                sections.put(line.substring(1, line.indexOf(']')), items);
            } else if (!line.startsWith("#")) {
                items.addAll(Programs.tokens(line));
            }
        }
        return sections;
    }
}
