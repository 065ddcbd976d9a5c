package countersign.project.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code window} section of {@code config.json}.
 *
 * @param notifications whether the desktop announces a new call, and an agent that waits in its terminal
 * @param sound whether those are heard
 * @param notifyFinished whether the end of a turn is announced like them
 */
public record WindowSettings(Colours theme, boolean notifications, boolean sound, boolean notifyFinished) {
    public static final WindowSettings DEFAULT = new WindowSettings(Colours.SYSTEM, true, false, false);

    private static final String MEANWHILE = "The default is used.";

    public enum Colours {
        SYSTEM,
        LIGHT,
        DARK;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static WindowSettings read(ObjectNode config, Consumer<String> mistakes) {
        var section =
                new Section(config, "window", List.of("theme", "notifications", "sound", "notifyFinished"), mistakes);
        Optional<Colours> theme = Stream.of(Colours.values())
                .filter(colours -> colours.key().equals(section.get("theme").stringValue(null)))
                .findFirst();
        if (!section.get("theme").isMissingNode() && theme.isEmpty()) {
            section.mistake("theme", "\"system\", \"light\" or \"dark\"", MEANWHILE);
        }
        return new WindowSettings(
                theme.orElse(DEFAULT.theme()),
                section.flag("notifications", MEANWHILE).orElse(DEFAULT.notifications()),
                section.flag("sound", MEANWHILE).orElse(DEFAULT.sound()),
                section.flag("notifyFinished", MEANWHILE).orElse(DEFAULT.notifyFinished()));
    }
}
