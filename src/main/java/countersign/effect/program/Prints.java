package countersign.effect.program;

/** What a program writes to its output. */
public enum Prints {
    UNKNOWN,
    NUMBER,
    /** Names of commits or branches. */
    NAME,
    /** Its operands, as {@code echo} does. */
    WORDS,
    /** Its operands after a format. */
    FORMAT,
    INPUT,
    /** Some of the lines of its input, whole. */
    LINES,
    /** The files that it finds under its operands. */
    FILES,
    /** Files of the project. */
    TRACKED,
    FOLDER,
    ROOT,
    /** The path that its row gives. */
    PATH,
    /** A new path in the temporary folder. */
    TEMPORARY
}
