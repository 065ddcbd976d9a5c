package countersign.policy.index;

import countersign.effect.program.Usage;
import countersign.policy.command.Meaning;
import countersign.policy.command.Sweep;
import countersign.policy.index.MeaningIndex.Likeness;
import countersign.shell.Braces;
import countersign.shell.Word;
import java.util.Collections;
import java.util.List;

/**
 * One reading of a refused command.
 *
 * @param loose see {@link Meaning#of}
 * @param values the words that only its loose reading has
 */
record RefusedMeaning(RefusedCommand command, Meaning meaning, boolean loose, List<String> values) {
    static List<RefusedMeaning> of(RefusedCommand command) {
        List<Word> words = Braces.expand(command.words());
        Usage usage = Usage.ofPattern(words);
        Meaning strict = Meaning.of(words, usage, _ -> false, false).withoutMasked();
        Meaning loose = Meaning.of(words, usage, _ -> false, true).withoutMasked();
        List<String> values = loose.words().stream()
                .filter(word -> !strict.words().contains(word))
                .toList();
        var first = new RefusedMeaning(command, strict, false, values);
        return loose.equals(strict)
                ? List.of(first)
                : List.of(first, new RefusedMeaning(command, loose, true, List.of()));
    }

    /** A word or an option that any match must have. */
    String term() {
        return !meaning.words().isEmpty()
                ? meaning.words().getLast()
                : meaning.options().stream().findFirst().orElse("");
    }

    boolean isReachedBy(Sweep sweep) {
        return loose ? sweep.mayDefaultTo(meaning) : sweep.mayReach(meaning);
    }

    Likeness likenessTo(StepMeaning step) {
        Meaning said = step.meaning();
        boolean options = said.options().containsAll(meaning.options());
        if (!(options || (step.open() && !command.exact())) || !step.terms().containsAll(meaning.words())) {
            return Likeness.NONE;
        }
        if (command.exact()
                && (said.words().size() != meaning.words().size()
                        || !meaning.options().containsAll(said.options()))) {
            return Likeness.NONE;
        }
        boolean leads = Collections.indexOfSubList(said.words(), meaning.words()) == 0;
        boolean understood = meaning.known() && said.known() && !command.guessed() && !loose;
        if (leads && options && understood && step.looseWords().containsAll(values)) {
            return Likeness.CERTAIN;
        }
        // The subcommands have to come first, but for what may be the values of options.
        int fixed = meaning.known()
                ? meaning.subcommands()
                : Math.min(1, meaning.words().size());
        boolean same = leads
                || Collections.indexOfSubList(said.words(), meaning.words().subList(0, fixed)) == 0
                || (!said.known() && said.subcommands() == 0);
        return same && (leads || !meaning.known() || said.subcommands() == meaning.subcommands())
                ? Likeness.POSSIBLE
                : Likeness.NONE;
    }
}
