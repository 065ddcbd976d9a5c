package countersign.project;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The {@code window} section of {@code config.json}. It decides no call, so a mistake in it costs only that setting.
 *
 * @param notifications whether the desktop announces a new call
 * @param sound whether a new call is heard
 */
public record WindowSettings(Colours theme, boolean notifications, boolean sound) {
    public static final WindowSettings DEFAULT = new WindowSettings(Colours.SYSTEM, true, false);

    private static final List<String> KEYS = List.of("theme", "notifications", "sound");

    public enum Colours {
        SYSTEM,
        LIGHT,
        DARK;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static WindowSettings read(JsonNode section, Consumer<String> mistakes) {
        if (!section.isMissingNode() && !section.isObject()) {
            mistakes.accept("\"window\" must be an object");
        }
        section.propertyNames().stream()
                .filter(key -> !KEYS.contains(key))
                .forEach(key -> mistakes.accept(Config.unknownKey("window", key, KEYS)));
        Optional<Colours> theme = Stream.of(Colours.values())
                .filter(colours -> colours.key().equals(section.path("theme").stringValue(null)))
                .findFirst();
        if (section.has("theme") && theme.isEmpty()) {
            mistakes.accept("window.theme must be \"system\", \"light\" or \"dark\"");
        }
        return new WindowSettings(
                theme.orElse(DEFAULT.theme()),
                flag(section, "notifications", DEFAULT.notifications(), mistakes),
                flag(section, "sound", DEFAULT.sound(), mistakes));
    }

    private static boolean flag(JsonNode section, String key, boolean otherwise, Consumer<String> mistakes) {
        if (section.has(key) && !section.path(key).isBoolean()) {
            mistakes.accept("window." + key + " must be true or false");
        }
        return section.path(key).booleanValue(otherwise);
    }
}
