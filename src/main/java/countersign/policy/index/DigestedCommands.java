package countersign.policy.index;

import countersign.grant.Entry.Match;
import countersign.grant.Grant;
import countersign.policy.Rule;
import countersign.policy.command.Spelling;
import countersign.text.Secrets;
import countersign.text.Sha256;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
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

    private final Map<String, List<Rule>> byDigest = new HashMap<>();
    private final TextIndex outlines = new TextIndex();
    private boolean hasPrefixes;

    /** Hashed twice, since the words could be some call's key, and a hash cannot. */
    public static String digest(String words, Match matcher) {
        return Sha256.of(Sha256.of(matcher.key() + " " + words));
    }

    public static String preview(String masked, Match matcher) {
        return (matcher == Match.PREFIX ? PREFIX : EXACT) + masked;
    }

    /** Returns the rule's masked command, or nothing if it is not one of these. */
    Optional<String> add(Rule rule) {
        Grant grant = rule.grant();
        String preview = grant == null || rule.entry().matcher() != Match.SHA256 ? null : grant.preview();
        if (preview == null || !(preview.startsWith(EXACT) || preview.startsWith(PREFIX))) {
            return Optional.empty();
        }
        hasPrefixes |= preview.startsWith(PREFIX);
        byDigest.computeIfAbsent(rule.entry().pattern(), _ -> new ArrayList<>(1))
                .add(rule);
        String masked = preview.substring(preview.indexOf(": ") + 2).replaceFirst("…$", Secrets.MASK);
        for (String form : Spelling.loose(masked)) {
            String outline = form.replace(Secrets.MASK, "*");
            outlines.add(rule, Match.GLOB, outline);
            outlines.add(rule, Match.GLOB, outline + " *");
        }
        return Optional.of(masked);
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

    /** A digest tells only one spelling, so any command that fits the masked one may be the same. */
    public @Nullable Rule lookalike(String text, Search search) {
        return isEmpty() ? null : outlines.find(Spelling.folded(text), search);
    }

    private @Nullable Rule find(String words, Match matcher, Search search) {
        return search.first(byDigest.get(search.keyed(digest(words, matcher))));
    }
}
