package countersign.review;

import static java.util.Objects.requireNonNull;

import countersign.gate.Console;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.GrantRecords;
import countersign.match.Origin;
import countersign.match.Rule;
import countersign.match.RuleSet;
import countersign.project.Config;
import countersign.project.ProjectLists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything that applies in one context at one moment. */
public final class Review {
    private static final List<Origin> ORDER = List.of(Origin.CONVERSATION, Origin.TURN, Origin.PROJECT, Origin.CONFIG);

    private final GrantContext context;
    private final Map<Origin, GrantStore> stores;
    private final Map<Origin, Grants> stored = new EnumMap<>(Origin.class);
    private final RuleSet declared;
    private final List<Item> judged;
    private final List<Item> items;
    private final List<String> problems = new ArrayList<>();

    /** Reads the disk. The {@code earlier} review, if nothing has changed since, spares comparing the grants again. */
    public Review(Console console, GrantContext context, @Nullable Review earlier) {
        this.context = context;
        this.stores = context.stores(console);
        stores.forEach((origin, store) -> stored.put(origin, store.read()));
        stored.values().stream().map(Grants::problem).filter(Objects::nonNull).forEach(problems::add);
        boolean ours = context.dialect() == Dialect.COUNTERSIGN;
        Config config = console.rules().config();
        RuleSet configured = ours ? config.rules() : RuleSet.EMPTY;
        // Where the configuration is being edited, its rules are among the stored ones.
        this.declared = stores.containsKey(Origin.CONFIG) ? new RuleSet(List.of(), configured.doubt()) : configured;
        problems.addAll(ours ? config.problems() : List.of());
        this.judged = earlier != null
                        && earlier.context.equals(context)
                        && earlier.stored.equals(stored)
                        && earlier.declared.equals(declared)
                ? earlier.judged
                : judge();
        this.items = ours ? withUses(console) : judged;
    }

    public GrantContext context() {
        return context;
    }

    /** The main store's first, and within a store those that wait for acceptance. */
    public List<Item> items() {
        return items;
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    public boolean canEdit(Origin origin) {
        return stores.containsKey(origin);
    }

    GrantStore store(Origin origin) {
        return requireNonNull(stores.get(origin));
    }

    boolean holds(Origin origin, Side side, Entry entry) {
        return stored.getOrDefault(origin, Grants.NONE).holds(side, entry);
    }

    /** The rules that would be in force after these steps. */
    List<Rule> rules(List<Step> steps) {
        List<Rule> rules = new ArrayList<>(declared.rules());
        stored.forEach((origin, grants) -> rules.addAll(Rule.allOf(
                origin,
                grants.with(steps.stream()
                        .filter(step -> step.origin() == origin)
                        .flatMap(step -> step.changes().stream())
                        .toList()))));
        return rules;
    }

    /** Why nothing is allowed unasked for now, if that is so. */
    @Nullable
    String doubt() {
        return declared.doubt() == null && stores.get(Origin.PROJECT) instanceof ProjectLists lists
                ? lists.rules().doubt()
                : declared.doubt();
    }

    private List<Item> judge() {
        List<Item> lines = new ArrayList<>();
        for (Origin origin : ORDER) {
            for (Side side : Side.values()) {
                stored.getOrDefault(origin, Grants.NONE)
                        .members(side)
                        .forEach(member -> lines.add(new Item(origin, side, member, 0, null, List.of())));
            }
        }
        for (Rule rule : declared.rules()) {
            var shown = new Grant(rule.entry(), null, EntryJson.write(rule.entry()));
            lines.add(new Item(Origin.CONFIG, rule.side(), shown, 0, null, List.of()));
        }
        var flags =
                new Flags(lines.stream().flatMap(line -> line.rule().stream()).toList());
        return lines.stream()
                .sorted(Comparator.comparingInt((Item line) -> ORDER.indexOf(line.origin()))
                        .thenComparing(line -> !(line.member() instanceof Member.Unaccepted)))
                .map(line -> line.rule()
                        .map(rule -> new Item(
                                line.origin(), line.side(), line.member(), context.ruleId(rule), null, flags.of(rule)))
                        .orElseGet(() -> new Item(
                                line.origin(), line.side(), line.member(), 0, null, Flags.ofUnaccepted(line.member()))))
                .toList();
    }

    private List<Item> withUses(Console console) {
        Map<Long, GrantRecords.Use> uses;
        try {
            uses = new GrantRecords(console.database())
                    .uses(judged.stream().map(Item::ruleId).toList());
        } catch (StoreFailure e) {
            problems.add(e.getMessage());
            return judged;
        }
        Instant now = Instant.now();
        boolean complete = console.database().durable();
        return judged.stream()
                .map(item -> item.rule()
                        .map(rule -> {
                            GrantRecords.Use use = uses.getOrDefault(item.ruleId(), GrantRecords.Use.NEVER);
                            List<Flag> flags = new ArrayList<>(item.flags());
                            Flags.unused(rule, use, now).filter(_ -> complete).ifPresent(flags::add);
                            return new Item(item.origin(), item.side(), item.member(), item.ruleId(), use, flags);
                        })
                        .orElse(item))
                .toList();
    }
}
