package countersign.policy.index;

import static countersign.policy.command.Meaning.lower;

import countersign.effect.Effect;
import countersign.effect.Step;
import countersign.effect.place.Places;
import countersign.effect.program.Usage;
import countersign.policy.command.Meaning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One reading of a step, ready to be compared with refused commands.
 *
 * @param terms its words and options
 * @param open whether a word that is not known may be any option
 */
record StepMeaning(Meaning meaning, List<String> looseWords, Set<String> terms, boolean open) {
    static StepMeaning of(Step step, Meaning said, Meaning loose, Places places) {
        Usage usage = step.usage();
        boolean open = usage != null
                ? usage.mayHaveMoreOptions()
                : step.words().stream()
                        .skip(1)
                        .anyMatch(word -> word.slice(0, Math.min(1, word.value().length()))
                                .isUnknown());
        open &= step.words().stream().anyMatch(word -> !word.value().isEmpty() && word.isUnknownAt(0));
        return new StepMeaning(said, loose.words(), terms(said, step, places), open);
    }

    /** With the other ways to write an operand: from the project, the home or the root, and without git's refspec or a host's user. */
    private static Set<String> terms(Meaning said, Step step, Places places) {
        Set<String> terms = new LinkedHashSet<>(List.of(""));
        terms.addAll(said.options());
        List<String> words = new ArrayList<>(said.words());
        for (Effect effect : step.effects()) {
            Path path = effect.place() == null
                            || effect.place().isPattern()
                            || !effect.kind().hasPlace()
                    ? null
                    : effect.place().path();
            if (path != null && !step.folders().contains(path)) {
                words.add(lower(path.toString()));
                places.fromRoot(path).ifPresent(relative -> words.add(lower(relative.toString())));
            }
        }
        step.inner().stream()
                .filter(inner -> !inner.words().isEmpty())
                .forEach(inner -> words.add(lower(inner.words().getFirst().name())));
        String home = lower(String.valueOf(places.home()));
        for (String word : words) {
            terms.add(word);
            if (!word.startsWith("\"")) {
                terms.add(word.substring(Math.max(word.lastIndexOf(':') + 1, word.startsWith("+") ? 1 : 0))
                        .replace("refs/heads/", ""));
                terms.add(word.substring(word.indexOf('@') + 1));
            }
            if ((word + "/").startsWith(home + "/")) {
                terms.add("~" + word.substring(home.length()));
            }
        }
        return terms;
    }
}
