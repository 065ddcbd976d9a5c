package countersign.ui.conversations;

import static java.util.Objects.requireNonNullElse;

import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.history.ConversationFilter;
import countersign.history.sloth.SlothConversation;
import countersign.history.sloth.SlothStore;
import countersign.project.ProjectLists;
import countersign.review.GrantContext;
import countersign.text.Visible;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Gaunt Sloth store. */
final class SlothSource implements Source {
    /** How many of the conversations last opened are watched for grants that come back. */
    private static final int WATCHED = 16;

    private final SlothStore store;
    private final SequencedMap<Long, SlothConversation> opened = new LinkedHashMap<>();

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
            watch(conversation);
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
                            store.projectLists(conversation).orElse(null),
                            folder(conversation.project()).orElse(null)),
                    store.turns(number));
        });
    }

    @Override
    public Optional<Returned> returned() {
        return watched().stream().flatMap(this::returnedTo).findFirst();
    }

    private Stream<Returned> returnedTo(SlothConversation conversation) {
        return Stream.concat(
                returnedTo("“" + Visible.shorten(conversation.label(), 40) + "”", store.grants(conversation.id())),
                store.projectLists(conversation).stream()
                        .flatMap(lists -> returnedTo("the allow-list of " + projectName(conversation), lists)));
    }

    private Stream<Returned> returnedTo(String place, GrantStore grants) {
        List<Grant> back = grants.read().allow().isEmpty() ? List.of() : store.returned(grants);
        return back.isEmpty() ? Stream.empty() : Stream.of(new Returned(place, grants, back));
    }

    private synchronized void watch(SlothConversation conversation) {
        opened.putFirst(conversation.id(), conversation);
        if (opened.size() > WATCHED) {
            opened.pollLastEntry();
        }
    }

    private synchronized List<SlothConversation> watched() {
        return List.copyOf(opened.values());
    }

    private static Row row(SlothConversation conversation) {
        String command = conversation.command();
        return new Row(
                conversation.id(),
                conversation.label(),
                (command == null ? "gth" : "gth " + Visible.line(command, 20)) + " · " + projectName(conversation),
                conversation.activeAt(),
                conversation.problem() == null ? Row.State.UNKNOWN : Row.State.DAMAGED,
                conversation.allowCount(),
                conversation.denyCount());
    }

    private static String projectName(SlothConversation conversation) {
        return Visible.line(
                folder(conversation.project()).map(ProjectLists::name).orElse("no project"), 60);
    }

    private static Optional<Path> folder(@Nullable String project) {
        try {
            return Optional.ofNullable(project).filter(text -> !text.isEmpty()).map(Path::of);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
