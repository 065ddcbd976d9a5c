package countersign.ui.reading;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Subject;
import countersign.call.Tool;
import countersign.effect.Effects;
import countersign.ui.code.Listing;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A call of an agent's edit tools, as a diff against the file on disk. */
final class EditListing {
    private static final Set<String> WRITE_FIELDS = Set.of("file_path", "content");
    private static final Set<String> EDIT_FIELDS = Set.of("file_path", "old_string", "new_string", "replace_all");
    private static final Set<String> REPLACEMENT_FIELDS = Set.of("old_string", "new_string", "replace_all");

    /** Each is applied to the whole file. */
    private static final int MAX_EDITS = 500;

    /** Of one character with another, at worst. No other card can be shown while this one is worked out. */
    private static final long MAX_COMPARISONS = 2_000_000_000;

    private EditListing() {}

    /** Empty for any call whose shape is not known in full: that is shown as JSON, so that nothing in it is left out. */
    static Optional<Listing> of(Effects effects, Callouts findings) {
        Subject subject = effects.subject();
        Tool.Job job = subject.call().job();
        JsonNode input = subject.call().effectiveInput();
        if ((job != Tool.Job.WRITE && job != Tool.Job.EDIT && job != Tool.Job.PATCH)
                || effects.steps().getLast().obstacle() != null) {
            return Optional.empty();
        }
        if (job == Tool.Job.PATCH) {
            return Optional.of(PatchListing.of(
                    subject,
                    (input.isString() ? input : input.values().iterator().next()).stringValue(""),
                    findings));
        }
        String path = input.path("file_path").stringValue("");
        if (path.isEmpty()) {
            return Optional.empty();
        }
        // The tool decides which fields count, so that one which it ignores cannot pose as the change.
        if (job == Tool.Job.WRITE) {
            return input.path("content").isString() && findings.fields(input, WRITE_FIELDS, Callout.Level.NOTE)
                    ? Optional.of(write(subject, path, input.path("content").stringValue(), findings))
                    : Optional.empty();
        }
        boolean several =
                subject.call().name().equals("MultiEdit") && input.path("edits").isArray();
        List<JsonNode> edits = several ? List.copyOf(input.path("edits").values()) : List.of(input);
        if (subject.call().keys().call().length() > OnDisk.MAX_BYTES
                || edits.size() > MAX_EDITS
                || !edits.stream()
                        .allMatch(edit -> edit.path("old_string").isString()
                                && edit.path("new_string").isString()
                                && (!several || REPLACEMENT_FIELDS.containsAll(edit.propertyNames())))
                || !OnDisk.hasFewLines(edits.stream()
                        .map(edit -> edit.path("old_string").stringValue()
                                + edit.path("new_string").stringValue())
                        .collect(Collectors.joining()))) {
            return Optional.empty();
        }
        return findings.fields(input, several ? Set.of("file_path", "edits") : EDIT_FIELDS, Callout.Level.NOTE)
                ? Optional.of(replace(subject, path, edits))
                : Optional.empty();
    }

    private static Listing write(Subject subject, String path, String content, Callouts findings) {
        OnDisk disk = OnDisk.read(subject, path);
        String heading = disk.heading(subject, disk.exists() ? "Overwrite" : "Write", path);
        if (!OnDisk.isComparable(content)) {
            findings.add(Callout.Level.NOTE, "Too large for a diff", heading, Callout.NOWHERE);
            return Listing.plain(content);
        }
        var out = new DiffWriter();
        out.heading(heading);
        if (disk.text() == null && content.isEmpty()) {
            out.remark("An empty file.");
        } else {
            out.diff(requireNonNullElse(disk.text(), ""), content);
        }
        return out.listing();
    }

    private static Listing replace(Subject subject, String path, List<JsonNode> edits) {
        OnDisk disk = OnDisk.read(subject, path);
        var out = new DiffWriter();
        out.heading(disk.heading(subject, "Edit", path));
        // The agents match against LF and keep the file's own line ends.
        String before = disk.text() == null ? null : disk.text().replace("\r\n", "\n");
        String after = before;
        long comparisons = 0;
        for (int i = 0; i < edits.size() && after != null; i++) {
            comparisons += (long) after.length()
                    * edits.get(i).path("old_string").stringValue().length();
            after = comparisons > MAX_COMPARISONS ? null : replaced(after, edits.get(i));
        }
        if (before != null && after != null && OnDisk.hasFewLines(after)) {
            out.diff(before, after);
            return out.listing();
        }
        out.remark("This cannot be placed in the file, so it is shown on its own.");
        for (JsonNode edit : edits) {
            DiffWriter.lines(edit.path("old_string").stringValue()).forEach(line -> out.line('-', line, 0));
            DiffWriter.lines(edit.path("new_string").stringValue()).forEach(line -> out.line('+', line, 0));
            if (edit.path("replace_all").booleanValue(false)) {
                out.remark("Everywhere that it occurs.");
            }
        }
        return out.listing();
    }

    /** Every occurrence, which is the most that any of the tools would change; null if there is none, or too many. */
    private static @Nullable String replaced(String text, JsonNode edit) {
        String old = edit.path("old_string").stringValue();
        String now = edit.path("new_string").stringValue();
        long occurrences =
                old.isEmpty() ? 0 : (text.length() - text.replace(old, "").length()) / old.length();
        return occurrences == 0 || text.length() + occurrences * now.length() > 2L * OnDisk.MAX_BYTES
                ? null
                : text.replace(old, now);
    }
}
