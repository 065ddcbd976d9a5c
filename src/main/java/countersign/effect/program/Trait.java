package countersign.effect.program;

import java.util.Locale;

/** How a program takes its words. The table writes each in lower case. */
public enum Trait {
    /** Any start of a long option will do. The row lists every option. */
    ABBREVIATES,
    /** A long option has one dash or two, and letters are not clustered. */
    SINGLE_DASH,
    /** An option that is not listed changes nothing about the effects. */
    ANY_OPTION,
    /** What it does follows from the verb among its subcommands. */
    VERBS,
    /** Its first subcommand is a service, and the verb after it takes no name. */
    SERVICES,
    /** Any number of groups may come before the verb. */
    GROUPS,
    /** Its options hold after its subcommands too. */
    SHARED,
    /** Options end at the first operand. */
    ORDERED,
    /** It has no options but those listed, so another word with a dash is an operand. */
    NO_OPTIONS,
    /** {@code -5} is an option. */
    DIGITS,
    /** Its first word is a cluster of options, also without a dash. */
    BUNDLED,
    /** A letter's value is the next word, even if more letters follow in its cluster. */
    SEPARATE_VALUES,
    /** Without a path it works on its folder. */
    DOT,
    /** It always works on its folder. */
    HERE,
    /** To write to {@code -} is to print. Most programs make a file of that name. */
    DASH_PRINTS,
    /** {@code NAME=value} may come before its command. */
    ASSIGNS,
    /** It runs its command in the project's environment, which is a build's doing. */
    RUNNER,
    /** It finds or downloads its command by itself, so only a known build tool is taken to be what it says. */
    LAUNCHER,
    /** It changes the shell that runs it. */
    BUILTIN,
    /** It ends the processes that its words name, which may be anybody's. */
    KILLS,
    /** Where no word or option names what it acts on, it takes a default, or everything. */
    PICKS,
    /** Its first operand may be a git revision, not a path. */
    REVISION_FIRST,
    /** It prints the addresses of the repository's remotes. */
    SHOWS_REMOTES,
    /** It prints the git settings that its operands name. */
    SHOWS_SETTINGS,
    /** Its name may end in a version. */
    VERSIONED,
    /** Its options have no dash, as in {@code of=FILE}. */
    EQUALS;

    static Trait named(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    boolean isInherited() {
        return compareTo(SHARED) <= 0;
    }
}
