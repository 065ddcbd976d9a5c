package countersign.advice;

import countersign.effect.EffectKind;
import countersign.effect.Step;
import countersign.effect.program.Usage;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.policy.Entries;
import countersign.policy.Policy;
import countersign.text.Secrets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Which entries may be suggested. A card offers more, since there the person has the call before them. */
final class Suggestible {
    private static final Set<String> INSTALLING = Set.of("install", "i", "add", "get", "require");

    private final Policy policy;
    private final boolean everywhere;
    private final Map<Path, Reaches> reaches = new HashMap<>();

    Suggestible(Policy policy, boolean everywhere) {
        this.policy = policy;
        this.everywhere = everywhere;
    }

    /** {@code projects} are those whose calls need the entry. */
    boolean test(Entry entry, Set<Path> projects) {
        String text = EntryText.subject(entry);
        return !text.contains(Secrets.MASK)
                && Secrets.mask(text).equals(text)
                && !installsAnyPackage(entry)
                && (!everywhere || suitsEveryProject(entry, projects))
                && projects.stream()
                        .allMatch(project -> Tidy.isSafe(
                                entry, reaches.computeIfAbsent(project, _ -> new Reaches(policy, project))));
    }

    /** Anyone can publish a package, so "npm install" with any further words runs anyone's code. */
    private static boolean installsAnyPackage(Entry entry) {
        return entry.matcher() == Entry.Match.PREFIX
                && Entries.alone(entry.pattern()).allSteps().stream()
                        .anyMatch(step -> step.usage() != null
                                && !step.has(EffectKind.COMMIT)
                                && step.words().stream().anyMatch(word -> INSTALLING.contains(word.value())));
    }

    /** A plain effect does. Any other has to be needed in several projects, and mean the same in each. */
    private static boolean suitsEveryProject(Entry entry, Set<Path> projects) {
        if (entry.type() == Entry.Type.EFFECT) {
            return (entry.path() == null && entry.host() == null) || projects.size() > 1;
        }
        return projects.size() > 1
                && entry.type() == Entry.Type.SHELL
                && Entries.alone(entry.pattern()).allSteps().stream().noneMatch(Suggestible::runsTheProjectsCode);
    }

    /** As "./seed" and "npm run deploy" do. */
    private static boolean runsTheProjectsCode(Step step) {
        Usage usage = step.usage();
        return (!step.words().isEmpty() && step.words().getFirst().value().indexOf('/') > 0)
                || (usage != null
                        && usage.uses().stream().anyMatch(use -> Prefixes.NAMES_WHAT_RUNS.contains(use.role())));
    }
}
