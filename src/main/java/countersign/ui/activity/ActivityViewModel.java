package countersign.ui.activity;

import countersign.agent.rules.LikelyRules;
import countersign.call.ConversationId;
import countersign.gate.Pending;
import countersign.gate.WaitingCalls;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.Slice;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Database;
import countersign.history.recording.ActivityLog;
import countersign.project.config.ConfigFile;
import countersign.text.Visible;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.jspecify.annotations.Nullable;

/** The filtered record of calls, and beside it the overview or the call that is open. */
final class ActivityViewModel {
    private record Choices(List<String> agents, List<Path> projects) {}

    final Filters filters = new Filters();
    final FooterViewModel footer;
    final CallList list;
    final OverviewViewModel overview;
    final ObjectProperty<@Nullable OpenCall> open = new SimpleObjectProperty<>();

    /** The selected call was pruned or deleted, or has not ended yet. */
    final BooleanProperty missing = new SimpleBooleanProperty();

    /** What has become of the rules that the listed calls name, by id. */
    final ObservableMap<Long, RuleStatus> statuses = FXCollections.observableHashMap();

    /** Calls in the Queue. Those that were first left to their agent, which then asked, are in the record already. */
    final ObjectProperty<Set<Long>> waiting = new SimpleObjectProperty<>(Set.of());

    private final Database database;
    private final WaitingCalls queue;
    private final Tasks tasks;
    private final CallQueries queries;
    private final RuleStatusLookup lookup;
    private final LikelyRules likely;
    private final Loader<Optional<OpenCall>> detail;
    private final Loader<Map<Long, RuleStatus>> marks;
    private final Loader<Choices> choices;

    ActivityViewModel(
            Database database,
            ActivityLog activity,
            ConfigFile config,
            WaitingCalls queue,
            RuleStatusLookup lookup,
            LikelyRules likely,
            Tasks tasks) {
        this.database = database;
        this.queue = queue;
        this.tasks = tasks;
        this.queries = new CallQueries(database);
        this.lookup = lookup;
        this.likely = likely;
        this.list = new CallList(queries, tasks, waiting);
        this.overview = new OverviewViewModel(database, config, tasks, list.problem::set);
        this.detail = new Loader<>(tasks, this::showDetail, list.problem::set);
        this.marks = new Loader<>(tasks, statuses::putAll, list.problem::set);
        this.choices = new Loader<>(tasks, found -> filters.offer(found.agents(), found.projects()), list.problem::set);
        this.footer = new FooterViewModel(database, activity, config, tasks, filters);
        list.selected.subscribe(_ -> loadSide());
        list.page.subscribe(page -> filters.offer(
                page.calls().stream().map(call -> call.conversation().agent()).toList(),
                page.calls().stream().map(RecordedCall::project).toList()));
        list.page.subscribe(this::loadStatuses);
        filters.all.subscribe(_ -> showNewest());
    }

    /** The screen came into view, after who knows what was done on the others. */
    void resume() {
        statuses.clear();
        list.recheck();
        refresh();
        var conversations = new ConversationQueries(database);
        choices.load(() -> new Choices(conversations.agents(), conversations.projects()));
        footer.refresh();
    }

    void refresh() {
        waiting.set(queue.list().stream().map(Pending::id).collect(Collectors.toSet()));
        list.refresh();
        loadStatuses();
        loadSide();
    }

    void showNewest() {
        list.selected.set(null);
        list.list(filters.all.getValue(), CallQueries.NEWEST);
    }

    void showCall(long id) {
        filters.clear();
        list.selected.set(id);
        list.list(CallFilter.ALL, id + 1);
        list.unfold(id);
    }

    void showSlice(Slice slice, String name) {
        filters.only(CallFilter.of(slice), name);
    }

    void showCallsOfRule(long rule, String text) {
        filters.only(CallFilter.ofRule(rule), "Grant: " + Visible.line(text, 300));
    }

    void showCallsOf(ConversationId conversation) {
        CallFilter only = CallFilter.of(conversation);
        filters.only(only, "Conversation: " + Visible.line(conversation.session(), 200));
        tasks.read(
                () -> new ConversationTable(database).find(conversation).map(ConversationTable.Stored::title),
                title -> title.filter(_ -> filters.subject.get().equals(only))
                        .ifPresent(found -> filters.subjectName.set("Conversation: " + Visible.line(found, 200))),
                list.problem::set);
    }

    /** Of a long list, only the first page is looked at again, so that a refresh costs the same however far it goes. */
    private void loadStatuses() {
        List<RecordedCall> calls = list.page.get().calls();
        List<RecordedCall> due = IntStream.range(0, calls.size())
                .filter(i -> i < CallList.PAGE
                        || calls.get(i).rules().stream().anyMatch(rule -> !statuses.containsKey(rule.id())))
                .mapToObj(calls::get)
                .toList();
        marks.load(() -> lookup.of(due));
    }

    /** Beside the list is the selected call, or else the overview. */
    private void loadSide() {
        Long id = list.selected.get();
        if (id == null) {
            overview.refresh();
        }
        detail.load(() -> id == null
                ? Optional.empty()
                : queries.detail(id)
                        .map(found -> new OpenCall(found, lookup.of(List.of(found.call())), likely.of(found))));
    }

    private void showDetail(Optional<OpenCall> found) {
        found.ifPresent(call -> statuses.putAll(call.statuses()));
        missing.set(found.isEmpty() && list.selected.get() != null);
        if (!found.equals(Optional.ofNullable(open.get()))) {
            open.set(found.orElse(null));
        }
    }
}
