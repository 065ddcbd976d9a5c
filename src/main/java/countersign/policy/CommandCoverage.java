package countersign.policy;

import static countersign.policy.RuleSet.first;

import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.grant.Entry.Match;
import countersign.policy.command.ProgramFiles;
import countersign.policy.command.Spelling;
import countersign.policy.index.Search;
import countersign.policy.index.SideIndex;
import countersign.shell.Word;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks for the {@code shell} allow rule that covers a step. */
final class CommandCoverage {

    private final Coverage coverage;
    private final Effects effects;
    private final List<SideIndex> indexes;
    private final Search search;

    CommandCoverage(Coverage coverage, Effects effects, List<SideIndex> indexes, Search search) {
        this.coverage = coverage;
        this.effects = effects;
        this.indexes = indexes;
        this.search = search;
    }

    boolean covers(Step step, Set<Rule> used) {
        if (step.kind() == Step.Kind.TOOL
                || (step.words().isEmpty() && step.written().isEmpty())
                || first(indexes, SideIndex::anyCommand) == null) {
            return false;
        }
        Set<Rule> mine = new LinkedHashSet<>();
        Rule found = whole(step);
        if (found == null || !coverage.appliesIn(step.start(), mine)) {
            found = prefix(step, mine);
        }
        if (found != null) {
            used.add(found);
            used.addAll(mine);
        }
        return found != null;
    }

    @Nullable
    Rule exactlyAsWritten(Step step) {
        return step.written().isEmpty() || step.written().stream().anyMatch(Word::isComputed)
                ? null
                : same(Spelling.strict(step.written()));
    }

    /** A rule that matches all the words, and so covers whatever they do. */
    private @Nullable Rule whole(Step step) {
        boolean spelled = !step.written().isEmpty() && step.written().stream().noneMatch(Word::isComputed);
        Rule found = spelled ? same(Spelling.strict(step.written())) : null;
        if (found != null || step.words().isEmpty() || !step.words().stream().allMatch(Word::isLiteral)) {
            return found;
        }
        String strict = Spelling.strict(step.words());
        found = same(strict);
        if (found != null || step.changesShell()) {
            return found;
        }
        String written = spelled && step.written().stream().allMatch(Word::isLiteral)
                ? Spelling.written(step.written())
                : strict;
        return first(written.equals(strict) ? List.of(strict) : List.of(strict, written), this::byPattern);
    }

    private @Nullable Rule same(String text) {
        Rule found = first(
                indexes,
                index -> index.commands.find(
                        text, search, filed -> filed.matcher == Match.EXACT && filed.pattern.equals(text)));
        return found != null ? found : first(indexes, index -> index.digested.exact(text, search));
    }

    private @Nullable Rule byPattern(String text) {
        Rule found = first(
                indexes,
                index -> index.commands.find(
                        text, search, filed -> filed.matcher == Match.GLOB && filed.matches(text, search)));
        return found != null ? found : first(indexes, index -> index.commandRegexps.find(text, search));
    }

    private @Nullable Rule prefix(Step step, Set<Rule> used) {
        Set<String> starts = new LinkedHashSet<>();
        starts.add(start(step.words(), Word::isLiteral, step));
        if (!step.written().equals(step.words()) || step.words().stream().anyMatch(Word::isPattern)) {
            starts.add(start(step.written(), word -> !word.isComputed(), step));
        }
        if (!step.plain().equals(step.words())) {
            starts.add(start(step.plain(), Word::isLiteral, step));
        }
        Rule found = first(
                starts,
                text -> first(
                        indexes,
                        index -> index.commands.find(
                                text,
                                search,
                                filed -> filed.matcher == Match.PREFIX
                                        && filed.leads(text)
                                        && reaches(filed.pattern, step, used))));
        return found != null
                ? found
                : first(
                        starts,
                        text -> first(
                                indexes,
                                index -> index.digested.prefix(text, search, words -> reaches(words, step, used))));
    }

    private String start(List<Word> words, Predicate<Word> known, Step step) {
        return Spelling.strict(fromRoot(words.stream().takeWhile(known).toList(), step));
    }

    private List<Word> fromRoot(List<Word> words, Step step) {
        return ProgramFiles.fromRoot(words, step, effects.places());
    }

    /** Whether the further words add nothing that the prefix's own words lack, or that has no cover of its own. */
    private boolean reaches(String prefix, Step step, Set<Rule> used) {
        Set<Rule> mine = new LinkedHashSet<>();
        boolean simple = step.obstacle() == null
                && step.inner().isEmpty()
                && step.guesses().stream().noneMatch(Step::isElsewhere)
                && step.effects().stream().noneMatch(effect -> effect.kind().isDanger())
                && coverage.appliesIn(step.folders(), mine);
        boolean covered = (simple && step.guesses().isEmpty())
                || (coverage.appliesIn(step.start(), mine)
                        && (simple || reaches(effects.ofPrefix(prefix), step, mine)));
        if (covered) {
            used.addAll(mine);
        }
        return covered;
    }

    private boolean reaches(Effects own, Step step, Set<Rule> used) {
        return !own.steps().isEmpty() && reaches(own.steps().getLast(), own.list(), step, used);
    }

    private boolean reaches(Step named, List<Effect> spelled, Step step, Set<Rule> used) {
        boolean nothingAdded = step.written().stream().noneMatch(Word::isComputed)
                && !step.words().isEmpty()
                && Spelling.strict(fromRoot(step.words(), step)).equals(Spelling.strict(named.words()))
                && step.words().stream().noneMatch(Word::isComputed);
        if ((step.obstacle() != null && !nothingAdded)
                || !(coverage.appliesIn(step.folders(), used)
                        || (!step.folders().isEmpty()
                                && !named.folders().equals(named.start())
                                && step.folders().equals(named.folders())))) {
            return false;
        }
        // --force-with-lease and --mirror both lose something, but the one does not spell out the other.
        if (step.usage() != null
                && named.usage() != null
                && !named.usage().options().containsAll(step.usage().gravestOptions())) {
            return false;
        }
        for (Effect effect : step.effects()) {
            if (effect.kind().isDanger()
                    && spelled.stream().noneMatch(each -> spells(each, effect))
                    && !coverage.covers(effect, step, used)) {
                return false;
            }
        }
        for (Step guess : step.guesses()) {
            if (guess.isElsewhere()
                    && named.guesses().stream().noneMatch(each -> each.isElsewhere() && starts(each, guess))) {
                return false;
            }
        }
        for (Step inner : step.inner()) {
            boolean byName =
                    named.inner().stream().anyMatch(each -> starts(each, inner) && reaches(each, spelled, inner, used));
            if (!byName && !coverage.covers(inner, used)) {
                return false;
            }
        }
        return true;
    }

    /** {@code rm -rf} spells out the loss of whatever follows, but {@code cat .env} only that one credential. */
    private static boolean spells(Effect own, Effect added) {
        return own.kind() == added.kind()
                && (own.target().equals(added.target())
                        || (own.kind() == EffectKind.DESTROY && own.place() == null && added.place() != null));
    }

    private boolean starts(Step named, Step step) {
        List<String> words = named.words().stream()
                .takeWhile(Word::isLiteral)
                .map(Word::value)
                .toList();
        return words.isEmpty()
                ? named.words().isEmpty() && named.effects().equals(step.effects())
                : Collections.indexOfSubList(
                                (step.isElsewhere() ? step.words() : fromRoot(step.words(), step))
                                        .stream()
                                                .takeWhile(Word::isLiteral)
                                                .map(Word::value)
                                                .toList(),
                                words)
                        == 0;
    }
}
