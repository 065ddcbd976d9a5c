package countersign.ui.common;

import atlantafx.base.theme.Styles;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.text.Visible;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A grant in a list: whether it allows or refuses, in sign and word, then what it covers. */
public final class GrantLabel {
    private static final int MAX_SUBJECT = 300;

    private GrantLabel() {}

    public static HBox of(Side side, Entry entry, String subject, String remark) {
        String kind = verb(side) + " " + lowerFirst(EntryText.kind(entry));
        var text = new VBox(
                1,
                Nodes.label(remark.isEmpty() ? kind : remark + " · " + kind, "caption"),
                Nodes.label(Visible.line(subject, MAX_SUBJECT), "mono"));
        return Nodes.row(8, sign(side), Nodes.stretched(text));
    }

    public static FontIcon sign(Side side) {
        return switch (side) {
            case ALLOW -> Nodes.icon(Feather.CHECK_CIRCLE, Styles.SUCCESS);
            case DENY -> Nodes.icon(Feather.SLASH, Styles.DANGER);
            case ESCALATE -> Nodes.icon(Feather.HELP_CIRCLE, Styles.WARNING);
        };
    }

    /** "Allows the command npm test", on one line. */
    public static String sentence(Side side, Grant grant) {
        return verb(side) + " " + Visible.line(lowerFirst(EntryText.of(grant)), MAX_SUBJECT);
    }

    /** How far a proposed effect, prefix or command would reach as a grant. Neither escaped nor cut. */
    public static String reach(Entry entry) {
        if (entry.type() == Entry.Type.EFFECT) {
            return EntryText.meaning(entry, Side.ALLOW);
        }
        return entry.matcher() == Entry.Match.PREFIX
                ? "Any further words are covered, unless they are known to add a danger."
                : "Just this command.";
    }

    public static String verb(Side side) {
        return switch (side) {
            case ALLOW -> "Allows";
            case DENY -> "Refuses";
            case ESCALATE -> "Escalates";
        };
    }

    public static String imperative(Side side) {
        return switch (side) {
            case ALLOW -> "Allow";
            case DENY -> "Refuse";
            case ESCALATE -> "Escalate";
        };
    }

    public static String lowerFirst(String text) {
        return Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }
}
