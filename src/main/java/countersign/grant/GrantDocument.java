package countersign.grant;

import countersign.text.BadInput;
import countersign.text.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The text of {@code conversations.grants}: {@code {"version":1,"allow":[],"deny":[]}}, or NULL when empty. */
public final class GrantDocument {
    private static final int VERSION = 1;

    /** The top-level fields, kept so that those we do not know survive an edit. */
    private final ObjectNode fields;

    private final Grants grants;

    private GrantDocument(ObjectNode fields, Grants grants) {
        this.fields = fields;
        this.grants = grants;
    }

    /** Never throws. What cannot be read holds no grants, and a malformed grant is skipped on its own. */
    public static GrantDocument read(@Nullable String stored, Dialect dialect) {
        if (stored == null || stored.isEmpty()) {
            return blank(Grants.NONE);
        }
        try {
            if (!(Json.parseLastKeyWins(stored) instanceof ObjectNode fields)) {
                return unreadable("it is not a JSON object");
            }
            JsonNode version = fields.path("version");
            if (!version.isNumber()) {
                return unreadable("it has no version number");
            }
            if (version.numberValue().doubleValue() != VERSION) {
                return unreadable("it has version " + version + ", and only version " + VERSION + " is known");
            }
            return new GrantDocument(
                    fields,
                    new Grants(
                            Member.readAll(fields.path("allow"), dialect),
                            Member.readAll(fields.path("deny"), dialect),
                            null));
        } catch (BadInput e) {
            return unreadable(e.getMessage());
        }
    }

    public static GrantDocument unreadable(String cause) {
        return blank(Grants.unreadable("The stored grants cannot be read: " + cause + "."));
    }

    public Grants grants() {
        return grants;
    }

    /** The grants of one list as they count: in this document every scope is {@code session}, whatever it claims. */
    public List<Grant> loaded(Side side) {
        return grants.on(side).stream()
                .map(grant -> grant.withScope(Scope.SESSION))
                .toList();
    }

    /** An unreadable document is replaced as a whole: the caller sets its text aside first. */
    public GrantDocument with(List<Change> changes) {
        Grants edited = grants.with(changes);
        return new GrantDocument(fields, new Grants(edited.allow(), edited.deny(), null));
    }

    /** Null when there is nothing to keep. */
    public @Nullable String write() {
        ObjectNode json = Json.object().setAll(fields);
        for (Side side : Side.granted()) {
            List<Member> members = grants.members(side);
            JsonNode stored = fields.path(side.key());
            // Something other than a list stays as it is until a grant needs its place.
            if (!members.isEmpty() || stored.isArray() || stored.isMissingNode()) {
                json.set(side.key(), Member.writeAll(members));
            }
        }
        boolean bare = json.size() == 3
                && json.path("allow").isArray()
                && json.path("deny").isArray();
        return grants.isEmpty() && bare ? null : Json.compact(json);
    }

    private static GrantDocument blank(Grants grants) {
        return new GrantDocument(Json.object().put("version", VERSION), grants);
    }
}
