package countersign.advice;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.Site;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.history.calls.Overview;
import countersign.policy.Examination;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.RuleSet;
import countersign.policy.WiderRules;
import countersign.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grants that would have spared the most of the recorded calls. Working them out touches the disk, and stores nothing. */
public final class Suggestions {
    /** How many of the latest calls are looked at, and how many of the latest refusals. */
    public static final int CALLS = 2000;

    /** With fewer calls, having nothing to suggest says little, so the starter set is offered. */
    private static final int LITTLE_HISTORY = 20;

    private static final List<String> NUMBERS =
            List.of("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");
    private static final List<EffectKind> STARTERS =
            List.of(EffectKind.READ, EffectKind.WRITE, EffectKind.COMMIT, EffectKind.BUILD);
    /** A refusal in the agent's own prompt may be recorded as one of these. */
    private static final Set<Outcome.By> UNANSWERED =
            EnumSet.of(Outcome.By.EXPIRED, Outcome.By.CLOSED, Outcome.By.WITHDRAWN);

    private static final Set<Outcome.By> LISTS = EnumSet.of(Outcome.By.PROJECT, Outcome.By.USER, Outcome.By.CONFIG);

    /**
     * How things stand where the grants would be kept.
     *
     * @param project null for every project
     * @param rules those in force there
     * @param rulesFor those in force for one call
     * @param reviews whether the level now chosen asks about a call that the agent's own rules would run
     */
    public record Setting(
            Policy policy,
            @Nullable Path project,
            List<RuleSet> rules,
            Function<Examination, List<RuleSet>> rulesFor,
            BiPredicate<ConversationId, Examination> reviews) {}

    /** Entries that were worth suggesting, but for a call that the person refused. */
    public record Withheld(List<Entry> entries, String refused) {}

    private final int recorded;
    private final List<Withheld> withheld;
    private final Tally open;
    private final List<Suggestion> list;
    private final List<Suggestion> starters;
    private final List<CallGroup> spared;
    private final @Nullable String doubt;

    private Suggestions(Setting setting, int recorded, List<CallGroup> open, List<CallGroup> refused) {
        var search = new SuggestionSearch(new Suggestible(setting.policy(), setting.project() == null), open, refused);
        this.recorded = recorded;
        this.open = sum(open.stream());
        this.list = search.all();
        this.withheld = search.withheld();
        this.spared = search.spared();
        this.starters = list.isEmpty() && recorded < LITTLE_HISTORY ? starters(setting, search) : List.of();
        this.doubt = setting.rules().stream()
                .map(RuleSet::doubt)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** {@code refused} are the calls that the person refused, which no set of the suggestions would allow. */
    public static Suggestions of(Setting setting, List<GrantRecords.Past> calls, List<GrantRecords.Past> refused) {
        var reader = new Reader(setting);
        for (GrantRecords.Past past : calls) {
            if (couldNeedAGrant(past)) {
                CallGroup call = reader.read(past);
                call.count(
                        !UNANSWERED.contains(past.by()) && !past.untold(),
                        Overview.ASKED.contains(past.by())
                                || ((past.screened() || past.by() == Outcome.By.UNKNOWN)
                                        && setting.reviews().test(past.conversation(), call.examination())));
            }
        }
        var refusals = new Reader(setting);
        refused.forEach(refusals::read);
        return new Suggestions(setting, calls.size(), reader.open(), refusals.open());
    }

    /** The best first. */
    public List<Suggestion> list() {
        return list;
    }

    /** What most people grant, for want of a history to go by. Empty where there is one. */
    public List<Suggestion> starters() {
        return starters;
    }

    /** The best first. */
    public List<Withheld> withheld() {
        return withheld;
    }

    /** How many recorded calls were looked at. */
    public int recorded() {
        return recorded;
    }

    /** Those of them that the rules in force neither allow nor refuse. */
    public Tally open() {
        return open;
    }

    /** Why no grant is in force for now, so that none would spare anything. */
    public Optional<String> doubt() {
        return Optional.ofNullable(doubt);
    }

    /** What just these suggestions would have spared. Entries work together, so it is not the sum of their gains. */
    public synchronized Tally spared(Collection<Suggestion> chosen) {
        RuleSet added = RuleSet.of(Origin.PROJECT, Side.ALLOW, entries(chosen));
        return sum(spared.stream().filter(call -> call.isAllowedWith(added)));
    }

    /** The same in words. Only a call that asked the person is called a prompt. */
    public String total(Collection<Suggestion> chosen) {
        Tally gain = spared(chosen);
        String these = chosen.size() == 1
                ? "This one"
                : "These " + (chosen.size() < NUMBERS.size() ? NUMBERS.get(chosen.size()) : chosen.size());
        String prompts = String.format(
                Locale.ENGLISH, "spared %,d of your last %s", gain.prompts(), Words.count(open.prompts(), "prompt"));
        String calls = String.format(
                Locale.ENGLISH,
                "covered %,d of %s",
                gain.calls() - gain.prompts(),
                Words.count(open.calls() - open.prompts(), open.prompts() == 0 ? "call" : "other call"));
        return these + " would have "
                + (open.prompts() == open.calls()
                        ? prompts
                        : open.prompts() == 0
                                ? calls + ", none of which is known to have prompted you"
                                : prompts + ", and " + calls + " that no lasting grant covers")
                + ".";
    }

    public static List<Entry> entries(Collection<Suggestion> chosen) {
        return chosen.stream().flatMap(each -> each.entries().stream()).toList();
    }

    static Tally sum(Stream<CallGroup> calls) {
        return calls.map(CallGroup::tally).reduce(Tally.NONE, Tally::plus);
    }

    private static boolean couldNeedAGrant(GrantRecords.Past past) {
        ToolCall call = past.kept().call();
        // An agent's own notes and plans are asked about at no level.
        boolean notes = call.job() == Tool.Job.OTHER
                && call.mcp() == null
                && (past.by() == Outcome.By.AGENT || past.by() == Outcome.By.UNKNOWN);
        // A masked call no longer has the digest by which a list may have decided it.
        return !notes && (past.kept().whole() || !LISTS.contains(past.by()));
    }

    private static List<Suggestion> starters(Setting setting, SuggestionSearch search) {
        var wider = new WiderRules(setting.rules().stream()
                .flatMap(rules -> rules.rules().stream())
                .toList());
        List<Entry> offered = new ArrayList<>();
        for (EffectKind effect : STARTERS) {
            offered.add(Entry.ofEffect(effect, null, null));
            if (!wider.of(offered.getLast()).isEmpty()
                    || search.refusedCallAllowedBy(offered).isPresent()) {
                offered.removeLast();
            }
        }
        return offered.stream()
                .map(entry -> new Suggestion(List.of(entry), Tally.NONE, 0, List.of()))
                .toList();
    }

    /** Reads calls that are alike only once. */
    private static final class Reader {
        private record Alike(Site site, String digest, boolean whole) {}

        private final Setting setting;
        private final Map<List<Path>, Site> sites = new HashMap<>();
        private final Map<Alike, CallGroup> calls = new LinkedHashMap<>();

        Reader(Setting setting) {
            this.setting = setting;
        }

        CallGroup read(GrantRecords.Past past) {
            Site site = sites.computeIfAbsent(
                    List.of(past.project(), past.cwd()), _ -> Checkout.site(past.project(), past.cwd()));
            return calls.computeIfAbsent(
                    new Alike(site, past.kept().call().digest(), past.kept().whole()), _ -> {
                        Policy policy = setting.policy();
                        Examination call =
                                policy.examine(policy.subject(past.kept().call(), site));
                        return new CallGroup(past, call, setting.rulesFor().apply(call));
                    });
        }

        List<CallGroup> open() {
            return calls.values().stream().filter(CallGroup::isOpen).toList();
        }
    }
}
