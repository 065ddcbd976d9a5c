package countersign.agent.rules;

import countersign.advice.Proposals;
import countersign.agent.HookAgent;
import countersign.call.RealPath;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.policy.Mistakes;
import countersign.project.Home;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An agent's own rules as they are offered: with what holds for every agent's, and for the rules taken together. */
public final class RuleImport {
    static final String SECRET = "It holds a secret, which is never stored.";

    private RuleImport() {}

    /** The user's rules, then those of each project. Reads the disk. */
    public static List<OwnRule> read(HookAgent agent, Home home, List<Path> projects) {
        RuleReader reader = agent.ruleReader().orElse(null);
        if (reader == null) {
            return List.of();
        }
        List<OwnRule> found = new ArrayList<>(reader.read(home, null));
        // In the home folder, the "project's" files are the user's.
        Set<Path> own = found.stream().map(rule -> real(rule.file().path())).collect(Collectors.toSet());
        for (Path project : projects) {
            reader.read(home, project).stream()
                    .filter(rule -> !own.contains(real(rule.file().path())))
                    .forEach(found::add);
        }
        List<OwnRule> rules =
                found.stream().map(rule -> rule.with(checked(rule))).toList();
        List<OwnRule> lost = rules.stream()
                .filter(rule -> rule.side() != Side.ALLOW && rule.meaning().isSkipped())
                .toList();
        return rules.stream()
                .map(rule -> rule.side() == Side.ALLOW ? rule.with(weighed(rule, lost)) : rule)
                .toList();
    }

    private static Path real(Path file) {
        return Objects.requireNonNullElse(RealPath.of(file), file);
    }

    private static RuleMeaning checked(OwnRule rule) {
        RuleMeaning meaning = rule.meaning();
        for (Entry entry : rule.entries()) {
            String text = EntryText.subject(entry);
            if (!Secrets.mask(text).equals(text)) {
                return meaning.skipped(SECRET);
            }
            Optional<String> mistake = Mistakes.in(entry, rule.side());
            if (mistake.isPresent()) {
                return meaning.skipped("It would never match here: " + mistake.get() + ".");
            }
        }
        if (meaning.about().isEmpty()) {
            return meaning.skipped("It names nothing.");
        }
        Path project = rule.file().project();
        if (rule.side() != Side.ESCALATE
                || project == null
                || rule.entries().stream()
                        .allMatch(entry -> String.valueOf(entry.path()).startsWith(project + "/"))) {
            return meaning;
        }
        String everywhere = "Only config.json holds what is always asked, so it would be asked in every project.";
        return rule.entries().stream().anyMatch(entry -> entry.type() == Entry.Type.TOOL)
                ? meaning.cautioning(everywhere)
                : meaning.noting(everywhere);
    }

    /** An allow without the refusal that cut into it would be wider than it was. */
    private static RuleMeaning weighed(OwnRule allow, List<OwnRule> lost) {
        RuleMeaning meaning = allow.meaning();
        Path project = allow.file().project();
        for (OwnRule refusal : lost) {
            Path theirs = refusal.file().project();
            if (refusal.priority() >= allow.priority()
                    && (project == null || theirs == null || project.equals(theirs))
                    && Overlap.between(allow.entries(), refusal.meaning().about())) {
                String why =
                        "It is limited by “" + Visible.shorten(refusal.text(), 80) + "”, which cannot be imported.";
                meaning = project == null && theirs != null ? meaning.cautioning(why) : meaning.skipped(why);
            }
        }
        if (project != null && allow.entries().stream().anyMatch(Proposals::isWholeShell)) {
            return meaning.skipped("Every shell command is too wide to keep for a project.");
        }
        if (allow.entries().stream().anyMatch(Proposals::runsAnything)) {
            meaning = meaning.cautioning("It lets an agent do practically anything.");
        }
        if (allow.text().endsWith("…")) {
            meaning = meaning.cautioning("It is too long to show. Read all of it in its file.");
        }
        return allow.file().shared()
                ? meaning.cautioning("The file may have come with the project, so someone else may have written it.")
                : meaning;
    }
}
