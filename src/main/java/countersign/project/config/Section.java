package countersign.project.config;

import countersign.text.Visible;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One section of settings in {@code config.json}. A mistake in it is named, and costs only the setting that it is in. */
final class Section {
    private final String name;
    private final JsonNode json;
    private final List<String> keys;
    private final Consumer<String> mistakes;

    Section(ObjectNode config, String name, List<String> keys, Consumer<String> mistakes) {
        this.name = name;
        this.json = config.path(name);
        this.keys = keys;
        this.mistakes = mistakes;
        if (isGarbled()) {
            mistakes.accept("\"" + name + "\" must be an object.");
        }
        unknownKeys()
                .forEach(key -> mistakes.accept("\"%s\" has no key \"%s\"; use %s."
                        .formatted(name, Visible.line(key, 40), String.join(", ", keys))));
    }

    JsonNode get(String key) {
        return json.path(key);
    }

    /** Whether the key is absent, but may have been meant by a misspelt one with a value of this kind. */
    boolean mayBeMisspelt(String key, Predicate<JsonNode> kind) {
        return !json.has(key) && (isGarbled() || unknownKeys().map(json::path).anyMatch(kind));
    }

    /** {@code meanwhile} tells the person what holds until they correct it. */
    void mistake(String key, String expected, String meanwhile) {
        mistakes.accept(name + "." + key + " must be " + expected + ". " + meanwhile);
    }

    Optional<Boolean> flag(String key, String meanwhile) {
        if (json.has(key) && !get(key).isBoolean()) {
            mistake(key, "true or false", meanwhile);
        }
        return get(key).booleanValueOpt();
    }

    /** To JSON, 90.0 is the same number as 90. */
    Optional<Integer> count(String key, String meanwhile) {
        JsonNode value = get(key);
        double number = value.isNumber() ? value.numberValue().doubleValue() : 0;
        if (number > 0 && number == (int) number) {
            return Optional.of((int) number);
        }
        if (json.has(key)) {
            mistake(key, "a whole number above 0, without quotes", meanwhile);
        }
        return Optional.empty();
    }

    private boolean isGarbled() {
        return !json.isMissingNode() && !json.isObject();
    }

    private Stream<String> unknownKeys() {
        return json.propertyNames().stream().filter(key -> !keys.contains(key));
    }
}
