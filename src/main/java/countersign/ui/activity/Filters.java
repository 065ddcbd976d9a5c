package countersign.ui.activity;

import countersign.call.Outcome;
import countersign.history.calls.CallFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What the person has narrowed the list to. An empty choice lets every call through. */
final class Filters {
    final ObjectProperty<Optional<Outcome.Decision>> outcome = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Outcome.By>> decider = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<String>> agent = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Path>> project = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty text = new SimpleStringProperty("");

    /** The conversation, grant or figure that sent the person here, and its name; empty for none. */
    final ObjectProperty<CallFilter> subject = new SimpleObjectProperty<>(CallFilter.ALL);

    final StringProperty subjectName = new SimpleStringProperty("");

    /** What there is to choose from. It only grows, so that a choice stays in its menu. */
    final ObjectProperty<List<String>> agents = new SimpleObjectProperty<>(List.of());

    final ObjectProperty<List<Path>> projects = new SimpleObjectProperty<>(List.of());

    final ObservableValue<CallFilter> all = Bindings.createObjectBinding(
            () -> subject.get()
                    .narrowed(
                            outcome.get().orElse(null),
                            decider.get().orElse(null),
                            agent.get().orElse(null),
                            project.get().orElse(null),
                            text.get().strip()),
            subject,
            outcome,
            decider,
            agent,
            project,
            text);

    void offer(List<String> moreAgents, List<Path> moreProjects) {
        agents.set(union(agents.get(), moreAgents));
        projects.set(union(projects.get(), moreProjects));
    }

    void clear() {
        only(CallFilter.ALL, "");
    }

    void only(CallFilter calls, String name) {
        outcome.set(Optional.empty());
        decider.set(Optional.empty());
        agent.set(Optional.empty());
        project.set(Optional.empty());
        text.set("");
        subjectName.set(name);
        subject.set(calls);
    }

    void clearSubject() {
        subjectName.set("");
        subject.set(CallFilter.ALL);
    }

    private static <T extends Comparable<T>> List<T> union(List<T> known, List<T> more) {
        return Stream.concat(known.stream(), more.stream()).distinct().sorted().toList();
    }
}
