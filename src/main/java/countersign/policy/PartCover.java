package countersign.policy;

import countersign.shell.Part;
import org.jspecify.annotations.Nullable;

/**
 * How one part of a command stands with the allow rules.
 *
 * @param rule the rule that covers it
 * @param free whether it needs no rule, as a {@code cd} inside the project does
 * @param obstacle why only an exact grant can cover it, as the end of a sentence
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
