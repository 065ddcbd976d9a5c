package countersign.policy.command;

import countersign.effect.EffectKind;
import countersign.effect.Step;
import countersign.effect.program.Programs;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A step taken for a use of a refused program. It may do what is refused if it has the refused words in their order, as
 * {@code git subtree push} has those of {@code git push}. That is never certain, so it holds a call and refuses none.
 */
public final class Resemblance {

    /** A service's client takes {@code pod/a}, {@code pod,job} and {@code pod.v1} for the kind and more. */
    private static final Pattern JOINTS = Pattern.compile("[/,.]");

    private static final Pattern LONGER_OPTION = Pattern.compile("( --\\w++)-\\S++");
    private static final int MAX_LEADING = 2;
    private static final int MAX_KINDS = 8;
    private static final int MAX_OPTION = 64;

    /** How the step comes to be taken for the program. */
    private enum Tie {
        SAME,
        /** Its name is among the step's words: {@code uv pip install}. */
        NAMED,
        /** The step's program is not known, and may stand in for it: {@code hub push}. */
        UNKNOWN,
        /** The step's program is of its family: {@code pnpm deploy} for {@code npm run deploy}. */
        RELATED
    }

    private final String program;
    private final Tie tie;
    private final Step step;
    private final Meaning said;
    private final List<String> words;

    private Resemblance(String program, Tie tie, Step step, Meaning said, List<String> words) {
        this.program = program;
        this.tie = tie;
        this.step = step;
        this.said = said;
        this.words = words;
    }

    /** What the table knows to be ordinary work, such as {@code git stash push}, is only what it says. */
    public static boolean isPossibleFor(Step step) {
        return step.kind() == Step.Kind.PROGRAM
                && !step.words().isEmpty()
                && (mayDoMore(step) || step.has(EffectKind.BUILD));
    }

    /** Each of the {@code refused} programs that the step may be a use of. {@code inTable} is those that have a row. */
    public static List<Resemblance> of(Step step, CommandTexts texts, Set<String> refused, List<String> inTable) {
        Usage usage = step.usage();
        String own = usage != null
                ? usage.path().getFirst()
                : Meaning.program(step.words().getFirst().name());
        Meaning said =
                texts.meaning(step, usage != null && !usage.unknownOptions().isEmpty());
        List<Resemblance> found = new ArrayList<>();
        if (refused.contains(own)) {
            found.add(new Resemblance(
                    own,
                    Tie.SAME,
                    step,
                    said,
                    usage != null && usage.has(Trait.VERBS) ? withKinds(said.words(), usage) : said.words()));
        }
        Set<String> named = new HashSet<>();
        for (int at = 0; at < said.words().size() && step.has(EffectKind.RUN); at++) {
            String word = said.words().get(at);
            String name = word.startsWith("\"") ? "" : Meaning.program(word.substring(word.lastIndexOf('/') + 1));
            if (refused.contains(name) && named.add(name)) {
                found.add(new Resemblance(
                        name,
                        Tie.NAMED,
                        step,
                        said,
                        said.words().subList(at + 1, said.words().size())));
            }
        }
        for (String other : inTable) {
            if (!other.equals(own) && (usage == null || Programs.standard().areOfOneFamily(own, other))) {
                found.add(new Resemblance(other, usage == null ? Tie.UNKNOWN : Tie.RELATED, step, said, said.words()));
            }
        }
        return found;
    }

    /** A command that is only mentioned, with its options cut short, and without the few words that may lead to its subcommand. */
    public static List<String> shorterForms(String mention) {
        List<String> forms = new ArrayList<>();
        for (String text : List.of(mention, LONGER_OPTION.matcher(mention).replaceAll("$1"))) {
            List<String> words = List.of(text.split(" ", -1));
            for (int from = 1; from < Math.min(words.size(), MAX_LEADING + 2); from++) {
                forms.add(words.getFirst() + " " + String.join(" ", words.subList(from, words.size())));
            }
        }
        return forms;
    }

    public String program() {
        return program;
    }

    /** One of them is the term under which a refusal that fits is filed. */
    public Set<String> terms() {
        Set<String> terms = new LinkedHashSet<>(words);
        terms.addAll(withShorter(said.options()));
        terms.add("");
        return terms;
    }

    /** Whether the step may do what the refusal is about. */
    public boolean fits(Meaning refused, boolean exact) {
        boolean sameAction = !refused.actions().isEmpty()
                && said.actions().contains(refused.actions().getFirst());
        boolean tied = switch (tie) {
            case SAME -> sameAction || mayDoMore(step);
            case NAMED -> true;
            case UNKNOWN -> !refused.actions().isEmpty();
            case RELATED -> sameAction;
        };
        return tied
                && hasInOrder(refused.words())
                && (!exact || addsNothingTo(refused))
                && options().containsAll(refused.options());
    }

    private boolean hasInOrder(List<String> refused) {
        int matched = 0;
        for (int at = 0; at < words.size() && matched < refused.size(); at++) {
            matched += words.get(at).equals(refused.get(matched)) ? 1 : 0;
        }
        return matched == refused.size();
    }

    /** Words before a subcommand only lead to it. Any other makes it another command. */
    private boolean addsNothingTo(Meaning refused) {
        int before = words.size() - refused.words().size();
        return said.options().size() <= refused.options().size()
                && (before == 0
                        || (!refused.actions().isEmpty()
                                && Collections.lastIndexOfSubList(words, refused.words()) == before));
    }

    /** As the step's own program reads them, and as the refused one would. */
    private Set<String> options() {
        Set<String> options = new HashSet<>(said.options());
        if (tie != Tie.SAME) {
            List<Word> all = step.words();
            int from = 0;
            while (tie == Tie.NAMED
                    && from < all.size() - 1
                    && !Meaning.program(all.get(from).name()).equals(program)) {
                from++;
            }
            List<Word> rest = all.subList(from, all.size());
            options.addAll(Meaning.of(rest, Usage.of(Programs.standard(), program, rest, false), step::isText, false)
                    .options());
        }
        return withShorter(options);
    }

    /** {@code --force-with-lease} is a kind of {@code --force}. */
    private static Set<String> withShorter(Set<String> options) {
        Set<String> all = new HashSet<>(options);
        for (String option : options) {
            String name = option.startsWith("--") ? option.split("=", 2)[0] : "";
            for (int dash = name.indexOf('-', 2); dash > 0 && dash < MAX_OPTION; dash = name.indexOf('-', dash + 1)) {
                all.add(name.substring(0, dash));
            }
        }
        return all;
    }

    /** The words, with the first of them also in their pieces, as a singular and a plural, and under their main names. */
    static List<String> withKinds(List<String> words, Usage usage) {
        List<String> all = new ArrayList<>();
        for (String word : words) {
            all.add(word);
            if (all.size() <= MAX_KINDS * MAX_KINDS && !word.startsWith("\"")) {
                JOINTS.splitAsStream(word).limit(MAX_KINDS).forEach(piece -> {
                    Usage named = Usage.ofPattern(Stream.concat(usage.path().stream(), Stream.of(piece))
                            .map(Word::literal)
                            .toList());
                    all.add(piece.endsWith("s") ? piece.substring(0, piece.length() - 1) : piece + "s");
                    all.add(
                            named != null && named.path().size() > usage.path().size()
                                    ? named.path().getLast()
                                    : piece);
                });
            }
        }
        return all;
    }

    static boolean mayDoMore(Step step) {
        return step.effects().stream()
                .anyMatch(effect ->
                        effect.kind() == EffectKind.RUN || effect.kind().isDanger());
    }
}
