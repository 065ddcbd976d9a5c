package countersign.editor;

import static java.util.Objects.requireNonNull;

import countersign.advice.Flag;
import countersign.advice.Flags;
import countersign.advice.Reach;
import countersign.advice.Reaches;
import countersign.advice.Tidy;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.calls.GrantRecords;
import countersign.history.db.Database;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.project.lists.ProjectLists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that applies in one context at one moment. */
public final class Snapshot {

    /** How long flags are reused. Those that depend on the time change only from day to day. */
    static final Duration FLAGS_HOLD = Duration.ofMinutes(10);

    private static final Flag VANISHED = new Flag(
            Flag.Kind.VANISHED,
            "It is gone from denylist.json, perhaps through git, and holds until you restore or lift it.");

    private final GrantContext context;
    private final Map<Origin, GrantStore> stores;
    private final Map<Origin, Grants> stored = new EnumMap<>(Origin.class);
    private final Reaches reaches;
    private final boolean flagged;
    private final @Nullable String doubt;
    private final Set<Grant> vanished;
    private final List<Item> withFlags;
    private final Instant flaggedAt;
    private final List<Item> items;
    private final List<String> problems = new ArrayList<>();

    Snapshot(
            GrantContext context,
            Map<Origin, GrantStore> stores,
            Reaches reaches,
            Database database,
            @Nullable Snapshot earlier,
            int flagsUpTo) {
        this.reaches = reaches;
        this.context = context;
        this.stores = new EnumMap<>(stores);
        stores.forEach((origin, store) -> stored.put(origin, store.read()));
        stored.values().stream().map(Grants::problem).filter(Objects::nonNull).forEach(problems::add);
        this.doubt = this.stores.values().stream()
                .flatMap(store -> Stream.ofNullable(
                        store instanceof Layer layer ? layer.rules().doubt() : null))
                .findFirst()
                .orElse(null);
        this.vanished =
                stores.get(Origin.PROJECT) instanceof ProjectLists lists ? Set.copyOf(lists.vanished()) : Set.of();
        boolean ours = context.dialect() == Dialect.COUNTERSIGN;
        Instant now = Instant.now();
        this.flagged = stored.values().stream()
                        .mapToInt(
                                grants -> grants.allow().size() + grants.deny().size())
                        .sum()
                <= flagsUpTo;
        if (earlier != null
                && earlier.flagged
                && hasRulesOf(earlier)
                && now.isBefore(earlier.flaggedAt.plus(FLAGS_HOLD))) {
            this.withFlags = earlier.withFlags;
            this.flaggedAt = earlier.flaggedAt;
            this.items = ours ? withUses(database, earlier.items) : withFlags;
        } else {
            this.withFlags =
                    flagAll(earlier != null && earlier.context.equals(context) ? earlier.withFlags : List.of());
            this.flaggedAt = now;
            this.items = ours ? withUses(database, withFlags) : withFlags;
        }
    }

    public GrantContext context() {
        return context;
    }

    /** The main store's first, then from the narrowest layer to the widest, and within a store those that wait for acceptance. */
    public List<Item> items() {
        return items;
    }

    /** False for a first look at very many rules, which are not yet compared with each other or read into effects. */
    public boolean isFlagged() {
        return flagged;
    }

    /** Nothing for a line that cannot be read. Touches the disk. */
    public Optional<Reach> reach(Item item) {
        return Optional.ofNullable(item.grant()).map(reaches::of);
    }

    /** The refusals that hold although they have left the project's deny-list. */
    public List<Item> vanished() {
        return vanished.isEmpty()
                ? List.of()
                : items.stream().filter(this::isVanished).toList();
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** The configuration is shown everywhere, and edited only on its own screen. */
    public boolean canEdit(Origin origin) {
        return stores.containsKey(origin) && (origin != Origin.CONFIG || context.main() == origin);
    }

    /** How the allow grants of the main store could be fewer. Touches the disk. */
    public Tidy tidy() {
        Set<Entry> unused = items.stream()
                .filter(item -> item.origin() == context.main()
                        && item.flags().stream().anyMatch(flag -> flag.kind() == Flag.Kind.UNUSED))
                .map(item -> requireNonNull(item.grant()).entry())
                .collect(Collectors.toSet());
        return Tidy.of(context.main(), rules(List.of()), rule -> unused.contains(rule.entry()), reaches);
    }

    /** Gaunt Sloth knows no effects, and the configuration's rules are the person's own words. */
    public boolean canTidy() {
        return flagged
                && context.dialect() == Dialect.COUNTERSIGN
                && context.main() != Origin.CONFIG
                && items.stream()
                        .anyMatch(item -> item.origin() == context.main()
                                && item.side() == Side.ALLOW
                                && item.member() instanceof Grant);
    }

    public boolean saysTheSameAs(Snapshot other) {
        return other.context.equals(context)
                && other.flagged == flagged
                && other.items.equals(items)
                && other.problems.equals(problems)
                && Objects.equals(other.doubt, doubt);
    }

    public boolean hasRulesOf(Snapshot other) {
        return other.context.equals(context) && other.stored.equals(stored) && other.vanished.equals(vanished);
    }

    GrantStore store(Origin origin) {
        return requireNonNull(stores.get(origin));
    }

    boolean holds(Origin origin, Side side, Entry entry) {
        return stored.getOrDefault(origin, Grants.NONE).holds(side, entry);
    }

    /** The rules that would be in force after these steps. */
    List<Rule> rules(List<Step> steps) {
        List<Rule> rules = new ArrayList<>();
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
        return doubt;
    }

    private boolean isVanished(Item item) {
        return item.origin() == Origin.PROJECT && item.side() == Side.DENY && vanished.contains(item.member());
    }

    private List<Item> flagAll(List<Item> earlier) {
        Map<List<Object>, Long> ids = HashMap.newHashMap(earlier.size());
        earlier.forEach(item -> item.rule().ifPresent(rule -> ids.put(identity(rule), item.ruleId())));
        List<Item> lines = new ArrayList<>();
        stored.forEach((origin, grants) -> {
            for (Side side : Side.values()) {
                grants.members(side).forEach(member -> lines.add(new Item(origin, side, member, 0, null, List.of())));
            }
        });
        lines.sort(Comparator.comparing((Item line) -> line.origin() != context.main())
                .thenComparing(Item::origin, Comparator.reverseOrder())
                .thenComparing(line -> !(line.member() instanceof Member.Unaccepted)));
        var flags = new Flags(
                flagged ? lines.stream().flatMap(line -> line.rule().stream()).toList() : List.of(), reaches);
        return lines.stream()
                .map(line -> line.rule()
                        .map(rule -> new Item(
                                line.origin(),
                                line.side(),
                                line.member(),
                                ids.computeIfAbsent(identity(rule), _ -> context.ruleId(rule)),
                                null,
                                isVanished(line) ? List.of(VANISHED) : flagged ? flags.of(rule) : List.<Flag>of()))
                        .orElseGet(() -> new Item(
                                line.origin(), line.side(), line.member(), 0, null, Flags.ofUnaccepted(line.member()))))
                .toList();
    }

    /** What a rule's id follows from. Looking it up is quicker than taking its digest again. */
    private static List<Object> identity(Rule rule) {
        return List.of(rule.origin(), rule.side(), rule.entry());
    }

    /** {@code known} has an item for each of {@link #withFlags}, which is kept if its use is still the same. */
    private List<Item> withUses(Database database, List<Item> known) {
        Map<Long, GrantRecords.Use> uses;
        try {
            uses = new GrantRecords(database)
                    .uses(withFlags.stream().map(Item::ruleId).toList());
        } catch (StoreFailure e) {
            problems.add(e.getMessage());
            return withFlags;
        }
        boolean complete = database.durable();
        return IntStream.range(0, withFlags.size())
                .mapToObj(i -> {
                    GrantRecords.Use use = uses.getOrDefault(withFlags.get(i).ruleId(), GrantRecords.Use.NEVER);
                    return use.equals(known.get(i).use()) ? known.get(i) : withUse(withFlags.get(i), use, complete);
                })
                .toList();
    }

    private Item withUse(Item item, GrantRecords.Use use, boolean recordIsComplete) {
        return item.rule()
                .map(rule -> {
                    List<Flag> flags = new ArrayList<>(item.flags());
                    Flags.unused(rule, use, flaggedAt)
                            .filter(_ -> recordIsComplete)
                            .ifPresent(flags::add);
                    return new Item(item.origin(), item.side(), item.member(), item.ruleId(), use, flags);
                })
                .orElse(item);
    }
}
