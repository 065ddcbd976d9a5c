package countersign.ui.activity;

import countersign.call.Outcome;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What decided calls, in as few groups as a chart can tell apart, from the foot of a bar upwards. */
enum Decider {
    YOU("You"),
    NOBODY("Not answered"),
    SESSION("Session grants"),
    LASTING("Lasting rules"),
    AGENT("The agent's rules"),
    UNKNOWN("Imported, not known");

    private final String label;

    Decider(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    String style() {
        return "by-" + name().toLowerCase(Locale.ROOT);
    }

    Set<Outcome.By> members() {
        return Stream.of(Outcome.By.values()).filter(by -> of(by) == this).collect(Collectors.toSet());
    }

    private static Decider of(Outcome.By by) {
        return switch (by) {
            case HUMAN, TERMINAL -> YOU;
            case EXPIRED, CLOSED, WITHDRAWN -> NOBODY;
            case TURN, CONVERSATION -> SESSION;
            case AGENT -> AGENT;
            case UNKNOWN -> UNKNOWN;
            case PROJECT, USER, CONFIG -> LASTING;
        };
    }
}
