package countersign.policy.command;

import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.program.Usage;
import countersign.shell.Script;
import countersign.shell.Word;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts and meanings under which refusals look a call's commands up. They are worked out when first needed. */
public final class CommandTexts {

    private final Effects effects;
    private final Set<String> forAll = new LinkedHashSet<>();
    private final Set<String> forAnchored = new LinkedHashSet<>();
    private final Map<Step, Meaning> meanings = new HashMap<>();
    private final Map<Step, Meaning> looseMeanings = new HashMap<>();
    private @Nullable Assignments assignments;
    private @Nullable Boolean privileged;
    private boolean ready;

    public CommandTexts(Effects effects) {
        this.effects = effects;
    }

    /** Of the whole and of each command within, without what is only text. */
    public Set<String> forAll() {
        prepare();
        return forAll;
    }

    /** With that text, and with each option in its main spelling. Only a rule that names the command is about these. */
    public Set<String> forAnchored() {
        prepare();
        return forAnchored;
    }

    /** {@link Meaning#of} says what a {@code loose} reading is. */
    public Meaning meaning(Step step, boolean loose) {
        return (loose ? looseMeanings : meanings)
                .computeIfAbsent(step, _ -> Meaning.of(step.words(), step.usage(), step::isText, loose));
    }

    public Assignments assignments() {
        if (assignments == null) {
            assignments = new Assignments(effects.allSteps());
        }
        return assignments;
    }

    public boolean isPrivileged() {
        if (privileged == null) {
            privileged = effects.allSteps().stream().anyMatch(step -> step.has(EffectKind.PRIVILEGE));
        }
        return privileged;
    }

    private void prepare() {
        if (ready) {
            return;
        }
        ready = true;
        for (Effects.Source source : effects.sources()) {
            if (source.script().text().length() <= Script.MAX_LENGTH) {
                forAll.add(NormalForm.of(source.withoutText()));
                forAnchored.add(NormalForm.of(source.script().text()));
            }
        }
        effects.allSteps().stream()
                .filter(step -> step.kind() != Step.Kind.TOOL)
                .forEach(this::add);
        forAnchored.removeAll(forAll);
    }

    private void add(Step step) {
        Set<List<Word>> forms = new LinkedHashSet<>(step.spellings());
        forms.add(step.words());
        forms.add(step.written());
        forms.remove(List.<Word>of());
        for (List<Word> words : forms) {
            List<Word> blanked = words.stream()
                    .map(word -> step.isText(word) ? Word.literal(Effects.BLANK) : word)
                    .toList();
            addLoosely(blanked, forAll);
            if (!blanked.equals(words)) {
                addLoosely(words, forAnchored);
            }
        }
        if (!step.source().isEmpty()) {
            forAnchored.add(NormalForm.of(step.source()));
        }
        Usage usage = step.usage();
        if (usage != null && !usage.optionsMeant().isEmpty()) {
            forAnchored.add(Stream.of(
                            usage.path().stream(),
                            usage.optionsMeant().stream(),
                            usage.arguments().stream().map(Word::value))
                    .flatMap(words -> words)
                    .collect(Collectors.joining(" ")));
        }
    }

    private static void addLoosely(List<Word> words, Set<String> texts) {
        for (String text : Spelling.loose(words)) {
            texts.add(text);
            texts.add(NormalForm.of(text));
        }
    }
}
