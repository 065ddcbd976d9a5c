package countersign.agent.claude;

import countersign.agent.rules.CommandRules;
import countersign.agent.rules.RuleMeaning;
import countersign.grant.Side;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What stands between the parentheses of {@code Bash(…)}. */
final class BashRule {
    private static final Pattern STAR = Pattern.compile("(?<!\\\\)\\*");
    private static final Pattern FIELD = Pattern.compile("(run_in_background|dangerouslyDisableSandbox):.*");
    /** Claude Code lets no pattern allow these, since they run another command. */
    private static final List<String> RUNNERS = List.of("watch", "setsid", "ionice", "flock");

    private static final Pattern FIND_ACTION = Pattern.compile(" -(exec|ok|delete|fprint|fls)");

    private BashRule() {}

    static RuleMeaning meaning(String content, Side side) {
        if (FIELD.matcher(content).matches()) {
            return RuleMeaning.of(CommandRules.ANY).skipped("No entry can look at that field of a command.");
        }
        if (!STAR.matcher(content).find()) {
            return side == Side.ALLOW || !content.contains("\\*")
                    ? CommandRules.exact(content, side)
                    : RuleMeaning.all(
                            List.of(CommandRules.exact(content, side), CommandRules.exact(unescaped(content), side)));
        }
        boolean open = content.endsWith(":*") || content.endsWith(" *");
        String start = open ? content.substring(0, content.length() - 2).strip() : content;
        boolean prefix = open && !STAR.matcher(start).find();
        return side == Side.ALLOW ? allow(content, start, prefix) : refusal(unescaped(start), open, prefix, side);
    }

    private static RuleMeaning allow(String content, String start, boolean prefix) {
        String program = start.split("\\s", 2)[0];
        if (!program.startsWith("*") && RUNNERS.stream().anyMatch(runner -> Glob.matches(program, runner))) {
            return RuleMeaning.skip(
                    "Claude Code asks about this program whatever a pattern says, since it runs another.");
        }
        if (!program.startsWith("*") && Glob.matches(program, "find")) {
            // A prefix stops at what it does not spell out, as the rule does. A glob would not.
            return content.equals("find*")
                            || (prefix && !FIND_ACTION.matcher(start).find())
                    ? CommandRules.prefix(prefix ? start : "find", Side.ALLOW)
                    : RuleMeaning.skip("It would cover find with -delete or -exec, which Claude Code asks about.");
        }
        if (prefix) {
            return CommandRules.prefix(start, Side.ALLOW);
        }
        if (content.endsWith(":*") || content.contains("\\*")) {
            return RuleMeaning.skip("It has both a wildcard and a star that stands for itself.");
        }
        return CommandRules.glob(content, Side.ALLOW);
    }

    private static RuleMeaning refusal(String start, boolean open, boolean prefix, Side side) {
        if (prefix) {
            return CommandRules.prefix(start, side);
        }
        List<RuleMeaning> parts = new ArrayList<>(List.of(CommandRules.glob(start, side)));
        if (open && !start.endsWith("*")) {
            parts.add(CommandRules.glob(start + " *", side));
        }
        // The star may be empty, and a prefix binds other spellings of the same command too.
        if (start.matches("[\\w. =-]*\\w\\*")) {
            parts.add(CommandRules.prefix(Glob.head(start), side));
        }
        return RuleMeaning.all(parts);
    }

    private static String unescaped(String content) {
        return content.replace("\\*", "*");
    }
}
