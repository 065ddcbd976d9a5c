package countersign.ui.setup;

import countersign.advice.Proposals;
import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleImport;
import countersign.editor.Edit;
import countersign.editor.Step;
import countersign.gate.Rules;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.history.conversations.ConversationQueries;
import countersign.history.db.Database;
import countersign.policy.Entries;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.project.Home;
import countersign.project.lists.Projects;
import countersign.text.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the agents' own rules, and where each would be kept. Touches the disk. */
final class RuleOffers {
    /** @param held whether all of its entries are in force already */
    record Offer(String agent, OwnRule rule, boolean held) {
        boolean isOpen() {
            return !held && !rule.meaning().isSkipped();
        }

        boolean isSafe() {
            return isOpen() && rule.meaning().caution().isEmpty();
        }

        /** The lists hold neither what is always asked nor the whole shell. */
        Origin origin() {
            return rule.side() == Side.ESCALATE
                            || (rule.side() == Side.ALLOW
                                    && rule.entries().stream().anyMatch(Proposals::isWholeShell))
                    ? Origin.CONFIG
                    : rule.file().project() == null ? Origin.USER : Origin.PROJECT;
        }
    }

    private record Target(Layer layer, Side side) {}

    private final Home home;
    private final Rules rules;
    private final Projects projects;
    private final Database database;

    RuleOffers(Home home, Rules rules, Projects projects, Database database) {
        this.home = home;
        this.rules = rules;
        this.projects = projects;
        this.database = database;
    }

    /** The user's own first, then each project's. */
    List<Offer> find() {
        List<Path> roots = Stream.concat(
                        new ConversationQueries(database).projects().stream(), projects.known().stream())
                .distinct()
                .toList();
        Map<Target, Set<Entry>> stored = new HashMap<>();
        List<Offer> offers = new ArrayList<>();
        for (HookAgent agent : Agents.ALL) {
            for (OwnRule rule : RuleImport.read(agent, home, roots)) {
                boolean held = !rule.entries().isEmpty()
                        && rule.entries().stream()
                                .allMatch(entry -> layers(rule).stream()
                                        .anyMatch(layer -> stored.computeIfAbsent(
                                                        new Target(layer, rule.side()), RuleOffers::entries)
                                                .contains(entry)));
                offers.add(new Offer(agent.title(), rule, held));
            }
        }
        offers.sort(Comparator.comparing(
                offer -> Objects.toString(offer.rule().file().project(), "")));
        return offers;
    }

    /** All or nothing, and the refusals first: an allow must not be in force for a moment without what limits it. */
    Edit accepting(List<Offer> offers) {
        Instant now = Instant.now();
        Map<Target, List<Change>> changes = new LinkedHashMap<>();
        for (Offer offer : offers.stream()
                .sorted(Comparator.comparing(each -> each.rule().side() == Side.ALLOW))
                .toList()) {
            OwnRule rule = offer.rule();
            Layer layer = Layer.find(layers(rule), offer.origin()).orElseThrow();
            for (Entry entry : rule.entries()) {
                Entries.checkStorable(entry, rule.side());
                Grant grant = Grant.of(entry, offer.origin().scope(), now)
                        .withReason(rule.side() == Side.DENY ? rule.reason() : "");
                changes.computeIfAbsent(new Target(layer, rule.side()), _ -> new ArrayList<>())
                        .add(new Change.Add(rule.side(), grant));
            }
        }
        List<Step> steps = new ArrayList<>();
        changes.forEach((target, list) -> steps.add(new Step(target.layer().origin(), target.layer(), list)));
        return new Edit(receipt(offers), steps, true);
    }

    private static String receipt(List<Offer> offers) {
        Map<Origin, Long> counts =
                offers.stream().collect(Collectors.groupingBy(Offer::origin, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> count.getValue()
                        + switch (count.getKey()) {
                            case CONFIG -> " in config.json";
                            case USER -> " for every project";
                            default -> count.getValue() == 1 ? " for its project" : " for their projects";
                        })
                .collect(Collectors.joining(", ", "Accepted " + Words.count(offers.size(), "rule") + ": ", "."));
    }

    private List<Layer> layers(OwnRule rule) {
        Path project = rule.file().project();
        return project == null ? rules.layers() : rules.layers(project);
    }

    private static Set<Entry> entries(Target target) {
        return target.layer().read().on(target.side()).stream()
                .map(Grant::entry)
                .collect(Collectors.toSet());
    }
}
