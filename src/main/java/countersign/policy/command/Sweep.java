package countersign.policy.command;

import countersign.effect.EffectKind;
import countersign.effect.Step;
import countersign.effect.program.Role;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A step that may act on more than its words name: on what a file or a selector picks, on a default, or on everything. So
 * {@code kubectl delete -f a.yaml} may do what a refusal of {@code kubectl delete pod} is about, which holds the call.
 */
public final class Sweep {
    private static final Pattern REMOTE = Pattern.compile("[\\w-]+");

    private final Usage usage;
    private final Meaning said;

    private Sweep(Usage usage, Meaning said) {
        this.usage = usage;
        this.said = said;
    }

    /** A service's client that is given no target finds one by itself, or else fails. */
    public static Optional<Sweep> of(Step step, Meaning said) {
        Usage usage = step.usage();
        return usage != null
                        && (usage.has(Trait.VERBS)
                                || usage.has(Trait.PICKS)
                                || !usage.mayAmountTo().isEmpty())
                        && (Resemblance.mayDoMore(step) || step.has(EffectKind.COMMIT))
                ? Optional.of(new Sweep(usage, said))
                : Optional.empty();
    }

    /** The refusal is one of the same program. */
    public boolean mayReach(Meaning refused) {
        return (leavesTargetOpen(refused) || usage.mayAmountTo().stream().anyMatch(other -> isAbout(refused, other)))
                && refused.options().stream().allMatch(option -> mayHave(option, refused));
    }

    /** For a refusal that may name its target by an unknown option, as {@code deploy --only web} does, read loosely. */
    public boolean mayDefaultTo(Meaning refused) {
        return Collections.disjoint(said.options(), refused.options()) && leavesTargetOpen(refused);
    }

    private boolean leavesTargetOpen(Meaning refused) {
        int more = refused.words().size() - said.words().size();
        boolean narrower = usage.has(Trait.PICKS)
                ? more > 0 || (more == 0 && !said.options().containsAll(refused.options()))
                : more > 0 && usage.has(Trait.VERBS);
        return narrower
                && !said.words().isEmpty()
                && IntStream.range(0, said.words().size())
                        .allMatch(at ->
                                names(said.words().get(at), refused.words().get(at)));
    }

    /** In {@code pod/web} the target is named after all. */
    private boolean names(String word, String refused) {
        return word.equals(refused)
                || (usage.has(Trait.VERBS)
                        && !word.contains("/")
                        && Resemblance.withKinds(List.of(word), usage).contains(refused));
    }

    /** Deleting a namespace may delete any pod, but no other namespace. */
    private boolean isAbout(Meaning refused, List<String> subcommands) {
        List<String> own = usage.path().subList(1, usage.path().size());
        return starts(refused, subcommands)
                && !(own.size() > subcommands.size() && starts(refused, own))
                && !namesAnotherRemote(refused.words()
                        .subList(subcommands.size(), refused.words().size()));
    }

    /** Only names are compared, since an address may be that of any remote. */
    private boolean namesAnotherRemote(List<String> refused) {
        return !refused.isEmpty()
                && REMOTE.matcher(refused.getFirst()).matches()
                && usage.uses().stream()
                        .filter(use -> use.role() == Role.REPOSITORY)
                        .map(use -> Meaning.lower(use.word().value()))
                        .anyMatch(remote -> REMOTE.matcher(remote).matches() && !remote.equals(refused.getFirst()));
    }

    /** An option with a value, such as a namespace, only narrows the target, unless the step gives it another. */
    private boolean mayHave(String option, Meaning refused) {
        String name = option.split("=", 2)[0];
        return said.options().contains(option)
                || (!said.options().contains(name)
                        && refused.options().stream().anyMatch(each -> each.startsWith(name + "=")));
    }

    private static boolean starts(Meaning refused, List<String> words) {
        return Collections.indexOfSubList(refused.words(), words) == 0;
    }
}
