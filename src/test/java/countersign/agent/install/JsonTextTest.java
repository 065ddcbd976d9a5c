package countersign.agent.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.node.ObjectNode;

class JsonTextTest {
    private static final List<String> GAPS = List.of("", "", " ", "\n", "\r\n\t", "\n  ");

    @Property(seed = "5", tries = 500)
    void anyEditGivesTheWantedValueAndKeepsEveryComment(@ForAll long seed) {
        var random = new Random(seed);
        String before = gap(random) + container(random, 3, true) + gap(random);
        ObjectNode wanted = new JsonText(container(random, 3, true), true).value();

        String after =
                new JsonText(before, true).edit(value -> value.removeAll().setAll(wanted));

        assertThat(new JsonText(after, true).value()).isEqualTo(wanted);
        assertThat(Comments.in(after)).extracting(String::strip).containsExactlyElementsOf(Comments.in(before));
    }

    private static String container(Random random, int depth, boolean object) {
        var parts = new StringJoiner(",");
        for (String key : List.of("a", "b", "c")) {
            if (random.nextBoolean()) {
                String value = depth > 0 && random.nextBoolean()
                        ? container(random, depth - 1, random.nextBoolean())
                        : List.of("1", "null", "\"//\\\",\"").get(random.nextInt(3));
                parts.add(gap(random) + (object ? "\"" + key + "\":" + gap(random) : "") + value + gap(random));
            }
        }
        return (object ? "{" : "[") + parts + gap(random) + (object ? "}" : "]");
    }

    private static String gap(Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> "// \"" + random.nextInt(100) + ",\n";
            case 1 -> "/* ],😀\n" + random.nextInt(100) + " */";
            default -> GAPS.get(random.nextInt(GAPS.size()));
        };
    }
}
