package countersign.policy;

import countersign.grant.Entry.Match;
import countersign.policy.command.Spelling;
import countersign.policy.index.Search;
import countersign.policy.index.SideIndex;
import countersign.policy.index.TextRule;
import countersign.shell.Word;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a command with variables, substitutions or wildcards could turn out to be a refused one. */
final class UnknownWords {
    private final List<Word> words;
    private final List<String> outlines;
    private final String outline;
    private final String withPath;
    private final Search search;

    UnknownWords(List<Word> words, Search search) {
        this.words = words;
        this.outlines = new ArrayList<>(
                words.stream().map(word -> Spelling.folded(word.outline())).toList());
        this.withPath = String.join(" ", outlines);
        String program = outlines.getFirst();
        int slash = (words.getFirst().splits() ? Glob.head(program) : program).lastIndexOf('/');
        outlines.set(0, program.substring(slash + 1));
        this.outline = String.join(" ", outlines);
        this.search = search;
    }

    @Nullable
    Rule couldBe(SideIndex index) {
        String start = Glob.head(outline);
        String written = Glob.head(withPath);
        Rule found = index.commands.findByStart(start, search, this::couldBe);
        if (found == null && !written.equals(start)) {
            found = index.commands.findByStart(written, search, this::couldBe);
        }
        if (found == null && !index.digested.isEmpty()) {
            found = index.digested.outlines.findByStart(start, search, this::couldBe);
        }
        return found != null ? found : index.commandRegexps.findByStart(start, search, this::couldBe);
    }

    private boolean couldBe(TextRule filed) {
        if (filed.matcher == Match.EXACT || filed.matcher == Match.PREFIX) {
            return couldSpell(filed.pattern.split(" ", -1), filed.matcher == Match.PREFIX);
        }
        if (!outline.contains("*") || words.stream().noneMatch(word -> word.isUnknown() || word.hasWildcard())) {
            return false;
        }
        if (filed.matcher == Match.GLOB) {
            return Glob.overlap(filed.pattern, outline) || Glob.overlap(filed.pattern, withPath);
        }
        // What a regexp can match is not worked out: it counts if it names the program, or the program is unknown.
        String program = outlines.getFirst();
        return Glob.overlap(Spelling.folded(filed.head()) + "*", outline)
                && (program.contains("*") || Spelling.folded(filed.pattern).contains(program));
    }

    /** Follows how many of the refused words the command's words can have spelled so far. */
    private boolean couldSpell(String[] refused, boolean asPrefix) {
        refused[0] = refused[0].substring(refused[0].lastIndexOf('/') + 1);
        var reached = new BitSet();
        reached.set(0);
        for (int w = 0; w < words.size() && !reached.isEmpty() && !(asPrefix && reached.get(refused.length)); w++) {
            Word word = words.get(w);
            String shape = outlines.get(w);
            var next = new BitSet();
            for (int at = reached.nextSetBit(0); at >= 0; at = reached.nextSetBit(at + 1)) {
                if (word.splits() && shape.startsWith("*")) {
                    next.set(at, refused.length + 1);
                } else if (word.splits() && at < refused.length && refused[at].startsWith(Glob.head(shape))) {
                    next.set(at + 1, refused.length + 1);
                } else {
                    for (int end = at; end < refused.length && fits(word, shape, refused[end]); end++) {
                        next.set(end + 1);
                        if (!word.hasWildcard()) {
                            break;
                        }
                    }
                }
            }
            reached = next;
        }
        return reached.get(refused.length);
    }

    private static boolean fits(Word word, String shape, String refused) {
        if (word.isLiteral()) {
            return shape.equals(refused);
        }
        if (word.value().equalsIgnoreCase(refused)) {
            return true;
        }
        if (word.marks().charAt(0) == Word.NAME || word.marks().charAt(0) == Word.NUMBER) {
            return !refused.startsWith("-") && Glob.matches(shape, refused);
        }
        // A wildcard matches no slash, and so no home folder either.
        boolean staysInFolder = !word.isUnknown() && !shape.contains("/");
        return !(staysInFolder && (refused.contains("/") || refused.startsWith("~"))) && Glob.matches(shape, refused);
    }
}
