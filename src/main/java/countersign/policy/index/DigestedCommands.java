package countersign.policy.index;

import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.policy.Rule;
import countersign.policy.command.Meaning;
import countersign.policy.command.Spelling;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.Secrets;
import countersign.text.Sha256;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code shell} entries that an earlier version stored with a secret among their words. Each is now a digest of those
 * words, and its preview says which matcher it had.
 */
public final class DigestedCommands {
    /** Each shorter start of a command is hashed in turn. */
    public static final int MAX_PREFIX = 1024;

    private static final String EXACT = "In any shell: ";
    private static final String PREFIX = "In any shell, with any further words: ";

    /** The outline of a command of which only the program is shown. */
    private static final Pattern ONLY_PROGRAM = Pattern.compile("\\S+( \\*)+");

    /** A refusal by digest, and the entry that it was made of, which must be neither stored nor quoted. */
    public record Unmasked(Rule rule, Entry entry) {}

    /** The masked commands, with a star for each mask. */
    public final TextIndex outlines = new TextIndex();

    private final Map<String, List<Rule>> byDigest = new HashMap<>();
    private final Map<String, Set<MaskedCommand>> byProgram = new HashMap<>();
    private boolean hasPrefixes;

    /** Hashed twice, since the words could be some call's key, and a hash cannot. */
    public static String digest(String words, Match matcher) {
        return Sha256.of(Sha256.of(matcher.key() + " " + words));
    }

    public static String preview(String masked, Match matcher) {
        return (matcher == Match.PREFIX ? PREFIX : EXACT) + masked;
    }

    /** Returns whether the rule is one of these. A refusal is filed under {@code meanings} too. */
    boolean add(Rule rule, MeaningIndex meanings) {
        Grant grant = rule.grant();
        String preview = grant == null || rule.entry().matcher() != Match.SHA256 ? null : grant.preview();
        if (preview == null || !(preview.startsWith(EXACT) || preview.startsWith(PREFIX))) {
            return false;
        }
        hasPrefixes |= preview.startsWith(PREFIX);
        byDigest.computeIfAbsent(rule.entry().pattern(), _ -> new ArrayList<>(1))
                .add(rule);
        if (rule.side() != Side.ALLOW) {
            String masked = preview.substring(preview.indexOf(": ") + 2).replaceFirst("…$", Secrets.MASK);
            addRefusal(rule, masked, preview.startsWith(PREFIX) ? Match.PREFIX : Match.EXACT, meanings);
        }
        return true;
    }

    private void addRefusal(Rule rule, String masked, Match matcher, MeaningIndex meanings) {
        for (String form : Spelling.loose(masked)) {
            outlines.add(rule, Match.GLOB, outline(form));
            outlines.add(rule, Match.GLOB, outline(form) + " *");
        }
        if (!ONLY_PROGRAM.matcher(outline(masked)).matches()) {
            meanings.addMasked(rule, masked);
        }
        List<Word> words = Script.words(masked);
        if (!words.isEmpty()) {
            byProgram
                    .computeIfAbsent(Meaning.program(words.getFirst().name()), _ -> new LinkedHashSet<>())
                    .add(new MaskedCommand(words, matcher));
        }
    }

    private static String outline(String masked) {
        return masked.replace(Secrets.MASK, "*");
    }

    public boolean isEmpty() {
        return byDigest.isEmpty();
    }

    public @Nullable Rule exact(String words, Search search) {
        return isEmpty() ? null : find(words, Match.EXACT, search);
    }

    /** {@code counts} is given the words of a prefix that the command starts with. */
    public @Nullable Rule prefix(String words, Search search, Predicate<String> counts) {
        for (int end = 1; hasPrefixes && end <= Math.min(words.length(), MAX_PREFIX); end++) {
            if (end == words.length() || words.charAt(end) == ' ') {
                String start = words.substring(0, end);
                Rule found = find(start, Match.PREFIX, search);
                if (found != null && counts.test(start)) {
                    return found;
                }
            }
        }
        return null;
    }

    /** The refusals whose secrets are among a command's words. A digest tells only one spelling, but an entry all. */
    public List<Unmasked> unmaskedBy(List<Word> words, Search search) {
        List<Unmasked> found = new ArrayList<>();
        String program = words.isEmpty() ? "" : Meaning.program(words.getFirst().name());
        for (MaskedCommand masked : byProgram.getOrDefault(program, Set.of())) {
            for (String guess : masked.filledFrom(words)) {
                Rule rule = find(guess, masked.matcher(), search);
                if (rule != null) {
                    found.add(new Unmasked(rule, Entry.of(Entry.Type.SHELL, masked.matcher(), guess)));
                }
            }
        }
        return found;
    }

    /** Any command that fits a masked one may be the same. If that shows only its program, the call must hold a secret too. */
    public @Nullable Rule lookalike(String text, Search search, boolean holdsSecret) {
        String folded = Spelling.folded(text);
        return outlines.find(
                folded,
                search,
                filed -> filed.matches(folded, search)
                        && (holdsSecret || !ONLY_PROGRAM.matcher(filed.pattern).matches()));
    }

    private @Nullable Rule find(String words, Match matcher, Search search) {
        return search.first(byDigest.get(search.keyed(digest(words, matcher))));
    }
}
