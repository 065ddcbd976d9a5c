package countersign.effect.program;

import java.util.Locale;

/** What a word is to the program that gets it. The table writes each in lower case. */
public enum Role {
    /** Only text: a message, or a pattern to search for. */
    TEXT,
    /** A name or a number that is no path. */
    WORD,
    /** The permissions of a file. */
    MODE,
    /** A password or token, or text that holds one. */
    SECRET,
    /** A place whose names or sizes are looked at. */
    LIST,
    /** A file that is read, or a folder that is searched. */
    SEARCH,
    /** The same, following the links inside the folder. */
    FOLLOWED,
    READ,
    /** A place that is read with all below it. */
    TREE,
    /** The same, following the links inside it. */
    FOLLOWED_TREE,
    /** A git revision, which may end in a colon and a path, or a path. */
    REVISION,
    /** A pattern for the names of the files to read. */
    FILTER,
    /** Text to send, or a file's name after {@code @}. */
    DATA,
    WRITE,
    /** A folder that is made, with nothing in it yet. */
    NEW_FOLDER,
    /** Read, then written. */
    REWRITE,
    /** Moved away or changed, with all below it. */
    REMOVE,
    /** Deleted for good, with all below it. */
    ERASE,
    /** Where the other operands are copied or moved to. */
    INTO,
    /** What a new link leads to. */
    LINK,
    /** The folder to work in. */
    FOLDER,
    URL,
    /** The name, address or path of a git repository. */
    REPOSITORY,
    /** Handed to code that is not known. */
    ARGUMENT,
    /** A branch, or a path whose changes are thrown away. Only the disk can tell. */
    BRANCH_OR_PATH,
    /** The name of one of the project's scripts or targets. */
    TASK,
    /** A file that is run. */
    PROGRAM,
    /** A file that is run as shell code. */
    SHELL_PROGRAM,
    /** This word and all after it are a command. */
    COMMAND,
    /** The same, with further words from the input. */
    FED,
    /** The same, in a container or on another machine. */
    ELSEWHERE,
    /** The same, joined and run by a shell. */
    JOINED,
    /** A command of {@code find}, up to its end mark. */
    ACTION,
    /** What stands for each further word in such a command. */
    PLACEHOLDER,
    /** Shell code that is run as it stands. */
    SCRIPT,
    /** Shell code that the program runs as it sees fit. */
    HOOK,
    /** Code in another language. */
    CODE,
    /** Changes what other words mean, in a way that cannot be followed. */
    UNSEEN,
    SED,
    AWK,
    JQ,
    SQL,
    PATCH,
    /** {@code name=code}, after which the name may stand for that code. */
    ALIAS,
    /** {@code NAME=value} for the environment. */
    ASSIGNMENT,
    /** {@code name=value} for the program's own configuration. */
    SETTING;

    static Role named(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Whether it takes all further words. */
    public boolean takesRest() {
        return this == COMMAND || this == FED || this == ELSEWHERE || this == JOINED;
    }

    public boolean isPath() {
        return compareTo(LIST) >= 0 && compareTo(LINK) <= 0 && this != DATA;
    }

    public boolean isPlain() {
        return this == TEXT || this == WORD || this == MODE || this == SECRET || this == PLACEHOLDER;
    }

    /** Whether a word in this role can at most make the program read. */
    boolean onlyReads() {
        return compareTo(DATA) <= 0 || this == PLACEHOLDER;
    }
}
