package countersign.project.config;

import countersign.project.Home;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code history} section of {@code config.json}. A setting that cannot be read is empty. It does not take its
 * default, which could record what was not to be recorded, or delete what was to be kept.
 *
 * @param keepDays how long calls that no person answered stay in the history
 */
public record HistorySettings(Optional<Boolean> enabled, Optional<Integer> keepDays) {
    static final HistorySettings UNKNOWN = new HistorySettings(Optional.empty(), Optional.empty());

    private static final int DEFAULT_KEEP_DAYS = 90;

    static HistorySettings read(ObjectNode config, Consumer<String> mistakes) {
        var section = new Section(config, "history", List.of("enabled", "keepDays"), mistakes);
        return new HistorySettings(
                isLeftOut(section, "enabled", JsonNode::isBoolean)
                        ? Optional.of(true)
                        : section.flag("enabled", "Meanwhile a history that exists is kept up, and none is begun."),
                isLeftOut(section, "keepDays", JsonNode::isNumber)
                        ? Optional.of(DEFAULT_KEEP_DAYS)
                        : section.count("keepDays", "Meanwhile no call is deleted."));
    }

    /** While the setting cannot be read it may be saying no, so a history is carried on but never begun. */
    public boolean isKept(Home home) {
        return enabled.orElseGet(() -> Files.exists(home.database()));
    }

    private static boolean isLeftOut(Section section, String key, Predicate<JsonNode> kind) {
        return section.get(key).isMissingNode() && !section.mayBeMisspelt(key, kind);
    }
}
