package countersign.grant;

import countersign.call.Hints;
import countersign.text.BadInput;
import countersign.text.Json;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One element of a stored list, kept whether or not it could be read, so that an edit elsewhere leaves it as it was. */
public sealed interface Member permits Grant, Member.Skipped, Member.Unaccepted {
    /** The element as stored. Not to be changed. */
    JsonNode json();

    /** What it says, whether or not that is in force; empty if it cannot be read. */
    default Optional<Grant> asGrant() {
        return switch (this) {
            case Grant grant -> Optional.of(grant);
            case Unaccepted(Grant grant) -> Optional.of(grant);
            case Skipped _ -> Optional.empty();
        };
    }

    /** An element that grants and refuses nothing, and why. */
    record Skipped(JsonNode json, String cause) implements Member {}

    /** An allow entry in a project's list that the person did not make here. It grants nothing until they accept it. */
    record Unaccepted(Grant grant) implements Member {
        @Override
        public JsonNode json() {
            return grant.json();
        }
    }

    /** The one reader of grants, for documents and project lists alike. */
    static Member read(JsonNode json, Dialect dialect) {
        try {
            if (!(json instanceof ObjectNode fields) || !fields.has("entry")) {
                throw new BadInput("a grant must be an object with an \"entry\"");
            }
            Entry entry = EntryJson.read(fields.get("entry"));
            dialect.check(entry);
            return new Grant(entry, fields.has("annotations") ? Hints.read(fields.get("annotations")) : null, fields);
        } catch (BadInput e) {
            return new Skipped(json, e.getMessage());
        }
    }

    /** A list that is not an array counts as empty. */
    static List<Member> readAll(JsonNode list, Dialect dialect) {
        return list.isArray()
                ? list.valueStream().map(json -> read(json, dialect)).toList()
                : List.of();
    }

    static ArrayNode writeAll(List<Member> members) {
        ArrayNode list = Json.array();
        members.forEach(member -> list.add(member.json()));
        return list;
    }
}
