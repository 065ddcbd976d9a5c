package countersign.policy;

import static countersign.policy.RuleSet.first;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.call.Hints;
import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.shell.Part;
import countersign.shell.Script;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks for the allow rules that cover a call. */
final class Coverage {
    private final Subject subject;
    private final List<SideIndex> indexes;
    private final Search search;

    Coverage(Subject subject, List<RuleSet> layers, Search search) {
        this.subject = subject;
        this.indexes = RuleSet.indexes(layers, Side.ALLOW);
        this.search = search;
    }

    /** A search that passes over the allow grants made when the tool promised more than it does now. */
    static Search searchFor(Subject subject) {
        Hints now = requireNonNullElse(subject.call().annotations(), Hints.CAUTIOUS);
        return new Search(rule -> !isWeakened(rule, now));
    }

    static boolean isWeakened(Rule rule, Hints now) {
        Hints before =
                rule.side() == Side.ALLOW && rule.grant() != null ? rule.grant().annotations() : null;
        return before != null && now.weakerThan(before);
    }

    /** The rule that names this very call, so that a person has seen all of it. */
    @Nullable
    Rule own() {
        if (subject.isShell() && !subject.inProject(subject.workingFolders())) {
            return null;
        }
        Rule found = sameCall();
        if (found != null || subject.script().parts().size() != 1) {
            return found;
        }
        PartCover only = Chain.of(subject).getFirst();
        return only.obstacle() != null ? null : command(only.part(), true);
    }

    /** ALLOW or ASK. */
    Verdict verdict() {
        Rule whole = sameCall();
        boolean sameCall = whole != null;
        whole = sameCall ? whole : first(indexes, index -> index.tools.find(subject, search));
        if (!subject.isShell()) {
            return whole != null ? Reasons.allowed(List.of(whole)) : edit();
        }
        if (whole != null && !subject.inProject(subject.workingFolders())) {
            return Reasons.asked(Reasons.OUTSIDE);
        }
        if (whole != null && (sameCall || !subject.reach().pastLimit())) {
            return Reasons.allowed(List.of(whole));
        }
        return whole != null
                ? Reasons.asked(Reasons.of(requireNonNullElse(subject.script().flaw(), Script.Flaw.TOO_LARGE)))
                : chain();
    }

    /** Each part with the {@code shell} rule that covers it. */
    List<PartCover> parts() {
        List<PartCover> parts = new ArrayList<>();
        for (PartCover cover : Chain.of(subject)) {
            Rule rule = cover.obstacle() == null ? command(cover.part(), false) : null;
            parts.add(new PartCover(cover.part(), rule, cover.free(), cover.obstacle()));
        }
        return parts;
    }

    /** The {@code path} rule that covers a place whose links are resolved. */
    @Nullable
    Rule place(Path place) {
        Rule found = first(indexes, index -> index.folder(place, search));
        if (found != null) {
            return found;
        }
        // The project may be reached through a link, and a folder may be granted under that name.
        for (Path name = subject.site().cwd().normalize(); name != null; name = name.getParent()) {
            Path root = RealPath.of(name);
            if (root != null && !root.equals(name) && subject.site().roots().contains(root) && place.startsWith(root)) {
                Path renamed = name.resolve(root.relativize(place));
                return first(indexes, index -> index.folder(renamed, search));
            }
        }
        return null;
    }

    private @Nullable Rule sameCall() {
        return first(indexes, index -> index.call(subject.call(), search));
    }

    private Verdict chain() {
        if (first(indexes, SideIndex::anyCommand) == null) {
            return Reasons.NOT_COVERED;
        }
        List<PartCover> parts = parts();
        Set<Rule> used = new LinkedHashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            PartCover cover = parts.get(i);
            if (cover.obstacle() != null) {
                return Reasons.asked(cover.obstacle());
            }
            if (cover.rule() != null) {
                used.add(cover.rule());
            } else if (!cover.free()) {
                return Reasons.uncovered(cover.part(), i + 1, parts.size());
            }
        }
        Script.Flaw flaw = subject.script().flaw();
        if (flaw != null) {
            return Reasons.asked(Reasons.of(flaw));
        }
        return used.isEmpty() ? Reasons.NOT_COVERED : Reasons.allowed(List.copyOf(used));
    }

    /** A wildcard, brace or tilde stands for words that nobody has seen, so a rule must spell it out. */
    private @Nullable Rule command(Part part, boolean exactOnly) {
        List<Word> words = requireNonNull(part.command()).words();
        int lastPattern = words.size();
        while (lastPattern > 0 && !words.get(lastPattern - 1).isPattern()) {
            lastPattern--;
        }
        int spelledOut = Spelling.strict(words.subList(0, lastPattern)).length();
        String strict = Spelling.strict(words);
        Predicate<TextRule> byWords = filed -> (filed.matcher == Match.EXACT
                        || (filed.matcher == Match.PREFIX && !exactOnly && filed.pattern.length() >= spelledOut))
                && filed.matches(strict, search);
        Rule found = first(indexes, index -> index.commands.find(strict, search, byWords));
        if (found != null || exactOnly || lastPattern > 0) {
            return found;
        }
        String written = Spelling.written(words);
        return first(written.equals(strict) ? List.of(strict) : List.of(strict, written), this::byPattern);
    }

    private @Nullable Rule byPattern(String text) {
        Predicate<TextRule> byGlob = filed -> filed.rule.entry().matcher() == Match.GLOB && filed.matches(text, search);
        Rule found = first(indexes, index -> index.commands.find(text, search, byGlob));
        return found != null ? found : first(indexes, index -> index.commandRegexps.find(text, search));
    }

    private Verdict edit() {
        if (first(indexes, SideIndex::anyFolder) == null
                || subject.edit().paths().isEmpty()) {
            return Reasons.NOT_COVERED;
        }
        Set<Rule> used = new LinkedHashSet<>();
        for (Path place : subject.edit().places(subject.site().cwd())) {
            Rule rule = place(place);
            if (rule == null) {
                return Reasons.asked("it edits a file outside the granted folders");
            }
            used.add(rule);
        }
        return used.isEmpty()
                ? Reasons.asked("it is not certain which files it edits")
                : Reasons.allowed(List.copyOf(used));
    }
}
