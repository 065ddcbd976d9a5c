package countersign.ui.agents;

import countersign.agent.HookAgent;
import countersign.agent.health.Diagnosis;
import countersign.agent.health.Doctor;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.gate.Levels;
import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationSummary;
import countersign.history.db.Database;
import countersign.project.Home;
import countersign.project.config.Level;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The agents as they stand, and the change that the person is looking at. */
final class AgentsViewModel {
    final ObjectProperty<List<Source>> sources = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<@Nullable Source> selected = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Proposal> proposal = new SimpleObjectProperty<>();

    final StringProperty outcome = new SimpleStringProperty("");
    final StringProperty failure = new SimpleStringProperty("");

    private final Home home;
    private final Database database;
    private final Levels levels;
    private final Tasks tasks;
    private final Loader<List<Source>> loader;

    private interface DiskWork<T> {
        T run() throws IOException;
    }

    AgentsViewModel(Home home, Database database, Levels levels, Tasks tasks) {
        this.home = home;
        this.database = database;
        this.levels = levels;
        this.tasks = tasks;
        this.loader = tasks.loader(this::show);
    }

    void refresh() {
        loader.load(
                () -> Stream.<Source>concat(Agents.ALL.stream().map(this::examine), Source.Recipe.all(home).stream())
                        .toList());
    }

    void select(Source source) {
        proposal.set(null);
        outcome.set("");
        failure.set("");
        selected.set(source);
    }

    /** Shows what connecting or disconnecting the selected agent would change. */
    void propose(boolean connect) {
        if (!(selected.get() instanceof Source.Agent agent)) {
            return;
        }
        select(agent);
        HookAgent hooked = agent.diagnosis().agent();
        tasks.read(
                unchecked(() -> Proposal.of(
                        connect
                                ? ConnectPlan.of(hooked, home, ConnectPlan.ownLauncher())
                                : ConnectPlan.removal(hooked, home))),
                made -> {
                    if (isSelected(agent)) {
                        proposal.set(made);
                    }
                },
                this::fail);
    }

    void apply() {
        Proposal shown = proposal.get();
        if (shown == null) {
            return;
        }
        proposal.set(null);

        tasks.write(
                unchecked(() -> {
                    shown.plan().apply();
                    return shown.plan().report();
                }),
                report -> {
                    outcome.set(Visible.block(String.join("\n", report)));
                    refresh();
                },
                this::fail);
    }

    void setLevel(Level level) {
        if (selected.get() instanceof Source.Agent agent) {
            configure(() -> levels.set(agent.diagnosis().agent().name(), level));
        }
    }

    void resetLevel(ConversationId conversation) {
        configure(() -> levels.set(conversation, Level.FOLLOW));
    }

    private void configure(Runnable change) {
        tasks.change(change, this::refresh, this::fail);
    }

    private void fail(String cause) {
        failure.set(Visible.line(cause, 1000));
        refresh();
    }

    private void show(List<Source> loaded) {
        sources.set(loaded);
        selected.set(loaded.stream()
                .filter(this::isSelected)
                .findFirst()
                .or(() -> loaded.stream().filter(AgentsViewModel::isPresent).findFirst())
                .orElse(loaded.getFirst()));
    }

    private boolean isSelected(Source source) {
        Source now = selected.get();
        return now != null && now.title().equals(source.title());
    }

    private static boolean isPresent(Source source) {
        return source instanceof Source.Agent agent
                && (agent.diagnosis().program().isPresent()
                        || agent.diagnosis().state().hasHook());
    }

    private Source.Agent examine(HookAgent agent) {
        var doctor = new Doctor(home, database);
        var history = new ConversationQueries(database);
        Diagnosis diagnosis = doctor.examine(agent, doctor.recentProjects(agent));
        return new Source.Agent(
                diagnosis,
                diagnosis.heard(Instant.now()),
                levels.of(agent.name()),
                levels.conversations().keySet().stream()
                        .filter(id -> id.agent().equals(agent.name()))
                        .map(id -> new Source.OwnLevel(
                                id,
                                history.find(id)
                                        .map(ConversationSummary::label)
                                        .orElse(Visible.line(id.session(), 200)),
                                levels.of(id)))
                        .toList());
    }

    private static <T> Supplier<T> unchecked(DiskWork<T> work) {
        return () -> {
            try {
                return work.run();
            } catch (IOException e) {
                throw new StoreFailure(Words.cause(e), e);
            }
        };
    }
}
