package countersign.call;

import countersign.text.BadInput;
import countersign.text.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a tool says of itself. */
public record Hints(boolean readOnly, boolean destructive, boolean idempotent, boolean openWorld) {
    public static final Hints CAUTIOUS = read(Json.object());

    /** A missing hint takes its cautious default, and unknown keys are ignored. */
    public static Hints read(JsonNode json) {
        if (!json.isObject()) {
            throw new BadInput("\"annotations\" must be an object");
        }
        return new Hints(
                read(json, Hint.READ_ONLY),
                read(json, Hint.DESTRUCTIVE),
                read(json, Hint.IDEMPOTENT),
                read(json, Hint.OPEN_WORLD));
    }

    public boolean get(Hint hint) {
        return switch (hint) {
            case READ_ONLY -> readOnly;
            case DESTRUCTIVE -> destructive;
            case IDEMPOTENT -> idempotent;
            case OPEN_WORLD -> openWorld;
        };
    }

    /** Whether the tool now promises less than it did when a grant was made. Idempotence is no safety promise. */
    public boolean weakerThan(Hints before) {
        return (before.readOnly && !readOnly)
                || (!before.destructive && destructive)
                || (!before.openWorld && openWorld);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (Hint hint : Hint.values()) {
            json.put(hint.key(), get(hint));
        }
        return json;
    }

    private static boolean read(JsonNode json, Hint hint) {
        JsonNode value = json.path(hint.key());
        if (!value.isMissingNode() && !value.isBoolean()) {
            throw new BadInput("\"" + hint.key() + "\" must be true or false");
        }
        return value.isBoolean() ? value.booleanValue() : hint.cautious();
    }
}
