package countersign.advice;

import countersign.call.Hosts;
import countersign.call.Tool;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.Place;
import countersign.effect.place.Place.Zone;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.policy.Coverage;
import countersign.policy.Examination;
import countersign.policy.Mistakes;
import countersign.policy.Origin;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.policy.command.ProgramFiles;
import countersign.policy.command.Spelling;
import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The fewest entries that, with the rules in force, cover a call and others like it.
 *
 * @param whyNot why there are none, as the end of a sentence; else empty
 */
public record Similar(List<Entry> entries, String whyNot) {

    private static final int MAX_ENTRIES = 8;

    public static Similar of(Examination call, List<RuleSet> layers) {
        try {
            return new Similar(new Choosing(call, layers).all(), "");
        } catch (BadInput impossible) {
            return none(impossible.getMessage());
        }
    }

    public static Similar none(String why) {
        return new Similar(List.of(), why);
    }

    /** Throws {@link BadInput} at the first part that nothing wider than its own words may cover. */
    private static final class Choosing {

        private final Examination call;
        private final Effects effects;
        private final Folders folders;
        private final List<RuleSet> layers;
        private final List<Entry> chosen = new ArrayList<>();
        private Coverage coverage;

        Choosing(Examination call, List<RuleSet> layers) {
            this.call = call;
            this.effects = call.effects();
            this.folders = new Folders(effects.places());
            this.layers = layers;
            this.coverage = call.coverage(layers);
        }

        List<Entry> all() {
            if (coverage.verdict().kind() == Verdict.Kind.ALLOW) {
                throw new BadInput("the grants already cover all that they can");
            }
            if (effects.obstacle() != null) {
                throw new BadInput(effects.obstacle());
            }
            if (effects.subject().call().job() == Tool.Job.OTHER) {
                add(onItsHost());
            } else {
                effects.steps().forEach(this::cover);
            }
            for (Entry entry : List.copyOf(chosen)) {
                List<Entry> others =
                        chosen.stream().filter(other -> !other.equals(entry)).toList();
                if (call.coverage(with(others)).verdict().kind() == Verdict.Kind.ALLOW) {
                    chosen.remove(entry);
                }
            }
            Verdict verdict = call.decide(with(chosen));
            if (verdict.kind() != Verdict.Kind.ALLOW) {
                throw new BadInput(
                        verdict.kind() == Verdict.Kind.ASK
                                ? "nothing wider than the call itself covers it"
                                : "a rule or a guarded setting holds it");
            }
            return List.copyOf(chosen);
        }

        private Entry onItsHost() {
            Hosts hosts = effects.subject().hosts();
            if (hosts.doubtful() || hosts.names().size() != 1) {
                throw new BadInput("what this tool does is not known, and it names no single host");
            }
            return Entry.toolOf(
                    effects.subject().call(), hosts.names().iterator().next());
        }

        private void cover(Step step) {
            if (coverage.covers(step)) {
                return;
            }
            String obstacle = Coverage.obstacle(step);
            if (obstacle != null) {
                throw impossible(step, obstacle);
            }
            boolean byWords = step.has(EffectKind.RUN) || step.has(EffectKind.PUBLISH);
            if (byWords || step.has(EffectKind.BUILD) || step.has(EffectKind.COMMIT) || step.has(EffectKind.QUERY)) {
                join(step, byWords);
            }
            if (byWords && !coverage.covers(step)) {
                add(prefix(step));
            }
            for (Effect effect : step.effects()) {
                if ((!byWords || effect.kind() == EffectKind.OUTSIDE) && !coverage.covers(effect, step)) {
                    add(entryFor(effect, step));
                }
            }
            for (Step inner : step.inner()) {
                if (!coverage.covers(step)) {
                    cover(inner);
                }
            }
            if (!coverage.covers(step)) {
                throw impossible(
                        step,
                        step.has(EffectKind.PUBLISH)
                                ? "it sends something to others, and no prefix says so"
                                : "no prefix covers it");
            }
        }

        /** An effect holds in the temporary folder as it is, but a prefix only in the project. */
        private void join(Step step, boolean byWords) {
            for (Path folder : byWords
                    ? Stream.concat(step.start().stream(), step.folders().stream())
                            .toList()
                    : step.folders()) {
                Place place = effects.places().folder(folder);
                if (!coverage.appliesIn(folder) && (byWords || place.zone() == Zone.OUTSIDE)) {
                    Path own = folders.toJoin(place)
                            .orElseThrow(() -> impossible(step, "it runs in a folder that is too wide to grant"));
                    add(Entry.of(Entry.Type.PATH, Match.PROJECT, own.toString()));
                }
            }
        }

        private Entry prefix(Step step) {
            if (step.words().isEmpty()) {
                throw impossible(step, "no prefix covers it");
            }
            List<Word> prefix = Prefixes.of(step);
            String text = Spelling.strict(prefix);
            // With no word to tell one use from another, the name of a program would cover them all.
            boolean bare = prefix.size() == 1
                    && (step.usage() == null
                            ? !text.contains("/") && !text.contains(".")
                            : step.has(EffectKind.FETCH) || step.has(EffectKind.PUBLISH));
            if (bare || Prefixes.kills(step) || Prefixes.runsAnything(text, false)) {
                if (step.has(EffectKind.PUBLISH) || !Prefixes.canStore(step.words(), step, effects.subject())) {
                    throw impossible(step, "its first words could run anything");
                }
                return Entry.of(Entry.Type.SHELL, Match.EXACT, Spelling.strict(step.words()));
            }
            if (!Prefixes.canStore(prefix, step, effects.subject())) {
                throw impossible(step, "its first words are too long, or hold a secret or a wildcard");
            }
            List<Word> placed = ProgramFiles.fromRoot(prefix, step, effects.places());
            if (placed.size() < prefix.size()) {
                throw impossible(step, "it is not certain in which folder its program lies");
            }
            return Entry.of(Entry.Type.SHELL, Match.PREFIX, Spelling.strict(placed));
        }

        private Entry entryFor(Effect effect, Step step) {
            Place place = effect.place();
            EffectKind kind = effect.kind() == EffectKind.OUTSIDE ? EffectKind.WRITE : effect.kind();
            if (kind == EffectKind.FETCH) {
                return Entry.ofEffect(kind, null, effect.target());
            }
            if (place == null && effect.kind() == EffectKind.OUTSIDE) {
                throw impossible(step, "it writes outside the project");
            }
            if (place == null
                    || place.zone() != Zone.OUTSIDE
                    || (place.path() != null && coverage.appliesIn(place.path()))) {
                return Entry.ofEffect(kind, null, null);
            }
            return Entry.ofEffect(
                    kind,
                    folders.globFor(place, kind)
                            .orElseThrow(() -> impossible(
                                    step,
                                    "it " + EntryText.does(kind)
                                            + " in the home, a system folder or a folder of settings")),
                    null);
        }

        private void add(Entry entry) {
            if (chosen.size() == MAX_ENTRIES) {
                throw new BadInput("it would take more than " + MAX_ENTRIES + " entries");
            }
            if (Mistakes.in(entry, Side.ALLOW).isPresent()) {
                throw new BadInput("a name in it cannot be written in an entry");
            }
            if (!chosen.contains(entry)) {
                chosen.add(entry);
            }
            coverage = call.coverage(with(chosen));
        }

        private List<RuleSet> with(List<Entry> entries) {
            RuleSet added = RuleSet.of(Origin.TURN, Side.ALLOW, entries);
            return Stream.concat(layers.stream(), Stream.of(added)).toList();
        }

        private BadInput impossible(Step step, String cause) {
            String part = step.kind() == Step.Kind.TOOL
                    ? ""
                    : step.span().of(effects.subject().script().text());
            return new BadInput(
                    part.isEmpty() ? cause : "“" + Visible.line(Secrets.maskedStart(part, 40), 41) + "”: " + cause);
        }
    }
}
