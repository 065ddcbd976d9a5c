package countersign.policy;

import static countersign.policy.RuleSet.first;

import countersign.call.Subject;
import countersign.call.Tool;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Mentions;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.policy.command.CommandTexts;
import countersign.policy.command.Resemblance;
import countersign.policy.command.Spelling;
import countersign.policy.index.DigestedCommands;
import countersign.policy.index.EffectIndex;
import countersign.policy.index.MeaningIndex.Likeness;
import countersign.policy.index.SameCalls;
import countersign.policy.index.Search;
import countersign.policy.index.SideIndex;
import countersign.policy.index.TextRule;
import countersign.shell.Word;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks through a call for what the deny rules or the escalate rules are about. One effect or command is enough. */
final class Refusals {

    private static final Set<EffectKind> ON_FILES =
            EnumSet.of(EffectKind.DESTROY, EffectKind.AUTORUN, EffectKind.OUTSIDE);

    private final Effects effects;
    private final Subject subject;
    private final CommandTexts texts;
    private final List<SideIndex> indexes;
    private final Search search;

    Refusals(Effects effects, CommandTexts texts, List<SideIndex> indexes, Search search) {
        this.effects = effects;
        this.subject = effects.subject();
        this.texts = texts;
        this.indexes = indexes;
        this.search = search;
    }

    /** A rule that the call certainly falls under. */
    @Nullable
    Rule caught() {
        Rule found = first(indexes, index -> index.tools.find(subject, search));
        if (found == null && indexes.stream().anyMatch(SideIndex::hasCalls)) {
            found = first(
                    SameCalls.calls(subject.call(), subject.site().cwd()),
                    call -> first(indexes, index -> index.call(call, search)));
        }
        if (found == null && anyEffect() != null) {
            found = first(
                    effects.list(),
                    effect -> effect.certain() ? first(indexes, index -> about(effect, index.effects)) : null);
        }
        if (found != null || !effects.runsCommand() || anyCommand() == null) {
            return found;
        }
        found = first(texts.forAll(), text -> command(text, _ -> true));
        found = found != null ? found : first(texts.forAnchored(), text -> command(text, TextRule::isAnchored));
        found = found != null ? found : first(indexes, index -> digested(index.digested));
        return found != null ? found : first(effects.allSteps(), step -> meaning(step, Likeness.CERTAIN));
    }

    /** A rule that the call may fall under, by a part that cannot be read with certainty. */
    @Nullable
    Rule suspected() {
        Rule found = first(indexes, index -> index.tools.suspect(subject, search));
        found = found != null ? found : first(indexes, index -> index.lookalike(subject));
        found = found != null || anyEffect() == null ? found : first(indexes, index -> suspected(index.effects));
        Rule any = effects.runsCommand() ? anyCommand() : null;
        if (found != null || any == null) {
            return found;
        }
        if (effects.isOpaque()) {
            return any;
        }
        found = first(effects.allSteps(), this::suspected);
        found = found != null ? found : first(effects.guesses(), this::possible);
        found = found != null ? found : first(indexes, index -> lookalike(index.digested));
        return found != null ? found : firstOf(effects.mentions().commands().distinct(), this::mentioned);
    }

    private @Nullable Rule digested(DigestedCommands index) {
        if (index.isEmpty()) {
            return null;
        }
        Set<String> all = new LinkedHashSet<>(texts.forAll());
        all.addAll(texts.forAnchored());
        effects.allSteps().forEach(step -> all.add(Spelling.strict(step.words())));
        Rule found = first(all, text -> index.exact(text, search));
        found = found != null ? found : first(all, text -> index.prefix(text, search, _ -> true));
        return found != null
                ? found
                : first(effects.allSteps(), step -> first(index.unmaskedBy(step.words(), search), this::caughtBy));
    }

    private @Nullable Rule caughtBy(DigestedCommands.Unmasked unmasked) {
        Rule rule = unmasked.rule();
        var index = new SideIndex(rule.side(), List.of(new Rule(rule.origin(), rule.side(), unmasked.entry(), null)));
        return new Refusals(effects, texts, List.of(index), search).caught() == null ? null : rule;
    }

    private @Nullable Rule lookalike(DigestedCommands index) {
        if (index.isEmpty()) {
            return null;
        }
        Stream<String> all = Stream.concat(
                Stream.concat(texts.forAll().stream(), texts.forAnchored().stream()),
                effects.mentions().commands());
        boolean holdsSecret = Entries.holdsSecret(effects);
        return firstOf(all, text -> index.lookalike(text, search, holdsSecret));
    }

    private @Nullable Rule suspected(Step step) {
        boolean unknown = step.kind() == Step.Kind.PROGRAM
                && step.words().stream().anyMatch(word -> word.isUnknown() || word.isPattern());
        List<List<Word>> forms = unknown
                ? Stream.concat(Stream.of(step.words()), step.spellings().stream())
                        .toList()
                : List.of();
        Rule found = first(forms, words -> first(indexes, new UnknownWords(words, search)::couldBe));
        return found != null ? found : possible(step);
    }

    private @Nullable Rule possible(Step step) {
        Rule found = meaning(step, Likeness.POSSIBLE);
        return found != null ? found : first(indexes, index -> index.meanings.resembled(step, texts));
    }

    private @Nullable Rule about(Effect effect, EffectIndex index) {
        Rule found = index.anywhere(effect.kind());
        Place place = effect.place();
        found = found == null && effect.kind() == EffectKind.FETCH ? index.host(effect.target()) : found;
        return found == null && place != null ? index.holding(effect.kind(), place, effects.places()) : found;
    }

    private @Nullable Rule suspected(EffectIndex index) {
        if (index.any() == null || effects.isOpaque()) {
            return index.any();
        }
        Rule found = first(effects.list(), effect -> mayBeAbout(effect, index));
        if (found == null && (index.anyPath(EffectKind.READ) != null || index.anyPath(EffectKind.WRITE) != null)) {
            found = firstOf(effects.mentions().places().distinct(), place -> named(place, index));
        }
        if (found == null
                && index.anywhere(EffectKind.SECRET) != null
                && effects.mentions().namesCredential()) {
            found = index.anywhere(EffectKind.SECRET);
        }
        return found == null && index.anyHost() != null ? mentionedHost(index) : found;
    }

    private @Nullable Rule mentionedHost(EffectIndex index) {
        Mentions mentions = effects.mentions();
        boolean unknownTool = subject.call().job() == Tool.Job.OTHER;
        Rule found = firstOf(
                Stream.concat(mentions.hosts(), unknownTool ? subject.hosts().names().stream() : Stream.empty()),
                index::host);
        return found == null
                        && (mentions.namesUnknownHost()
                                || (unknownTool && subject.hosts().hasUnknown()))
                ? index.anyHost()
                : found;
    }

    private @Nullable Rule mayBeAbout(Effect effect, EffectIndex index) {
        Rule found = effect.certain() ? null : about(effect, index);
        Place place = effect.place();
        if (found != null || place == null) {
            boolean anyHost =
                    effect.kind() == EffectKind.FETCH && effect.target().equals(Effect.UNKNOWN_HOST);
            return found != null
                    ? found
                    : anyHost
                            ? index.anyHost()
                            : ON_FILES.contains(effect.kind()) ? index.anyPath(effect.kind()) : null;
        }
        found = index.touching(effect.kind(), place, effects.places());
        // A program that is not known may do anything in its own folder.
        return found == null && effect.kind() == EffectKind.RUN ? named(place, index) : found;
    }

    private @Nullable Rule named(Place place, EffectIndex index) {
        return first(
                List.of(EffectKind.READ, EffectKind.WRITE),
                kind -> place.isPattern() || place.path() == null
                        ? index.touching(kind, place, effects.places())
                        : index.holding(kind, place, effects.places()));
    }

    private @Nullable Rule anyCommand() {
        return first(indexes, SideIndex::anyCommand);
    }

    private @Nullable Rule anyEffect() {
        return first(indexes, index -> index.effects.any());
    }

    private @Nullable Rule meaning(Step step, Likeness least) {
        return first(indexes, index -> index.meanings.find(step, texts, least, effects.places()));
    }

    private @Nullable Rule command(String text, Predicate<TextRule> counts) {
        String folded = Spelling.folded(text);
        Rule found = first(
                indexes,
                index -> index.commands.find(
                        folded, search, filed -> counts.test(filed) && filed.matches(folded, search)));
        return found != null
                ? found
                : first(
                        indexes,
                        index -> index.commandRegexps.find(
                                text, search, filed -> counts.test(filed) && filed.matches(text, search)));
    }

    /** Nothing shows where a mentioned command ends, so an exact rule counts as a prefix. */
    private @Nullable Rule mentioned(String mention) {
        int space = (mention + " ").indexOf(' ');
        String named = mention.substring(mention.lastIndexOf('/', space) + 1);
        Set<String> forms = new LinkedHashSet<>(List.of(mention, named));
        String program = named.substring(0, (named + " ").indexOf(' '));
        if (indexes.stream().anyMatch(index -> index.meanings.isAbout(program))) {
            forms.addAll(Resemblance.shorterForms(named));
        }
        return first(forms, text -> {
            String folded = Spelling.folded(text);
            Rule found = first(indexes, index -> index.commands.find(folded, search, filed -> filed.leads(folded)));
            return found != null ? found : command(text, _ -> true);
        });
    }

    private static <T> @Nullable Rule firstOf(Stream<T> choices, Function<T, @Nullable Rule> lookup) {
        return choices.map(lookup).filter(Objects::nonNull).findFirst().orElse(null);
    }
}
