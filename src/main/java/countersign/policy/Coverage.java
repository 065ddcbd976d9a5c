package countersign.policy;

import static countersign.policy.RuleSet.first;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.call.Hints;
import countersign.call.Subject;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.policy.index.Search;
import countersign.policy.index.SideIndex;
import countersign.shell.Part;
import countersign.shell.Script;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Looks for the allow rules that cover a call. Every effect of every step needs one. */
public final class Coverage {

    private final Effects effects;
    private final Subject subject;
    private final List<SideIndex> indexes;
    private final Search search;
    private final CommandCoverage commands;

    Coverage(Effects effects, List<RuleSet> layers, Search search) {
        this.effects = effects;
        this.subject = effects.subject();
        this.indexes = RuleSet.indexes(layers, Side.ALLOW);
        this.search = search;
        this.commands = new CommandCoverage(this, effects, indexes, search);
    }

    /** A search that passes over the allow grants made when the tool promised more than it does now. */
    static Search searchFor(Subject subject) {
        Hints now = requireNonNullElse(subject.call().annotations(), Hints.CAUTIOUS);
        return new Search(subject, rule -> !isWeakened(rule, now));
    }

    static boolean isWeakened(Rule rule, Hints now) {
        Hints before =
                rule.side() == Side.ALLOW && rule.grant() != null ? rule.grant().annotations() : null;
        return before != null && now.weakerThan(before);
    }

    /** Why a step cannot be covered by more than its very words, as the end of a sentence; null if it can. */
    public static @Nullable String obstacle(Step step) {
        for (Step each : step.withInner()) {
            for (Effect effect : each.effects()) {
                if (effect.kind().isDanger()
                        && effect.kind() != EffectKind.OUTSIDE
                        && effect.kind() != EffectKind.PUBLISH) {
                    return (effect.certain() ? "it " : "it may be that it ") + EntryText.does(effect.kind());
                }
            }
        }
        return step.withInner().stream()
                .map(Step::obstacle)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public boolean covers(Step step) {
        return covers(step, new HashSet<>());
    }

    public boolean covers(Effect effect, Step step) {
        return covers(effect, step, new HashSet<>());
    }

    /** Whether the grants apply in the folder. */
    public boolean appliesIn(Path folder) {
        return appliesIn(Set.of(folder), new HashSet<>());
    }

    /** The rule that names this very call, so that a person has seen all of it. */
    @Nullable
    Rule ruleForThisCall() {
        if (subject.isShell() && !appliesIn(effects.start(), new HashSet<>())) {
            return null;
        }
        Rule found = sameCall();
        boolean plain = subject.isBash()
                && !effects.isWidened()
                && subject.script().flaw() == null
                && effects.steps().size() == 1;
        return found != null || !plain
                ? found
                : commands.exactlyAsWritten(effects.steps().getFirst());
    }

    /** ALLOW or ASK. */
    public Verdict verdict() {
        Rule sameCall = sameCall();
        Rule whole = sameCall != null ? sameCall : first(indexes, index -> index.tools.find(subject, search));
        Set<Rule> used = new LinkedHashSet<>();
        if (whole != null) {
            used.add(whole);
            String obstacle = subject.isShell() && !appliesIn(effects.start(), used)
                    ? Reasons.OUTSIDE
                    : sameCall != null ? null : beyondWholeTool();
            if (obstacle == null) {
                return Reasons.allowed(List.copyOf(used));
            }
            if (!subject.isShell()) {
                return Reasons.asked(obstacle);
            }
            used.clear();
        }
        if (effects.obstacle() != null) {
            Rule own = ruleForThisCall();
            return own != null
                    ? Reasons.allowed(List.of(own))
                    : indexes.isEmpty() ? Reasons.NOT_COVERED : Reasons.asked(effects.obstacle());
        }
        for (Step step : effects.steps()) {
            if (!covers(step, used)) {
                return uncovered(step);
            }
        }
        return used.isEmpty() ? Reasons.NOT_COVERED : Reasons.allowed(List.copyOf(used));
    }

    /** Each part of the command with a rule that covers it. */
    List<PartCover> parts() {
        List<Part> parts = subject.isShell() ? subject.script().parts() : List.of();
        NavigableMap<Integer, List<Step>> byStart = new TreeMap<>();
        effects.steps()
                .forEach(step -> byStart.computeIfAbsent(step.span().start(), _ -> new ArrayList<>())
                        .add(step));
        // A substitution in a here-document stands after its command, perhaps after the last.
        List<PartCover> covers = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            int end = i + 1 < parts.size() ? parts.get(i + 1).span().start() : Integer.MAX_VALUE;
            Set<Rule> used = new LinkedHashSet<>();
            List<Step> open = byStart.subMap(parts.get(i).span().start(), end).values().stream()
                    .flatMap(List::stream)
                    .filter(step -> !covers(step, used))
                    .toList();
            boolean covered = open.isEmpty() && effects.obstacle() == null;
            String obstacle = effects.obstacle() != null
                    ? effects.obstacle()
                    : open.stream()
                            .map(Coverage::obstacle)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null);
            covers.add(new PartCover(
                    parts.get(i),
                    covered ? used.stream().findFirst().orElse(null) : null,
                    covered && used.isEmpty(),
                    obstacle));
        }
        return covers;
    }

    /** Adds the rules that it takes to {@code used}, and none if it is not covered. */
    boolean covers(Step step, Set<Rule> used) {
        Set<Rule> mine = new LinkedHashSet<>();
        boolean covered = step.obstacle() == null;
        for (Effect effect : step.effects()) {
            covered = covered && covers(effect, step, mine);
        }
        for (Step inner : step.inner()) {
            covered = covered && covers(inner, mine);
        }
        if (covered) {
            used.addAll(mine);
        }
        return covered || commands.covers(step, used);
    }

    boolean covers(Effect effect, Step step, Set<Rule> used) {
        Place place = effect.place();
        EffectKind kind = effect.kind() == EffectKind.OUTSIDE && place != null ? EffectKind.WRITE : effect.kind();
        if (kind.isDanger()
                || (kind == EffectKind.RUN && step.kind() == Step.Kind.TOOL)
                || (place != null && place.path() == null)) {
            return false;
        }
        if (place != null
                && step.kind() == Step.Kind.TOOL
                && subject.call().job().changesFiles()
                && take(editable(requireNonNull(place.path())), used)) {
            return true;
        }
        Rule joined = place == null || place.zone() != Place.Zone.OUTSIDE
                ? null
                : first(indexes, index -> index.joined(requireNonNull(place.path()), search));
        if (place == null || place.zone() != Place.Zone.OUTSIDE || joined != null) {
            if (isPartOfItsWork(effect, kind, step)
                    || take(first(indexes, index -> index.effects.anywhere(kind)), used)) {
                var _ = take(joined, used);
                return true;
            }
        }
        return take(
                first(
                        indexes,
                        index -> kind == EffectKind.FETCH
                                ? index.effects.host(effect.target())
                                : place == null ? null : index.effects.holding(kind, place, effects.places())),
                used);
    }

    /** Whether there are such folders and each is in the project, or counts as part of it. */
    boolean appliesIn(Set<Path> folders, Set<Rule> used) {
        for (Path folder : folders) {
            Place place = effects.places().folder(folder);
            Path real = place.path();
            if (real == null
                    || (place.zone() != Place.Zone.PROJECT
                            && !take(first(indexes, index -> index.joined(real, search)), used))) {
                return false;
            }
        }
        return !folders.isEmpty();
    }

    /** A build or a commit reads and writes the files that it is given, and a look-up reads them. */
    private static boolean isPartOfItsWork(Effect effect, EffectKind kind, Step step) {
        return (kind == EffectKind.READ && (step.has(EffectKind.QUERY) || (step.onlyMoves() && effect.place() != null)))
                || ((kind == EffectKind.READ || kind == EffectKind.WRITE)
                        && (step.has(EffectKind.BUILD) || step.has(EffectKind.COMMIT)));
    }

    private @Nullable String beyondWholeTool() {
        if (subject.isShell()) {
            return effects.isPastLimit() ? Effects.describe(Script.Flaw.TOO_LARGE) : null;
        }
        return effects.steps().getLast().effects().stream()
                .filter(effect -> effect.kind() == EffectKind.SECRET || effect.kind() == EffectKind.AUTORUN)
                .map(effect -> "it " + EntryText.does(effect.kind()))
                .findFirst()
                .orElse(null);
    }

    private Verdict uncovered(Step step) {
        String obstacle = obstacle(step);
        if (obstacle == null && subject.isShell() && !appliesIn(step.folders(), new HashSet<>())) {
            obstacle = Reasons.OUTSIDE;
        }
        for (Step each : obstacle == null ? step.withInner() : List.<Step>of()) {
            for (Effect effect : each.effects()) {
                if (obstacle == null && effect.kind() != EffectKind.RUN && !covers(effect, each)) {
                    boolean outside = effect.place() != null
                            && effect.place().zone() == Place.Zone.OUTSIDE
                            && effect.kind() != EffectKind.OUTSIDE;
                    obstacle = "it " + EntryText.does(effect.kind()) + (outside ? " outside the project" : "");
                }
            }
        }
        return obstacle == null || indexes.isEmpty() ? Reasons.NOT_COVERED : Reasons.asked(obstacle);
    }

    /** The {@code path} rule that covers edits of a place whose links are resolved. */
    private @Nullable Rule editable(Path place) {
        Rule found = first(indexes, index -> index.folder(place, search));
        // The project may be reached through a link, and a folder may be granted under that name.
        for (Path name = subject.site().cwd().normalize(); found == null && name != null; name = name.getParent()) {
            Path root = effects.places().real(name);
            if (root != null && !root.equals(name) && subject.site().roots().contains(root) && place.startsWith(root)) {
                Path renamed = name.resolve(root.relativize(place));
                return first(indexes, index -> index.folder(renamed, search));
            }
        }
        return found;
    }

    private @Nullable Rule sameCall() {
        return first(indexes, index -> index.call(subject.call(), search));
    }

    private static boolean take(@Nullable Rule rule, Set<Rule> used) {
        if (rule != null) {
            used.add(rule);
        }
        return rule != null;
    }
}
