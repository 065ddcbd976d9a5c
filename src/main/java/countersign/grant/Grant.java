package countersign.grant;

import countersign.call.Hints;
import countersign.text.Json;
import countersign.text.Secrets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * An entry that a person allowed or refused.
 *
 * @param annotations what the tool said of itself at the time
 * @param json the stored form, with any fields that the reader does not know
 */
public record Grant(Entry entry, @Nullable Hints annotations, ObjectNode json) implements Member {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private static final int MAX_REASON = 1000;

    public static Grant of(Entry entry, Scope scope, Instant at) {
        ObjectNode json = Json.object().set("entry", EntryJson.write(entry));
        return new Grant(entry, null, json.put("grantedAt", TIME.format(at)).put("scope", scope.key()));
    }

    /** Null when the stored text is not a time. */
    public @Nullable Instant grantedAt() {
        try {
            return Instant.parse(json.path("grantedAt").stringValue(""));
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    /** The masked call behind an entry that is stored by digest. */
    public @Nullable String preview() {
        return json.path("preview").isString() ? json.path("preview").stringValue() : null;
    }

    /** What an agent is told with this refusal; empty if nothing. Masked again, since anyone may have written the file. */
    public String reason() {
        return masked(json.path("reason").stringValue(""));
    }

    public Grant withReason(String reason) {
        ObjectNode copy = json.deepCopy();
        return new Grant(
                entry, annotations, reason.isBlank() ? copy.without("reason") : copy.put("reason", masked(reason)));
    }

    public Grant withEntry(Entry edited) {
        ObjectNode copy = json.deepCopy().set("entry", EntryJson.write(edited));
        if (entry.matcher() == Entry.Match.SHA256 && !edited.equals(entry)) {
            copy.remove("preview");
        }
        return new Grant(edited, annotations, copy);
    }

    public Grant withScope(Scope scope) {
        return new Grant(entry, annotations, json.deepCopy().put("scope", scope.key()));
    }

    public Grant withAnnotations(Hints hints) {
        return new Grant(entry, hints, json.deepCopy().set("annotations", hints.toJson()));
    }

    public Grant withPreview(String preview) {
        return new Grant(entry, annotations, json.deepCopy().put("preview", preview));
    }

    private static String masked(String reason) {
        return Secrets.maskedStart(reason.strip(), MAX_REASON);
    }
}
