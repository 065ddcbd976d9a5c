package countersign.agent.rules;

import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Mistakes;
import countersign.policy.command.Spelling;
import countersign.policy.index.TextRule;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Secrets;
import java.util.List;

/** The shapes that the agents' rules about commands come in, as entries. */
public final class CommandRules {
    /** Stands for every command where the calls of a skipped rule are named. */
    public static final Entry ANY = entry(Match.GLOB, "*");

    private static final String FRAGMENT = "It is a piece of a command, not a whole one.";
    private static final String NOT_PLAIN =
            "It is not the plain words of one command, and each command of a chain needs its own allow.";

    private CommandRules() {}

    /** A command that starts with these words, whatever they hold. */
    public static String spelled(List<String> words) {
        return Spelling.strict(words.stream().map(Word::literal).toList());
    }

    public static RuleMeaning exact(String command, Side side) {
        if (holdsSecret(command)) {
            return withoutSecret(command, side);
        }
        Entry entry = entry(Match.EXACT, command);
        if (side != Side.ALLOW) {
            return refusal(entry, literally(command) + "$");
        }
        if (Script.read(command).flaw() != null) {
            return RuleMeaning.skip(FRAGMENT);
        }
        return isPlain(command) && Mistakes.in(entry, side).isEmpty()
                ? RuleMeaning.of(entry)
                : RuleMeaning.of(Entry.of(
                        Entry.Type.CALL,
                        Match.EXACT,
                        ToolCall.ofCommand(command).keys().call()));
    }

    public static RuleMeaning prefix(String words, Side side) {
        if (words.isBlank()) {
            return RuleMeaning.skip("It names no command.");
        }
        if (holdsSecret(words)) {
            return withoutSecret(words, side);
        }
        Entry entry = entry(Match.PREFIX, words);
        if (side != Side.ALLOW) {
            return isPlain(words)
                    ? refusal(entry, literally(words) + "(\\s|$)")
                    : RuleMeaning.all(List.of(exact(words, side), glob(words + " *", side)));
        }
        return allow(entry, words);
    }

    /** A star stands for any text. */
    public static RuleMeaning glob(String glob, Side side) {
        if (holdsSecret(glob)) {
            return withoutSecret(glob, side);
        }
        Entry entry = entry(Match.GLOB, glob);
        if (side != Side.ALLOW) {
            return refusal(entry, literally(glob).replace("\\*", ".*") + "$");
        }
        return allow(entry, glob.replace('*', 'x'));
    }

    public static RuleMeaning regexp(String source) {
        try {
            return RuleMeaning.of(entry(Match.REGEXP, source));
        } catch (BadInput e) {
            return RuleMeaning.of(startingWith(TextRule.regexpHead(source)))
                    .skipped("Its pattern cannot be used here: " + e.getMessage() + ".");
        }
    }

    /** The text as a part of a regexp. */
    public static String escaped(String text) {
        return text.replaceAll("[\\\\^$.*+?()\\[\\]{}|]", "\\\\$0");
    }

    private static RuleMeaning allow(Entry entry, String example) {
        return Script.read(example).flaw() != null
                ? RuleMeaning.skip(FRAGMENT)
                : isPlain(example) ? RuleMeaning.of(entry) : RuleMeaning.skip(NOT_PLAIN);
    }

    private static String literally(String text) {
        return "^" + escaped(text);
    }

    /** A refusal that can never match would hold every call, so a regexp stands in for one that looks like a slip. */
    private static RuleMeaning refusal(Entry entry, String regexp) {
        return Mistakes.in(entry, Side.DENY).isEmpty() ? RuleMeaning.of(entry) : regexp(regexp);
    }

    private static boolean holdsSecret(String text) {
        return !Secrets.mask(text).equals(text);
    }

    /** A refusal may be wider than its rule, so it ends before the word with the secret. */
    private static RuleMeaning withoutSecret(String command, Side side) {
        String masked = Secrets.mask(command);
        String start = masked.substring(0, masked.lastIndexOf(' ', masked.indexOf(Secrets.MASK)) + 1);
        return side == Side.ALLOW
                ? RuleMeaning.skip(RuleImport.SECRET)
                : start.isBlank()
                        ? RuleMeaning.of(entry(
                                        Match.GLOB,
                                        "*" + masked.substring(masked.lastIndexOf(Secrets.MASK) + Secrets.MASK.length())
                                                + "*"))
                                .skipped(RuleImport.SECRET)
                        : RuleMeaning.of(startingWith(start))
                                .noting("It ends before the secret, which is never stored.");
    }

    private static Entry startingWith(String text) {
        return entry(Match.GLOB, text + "*");
    }

    private static boolean isPlain(String command) {
        List<Word> words = Script.words(command);
        return !words.isEmpty() && words.stream().noneMatch(Word::isComputed);
    }

    private static Entry entry(Match matcher, String pattern) {
        return Entry.of(Entry.Type.SHELL, matcher, pattern);
    }
}
