package countersign.call;

import org.jspecify.annotations.Nullable;

/**
 * One way in which a tool's input spells a change to a file.
 *
 * @param list the field with several replacements; null if the input itself is the one change
 * @param place the field that says where the text goes: the old text, or a line; null for a part of a notebook
 * @param text the field with the new text
 */
public record EditFields(
        Kind kind, @Nullable String list, @Nullable String place, String text) {
    public static final EditFields USUAL = replacing("old_string", "new_string");

    public enum Kind {
        REPLACE,
        INSERT,
        CELL
    }

    public static EditFields replacing(String old, String text) {
        return new EditFields(Kind.REPLACE, null, old, text);
    }

    /** The line is a number, 0 for the start of the file, or "end". */
    public static EditFields inserting(String afterLine, String text) {
        return new EditFields(Kind.INSERT, null, afterLine, text);
    }

    public static EditFields cell(String text) {
        return new EditFields(Kind.CELL, null, null, text);
    }

    public EditFields listedIn(String field) {
        return new EditFields(kind, field, place, text);
    }
}
