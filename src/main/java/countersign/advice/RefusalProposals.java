package countersign.advice;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Subject;
import countersign.call.Tool;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.effect.place.Places;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Coverage;
import countersign.policy.Examination;
import countersign.policy.Mistakes;
import countersign.policy.Origin;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.policy.command.Spelling;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What Deny always stores: the parts of a call that do more than read, not the text of the whole. */
public final class RefusalProposals {

    private static final int MAX_ENTRIES = 8;

    private RefusalProposals() {}

    /** Each such part with these very words. One that has no words to go by is refused as the whole call. */
    public static List<Entry> exact(Examination call, List<RuleSet> layers) {
        Subject subject = call.effects().subject();
        Entry whole = Proposals.exact(subject);
        List<Step> parts = subject.isShell() ? parts(call, layers) : List.of();
        if (parts.isEmpty()
                || (whole.type() == Entry.Type.SHELL
                        && call.effects().allSteps().size() == 1)) {
            return List.of(whole);
        }
        Set<Entry> entries = new LinkedHashSet<>();
        for (Step step : parts) {
            List<Word> words = step.words();

            Entry entry = Entry.of(Entry.Type.SHELL, Match.EXACT, Spelling.strict(words));
            entries.add(
                    !isFed(step) && Prefixes.canStore(words, step, subject) && refuses(entry, call) ? entry : whole);
        }
        return entries.size() > MAX_ENTRIES ? List.of(whole) : List.copyOf(entries);
    }

    /** A prefix for each such part of a command; for another tool, its folder or its host. Empty if there is nothing wider. */
    public static List<Entry> similar(Examination call, List<RuleSet> layers) {
        Effects effects = call.effects();
        Stream<Entry> entries = effects.subject().isShell()
                ? parts(call, layers).stream().flatMap(step -> prefix(step, effects.subject()).stream())
                : Stream.concat(
                        effects.list().stream().flatMap(effect -> about(effect, effects.places()).stream()),
                        onItsHost(effects.subject()).stream());
        return entries.distinct()
                .limit(MAX_ENTRIES)
                .filter(entry -> refuses(entry, call))
                .toList();
    }

    /** The parts that the person has already granted are not what they mean to refuse, unless there are no others. */
    private static List<Step> parts(Examination call, List<RuleSet> layers) {
        List<Step> all = call.effects().allSteps().stream()
                .filter(step -> step.inner().isEmpty() && !step.effects().isEmpty())
                .toList();
        Coverage coverage = call.coverage(layers);
        Predicate<Step> acts = step ->
                step.effects().stream().anyMatch(effect -> effect.kind() != EffectKind.READ && !isScratch(effect));
        for (Predicate<Step> counts : List.of(
                acts.and(step -> !coverage.covers(step)),
                acts,
                step -> !coverage.covers(step) && step.effects().stream().anyMatch(effect -> effect.place() != null),
                _ -> true)) {
            List<Step> parts =
                    all.stream().filter(counts).limit(4L * MAX_ENTRIES).toList();
            if (!parts.isEmpty()) {
                return parts;
            }
        }
        return List.of();
    }

    /** The words of {@code sh} or {@code python -} say nothing of the code that they are fed. */
    private static boolean isFed(Step step) {
        return step.has(EffectKind.CODE)
                && step.words().stream().skip(1).allMatch(word -> word.value().equals("-"));
    }

    /** A log in the temporary folder. */
    private static boolean isScratch(Effect effect) {
        return effect.kind() == EffectKind.WRITE
                && effect.place() != null
                && effect.place().zone() == Place.Zone.TEMPORARY;
    }

    private static Optional<Entry> prefix(Step step, Subject subject) {
        return Optional.of(step)
                .filter(each -> !each.words().isEmpty() && !isFed(each))
                .map(Prefixes::toRefuse)
                .filter(words -> Prefixes.canStore(words, step, subject))
                .map(words -> Entry.of(Entry.Type.SHELL, Match.PREFIX, Spelling.strict(words)));
    }

    private static Optional<Entry> about(Effect effect, Places places) {
        Path path = effect.place() == null || !effect.certain()
                ? null
                : effect.place().path();
        if (path == null) {
            return Optional.of(effect)
                    .filter(each ->
                            each.kind() == EffectKind.FETCH && !each.target().isEmpty())
                    .map(each -> Entry.ofEffect(EffectKind.FETCH, null, each.target()));
        }
        Path folder = places.isFolder(path) ? path : requireNonNullElse(path.getParent(), path);
        // To refuse the whole project or home would stop all work, so a file at their top stands alone.
        boolean top = places.holdsProjectOrHome(places.folder(folder));
        return Optional.of(effect.kind())
                .filter(kind -> (kind == EffectKind.READ || kind == EffectKind.WRITE) && !(top && folder.equals(path)))
                .map(kind -> Entry.ofEffect(
                        kind,
                        places.fromRoot(top ? path : folder).orElse(top ? path : folder) + (top ? "" : "/**"),
                        null));
    }

    private static Optional<Entry> onItsHost(Subject subject) {
        Set<String> hosts =
                subject.call().job() == Tool.Job.OTHER ? subject.hosts().names() : Set.of();
        return hosts.size() == 1
                ? Optional.of(Entry.toolOf(subject.call(), hosts.iterator().next()))
                : Optional.empty();
    }

    private static boolean refuses(Entry entry, Examination call) {
        return Mistakes.in(entry, Side.DENY).isEmpty()
                && call.decide(List.of(RuleSet.of(Origin.PROJECT, Side.DENY, List.of(entry))))
                                .kind()
                        == Verdict.Kind.DENY;
    }
}
