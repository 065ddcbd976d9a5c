package countersign.ui.grants;

import countersign.advice.Replay;
import countersign.editor.Previews;
import countersign.grant.Entry;
import countersign.text.Words;

/** The words of the entry form. */
final class FormText {
    private FormText() {}

    static String example(Entry.Type type, Entry.Match matcher) {
        return switch (matcher) {
            case EXACT ->
                switch (type) {
                    case SHELL -> "The whole command, such as: npm test";
                    case CALL -> "An exact key, such as: deploy:{\"to\":\"staging\"}";
                    default -> "The tool's name";
                };
            case PREFIX -> "The first words, such as: git log";
            case GLOB -> "A pattern in which * stands for any text";
            case REGEXP -> "A JavaScript regexp; it matches anywhere unless anchored with ^ and $";
            case SHA256 -> "The SHA-256 of an exact key, in hex";
            case SUBTREE, PROJECT -> "A folder's absolute path";
            case HINT -> "";
        };
    }

    static String name(Entry.Type type) {
        return switch (type) {
            case SHELL -> "Shell command";
            case TOOL -> "Tool";
            case MCP_TOOL -> "MCP tool";
            case CALL -> "One exact call";
            case PATH -> "Folder";
            case EFFECT -> "Effect";
        };
    }

    static String summary(Replay.Preview preview) {
        if (preview.tried() == 0) {
            return "There are no recorded calls to try this on.";
        }
        int changed = preview.differences().stream()
                .mapToInt(Replay.Difference::times)
                .sum();
        if (preview.tried() == 1) {
            return "The only recorded call would be decided " + (changed == 0 ? "as before." : "differently:");
        }
        return (changed == 0 ? "None" : String.valueOf(changed)) + " of the "
                + (preview.tried() == Previews.RECORDED ? "latest " : "")
                + Words.count(preview.tried(), "recorded call")
                + " would be decided differently" + (changed == 0 ? "." : ":");
    }
}
