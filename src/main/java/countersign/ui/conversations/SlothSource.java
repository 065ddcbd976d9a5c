package countersign.ui.conversations;

import static java.util.Objects.requireNonNullElse;

import countersign.editor.GrantContext;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.history.conversations.ConversationFilter;
import countersign.history.sloth.SlothConversation;
import countersign.history.sloth.SlothStore;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Gaunt Sloth store. */
final class SlothSource implements Source {
    private final SlothStore store;

    SlothSource(SlothStore store) {
        this.store = store;
    }

    Path path() {
        return store.path();
    }

    @Override
    public Page top(ConversationFilter filter, int limit) {
        String search = String.join(" ", filter.words());
        String project = Objects.toString(filter.project(), null);
        return Page.<SlothConversation>of(
                (after, size) -> store.page(search, project, filter.withGrants(), after, size),
                SlothSource::row,
                null,
                limit);
    }

    @Override
    public Choices choices() {
        return new Choices(
                List.of(),
                store.projects().stream()
                        .flatMap(project -> folder(project).stream())
                        .toList());
    }

    @Override
    public Optional<Detail> open(long number) {
        return store.find(number).map(conversation -> {
            Row row = row(conversation);
            return new Detail(
                    row,
                    null,
                    "Gaunt Sloth · " + Visible.line(requireNonNullElse(conversation.project(), "no project"), 300),
                    "No. " + number + (row.activeAt() == null ? "" : " · Active " + row.when()),
                    requireNonNullElse(conversation.warning(), ""),
                    GrantContext.ofSloth(
                            List.of(store.path(), number),
                            store.grants(number),
                            store.projectLists(conversation.project()).orElse(null),
                            folder(conversation.project()).orElse(null)),
                    store.turns(number));
        });
    }

    @Override
    public Optional<Returned> returned() {
        if (!store.watchesRevoked()) {
            return Optional.empty();
        }
        return Stream.concat(
                        store.writtenBack().stream().flatMap(this::returnedToConversation),
                        store.projects().stream().flatMap(this::returnedToProject))
                .findFirst();
    }

    private Stream<Returned> returnedToConversation(long number) {
        return store.find(number).stream()
                .flatMap(found -> returnedTo("“" + Visible.shorten(found.label(), 40) + "”", store.grants(number)));
    }

    private Stream<Returned> returnedToProject(String project) {
        return store.projectLists(project).stream()
                .flatMap(lists -> returnedTo("the allow-list of " + projectName(project), lists));
    }

    private Stream<Returned> returnedTo(String place, GrantStore grants) {
        List<Grant> back = grants.read().allow().isEmpty() ? List.of() : store.returned(grants);
        return back.isEmpty() ? Stream.empty() : Stream.of(new Returned(place, grants, back));
    }

    private static Row row(SlothConversation conversation) {
        String command = conversation.command();
        return new Row(
                conversation.id(),
                conversation.label(),
                (command == null ? "gth" : "gth " + Visible.line(command, 20)) + " · "
                        + projectName(conversation.project()),
                conversation.activeAt(),
                conversation.problem() == null ? Row.State.UNKNOWN : Row.State.DAMAGED,
                "",
                conversation.allowCount(),
                conversation.denyCount());
    }

    private static String projectName(@Nullable String project) {
        return Visible.line(folder(project).map(ProjectLists::name).orElse("no project"), 60);
    }

    private static Optional<Path> folder(@Nullable String project) {
        try {
            return Optional.ofNullable(project).filter(text -> !text.isEmpty()).map(Path::of);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
