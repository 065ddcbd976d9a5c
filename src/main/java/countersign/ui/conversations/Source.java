package countersign.ui.conversations;

import countersign.history.conversations.ConversationFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where conversations come from. Every method may touch the disk, and throws {@link StoreFailure} on failure. */
sealed interface Source permits OwnSource, SlothSource {
    /** What the filters can choose from. */
    record Choices(List<String> agents, List<Path> projects) {
        static final Choices NONE = new Choices(List.of(), List.of());
    }

    Page top(ConversationFilter filter, int limit);

    Choices choices();

    Optional<Detail> open(long number);

    /** Revoked grants that another program has put back. */
    default Optional<Returned> returned() {
        return Optional.empty();
    }
}
