package countersign.project.config;

/** How much the person is asked about. Each level asks about all that the one before it does. */
public enum Level {
    FOLLOW(
            "Follow the agent's own prompts",
            "You are asked where the agent would have asked. What its own rules or its mode allow runs, unless you refused it."),
    DANGEROUS(
            "Also ask about dangerous calls",
            "Even in auto or bypass mode, a call waits for you if it would lose work, publish, act as another user, touch a credential, run downloaded code, plant something that runs later, or write outside the project. Your grants answer as usual."),
    EVERYTHING(
            "Ask about everything",
            "Every call that no grant covers waits for you, except those that only read the project.");

    private final String title;
    private final String meaning;

    Level(String title, String meaning) {
        this.title = title;
        this.meaning = meaning;
    }

    public String title() {
        return title;
    }

    public String meaning() {
        return meaning;
    }

    public Level orStricter(Level other) {
        return compareTo(other) < 0 ? other : this;
    }
}
