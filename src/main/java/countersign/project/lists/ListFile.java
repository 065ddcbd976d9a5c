package countersign.project.lists;

import countersign.grant.Dialect;
import countersign.grant.Member;
import countersign.grant.StoreFailure;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The content of an allow-list or deny-list: {@code {"version":2,"grants":[]}}.
 *
 * @param fields the top-level fields, kept so that those we do not know survive an edit
 * @param problem why the file cannot be read; such a file is never overwritten
 */
public record ListFile(
        ObjectNode fields, List<Member> members, @Nullable String problem) {
    private static final int VERSION = 2;

    public static ListFile unreadable(String cause) {
        return new ListFile(Json.object(), List.of(), cause);
    }

    /** Throws {@link BadInput} if the JSON is not a list file. */
    public static ListFile read(JsonNode json, Dialect dialect) {
        if (!(json instanceof ObjectNode fields)) {
            throw new BadInput("it is not a JSON object");
        }
        JsonNode version = fields.path("version");
        // Gaunt Sloth never looks at the version, so its lists are in force whatever they say.
        if (dialect == Dialect.COUNTERSIGN
                && version.isNumber()
                && version.numberValue().doubleValue() > VERSION) {
            throw new BadInput("it has version " + version + ", and only version " + VERSION + " is known");
        }
        JsonNode grants = fields.path("grants");
        if (grants.isMissingNode() ? fields.valueStream().anyMatch(value -> !value.isEmpty()) : !grants.isArray()) {
            throw new BadInput("its entries must be in a list called \"grants\"");
        }
        return new ListFile(fields, Member.readAll(grants, dialect), null);
    }

    /** Throws {@link StoreFailure} if the file is unreadable. */
    public ObjectNode with(List<Member> edited) {
        if (problem != null) {
            throw new StoreFailure(problem);
        }
        return Json.object().setAll(fields).put("version", VERSION).set("grants", Member.writeAll(edited));
    }

    /** Why the list at {@code path}, or one of its entries, cannot be read. */
    @Nullable
    String damage(Path path) {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i) instanceof Member.Skipped skipped) {
                return "Entry " + (i + 1) + " of " + path + " cannot be read: " + skipped.cause() + ".";
            }
        }
        return problem;
    }

    static @Nullable String withRemedy(@Nullable String damage, String meanwhile) {
        return damage == null ? null : damage + " Until you correct the file in an editor, " + meanwhile;
    }
}
