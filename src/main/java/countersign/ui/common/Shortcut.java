package countersign.ui.common;

import java.util.Map;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The window's keys. The handlers, the hints on the controls and the shortcut sheet all read this one table. */
public enum Shortcut {
    QUEUE(Group.EVERYWHERE, Held.COMMAND, KeyCode.DIGIT1, "Queue"),
    CONVERSATIONS(Group.EVERYWHERE, Held.COMMAND, KeyCode.DIGIT2, "Conversations"),
    PROJECTS(Group.EVERYWHERE, Held.COMMAND, KeyCode.DIGIT3, "Projects"),
    ACTIVITY(Group.EVERYWHERE, Held.COMMAND, KeyCode.DIGIT4, "Activity"),
    AGENTS(Group.EVERYWHERE, Held.COMMAND, KeyCode.DIGIT5, "Agents"),
    SETUP(Group.EVERYWHERE, Held.COMMAND, KeyCode.DIGIT6, "Set up"),
    SETTINGS(Group.EVERYWHERE, Held.COMMAND, KeyCode.COMMA, "Settings"),
    COMPACT(Group.EVERYWHERE, Held.COMMAND_SHIFT, KeyCode.M, "Compact window"),
    CANCEL(Group.EVERYWHERE, Held.NOTHING, KeyCode.ESCAPE, "Cancel, or clear a search"),
    SHEET(Group.EVERYWHERE, Held.NOTHING, KeyCode.F1, "This sheet"),
    QUIT(Group.EVERYWHERE, Held.COMMAND, KeyCode.Q, "Quit"),

    SEARCH(Group.LISTS, Held.COMMAND, KeyCode.F, "Search"),
    TO_RESULTS(Group.LISTS, Held.NOTHING, KeyCode.DOWN, "From search to results"),
    OPEN(Group.LISTS, Held.NOTHING, KeyCode.ENTER, "Edit a rule; open a call's grant"),
    REMOVE(Group.LISTS, Held.NOTHING, KeyCode.DELETE, "Revoke, lift or delete"),
    OPEN_STORE(Group.LISTS, Held.COMMAND, KeyCode.O, "Open a store or a project"),

    ONCE(Group.ANSWERS, Held.ALT, KeyCode.O, "Allow once"),
    TURN(Group.ANSWERS, Held.ALT, KeyCode.T, "Allow for this turn"),
    SESSION(Group.ANSWERS, Held.ALT, KeyCode.S, "Allow for the session"),
    ALWAYS(Group.ANSWERS, Held.ALT, KeyCode.A, "Allow always"),
    DENY(Group.ANSWERS, Held.ALT, KeyCode.N, "Deny"),
    DENY_ALWAYS(Group.ANSWERS, Held.ALT, KeyCode.D, "Deny always"),
    HAND_BACK(Group.ANSWERS, Held.ALT, KeyCode.H, "Hand back to the agent"),

    EXACT(Group.CARD, Held.ALT, KeyCode.DIGIT1, "Exact"),
    SIMILAR(Group.CARD, Held.ALT, KeyCode.DIGIT2, "Similar"),
    WHOLE_TOOL(Group.CARD, Held.ALT, KeyCode.DIGIT3, "Whole tool"),
    CONFIRM(Group.CARD, Held.ALT, KeyCode.C, "Confirm a wide grant"),
    REFUSE_PREFIX(Group.CARD, Held.ALT, KeyCode.P, "Deny always by prefix"),
    EVERY_PROJECT(Group.CARD, Held.ALT, KeyCode.W, "In every project; move a rule there"),
    REASON(Group.CARD, Held.ALT, KeyCode.R, "Type a reason"),
    EDIT_COMMAND(Group.CARD, Held.ALT, KeyCode.E, "Edit the command"),
    STORED_JSON(Group.CARD, Held.ALT, KeyCode.J, "Show what is stored as JSON"),
    PREVIOUS_CALL(Group.CARD, Held.ALT, KeyCode.UP, "Previous call"),
    NEXT_CALL(Group.CARD, Held.ALT, KeyCode.DOWN, "Next call"),

    GRANTS(Group.GRANTS, Held.ALT, KeyCode.G, "Go to the grants"),
    SUMMARY(Group.GRANTS, Held.ALT, KeyCode.B, "Back to the summary"),
    FILTER(Group.GRANTS, Held.ALT, KeyCode.F, "Filter the grants"),
    ADD_RULE(Group.GRANTS, Held.ALT, KeyCode.I, "Add a rule"),
    MOVE(Group.GRANTS, Held.ALT, KeyCode.M, "Move to the project, or back"),

    ACCEPT(Group.GRANTS, Held.ALT, KeyCode.Y, "Accept entries from outside"),
    TIDY(Group.GRANTS, Held.ALT, KeyCode.U, "Tidy up"),
    TRY_CALL(Group.GRANTS, Held.ALT, KeyCode.K, "Try a call"),
    UNDO(Group.GRANTS, Held.COMMAND, KeyCode.Z, "Undo"),

    READ_CALL(Group.CODE, Held.ALT, KeyCode.V, "Go to the card's call, to scroll it"),
    COPY(Group.CODE, Held.COMMAND, KeyCode.C, "Copy all of it");

    /** A heading of the sheet. */
    public enum Group {
        EVERYWHERE("Everywhere"),
        LISTS("Lists"),
        ANSWERS("Answers"),
        CARD("The card"),
        GRANTS("Grants and rules"),
        CODE("A command or a diff");

        private final String heading;

        Group(String heading) {
            this.heading = heading;
        }

        public String heading() {
            return heading;
        }
    }

    /** {@code COMMAND} is Ctrl, except on macOS. */
    private enum Held {
        NOTHING("", ""),
        ALT("Alt+", "⌥"),
        COMMAND("Ctrl+", "⌘"),
        COMMAND_SHIFT("Ctrl+Shift+", "⇧⌘");

        private final String word;
        private final String onMac;

        Held(String word, String onMac) {
            this.word = word;
            this.onMac = onMac;
        }
    }

    private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    private final Group group;
    private final Held held;
    private final KeyCode key;
    private final String does;

    Shortcut(Group group, Held held, KeyCode key, String does) {
        this.group = group;
        this.held = held;
        this.key = key;
        this.does = does;
    }

    public Group group() {
        return group;
    }

    public String does() {
        return does;
    }

    public boolean matches(KeyEvent press) {
        boolean command = held == Held.COMMAND || held == Held.COMMAND_SHIFT;
        return press.getCode() == key
                && press.isAltDown() == (held == Held.ALT)
                && press.isControlDown() == (command && !MAC)
                && press.isMetaDown() == (command && MAC)
                // Some keyboards have their digits behind Shift.
                && (key.isDigitKey() || press.isShiftDown() == (held == Held.COMMAND_SHIFT));
    }

    /** Runs the action of the shortcut that was pressed, and returns whether there was one. */
    public static boolean run(KeyEvent press, Map<Shortcut, Runnable> actions) {
        Optional<Runnable> action = actions.entrySet().stream()
                .filter(entry -> entry.getKey().matches(press))
                .map(Map.Entry::getValue)
                .findFirst();
        action.ifPresent(Runnable::run);
        return action.isPresent();
    }

    /** As this system writes it: "Ctrl+F", or "⌘F". */
    public String label() {
        return label(MAC);
    }

    /** "Search (Ctrl+F)". */
    public String after(String text) {
        return text + " (" + label() + ")";
    }

    String label(boolean mac) {
        return (mac ? held.onMac : held.word)
                + switch (key) {
                    case COMMA -> ",";
                    case UP -> "↑";
                    case DOWN -> "↓";
                    default -> key.getName();
                };
    }
}
