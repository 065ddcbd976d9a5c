package countersign.project;

/** Hears what is wrong, in words for the person. */
@FunctionalInterface
public interface Problems {
    void report(String problem);

    /** The problem that was reported in these words is over. */
    default void withdraw(String problem) {}
}
