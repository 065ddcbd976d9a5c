package countersign.policy;

import countersign.shell.Part;
import org.jspecify.annotations.Nullable;

/**
 * How one part of a command stands with the allow rules.
 *
 * @param rule the rule that covers it
 * @param free whether it needs no rule, being a {@code cd} inside the project
 * @param obstacle why no {@code shell} entry can cover it, as the end of a sentence: "it redirects to or from a file"
 */
public record PartCover(
        Part part,
        @Nullable Rule rule,
        boolean free,
        @Nullable String obstacle) {
    public boolean isCovered() {
        return rule != null || free;
    }
}
