package countersign.cli.history;

import countersign.grant.Grant;
import countersign.history.calls.CallDetail;
import countersign.history.calls.GrantRecords;
import countersign.history.conversations.ConversationDocuments;
import countersign.history.db.Database;
import countersign.history.sloth.SlothStore;
import countersign.project.Home;
import countersign.project.config.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store of conversations. Methods throw {@link BadInput} or {@link StoreFailure}, naming the cause. */
public sealed interface History extends AutoCloseable permits ConsoleHistory, SlothHistory, NoHistory {
    /** What a revoke removed, with warnings of what may still let the calls through. */
    record Revoked(long conversation, List<Grant> grants, List<String> warnings) {}

    /**
     * The store at {@code path}, or else the console's own. Creates nothing.
     *
     * @param notes hears why a listing is empty
     */
    static History open(@Nullable Path path, Home home, Consumer<String> notes) {
        if (path != null) {
            return ConversationDocuments.areIn(path)
                    ? new ConsoleHistory(Database.existing(path))
                    : new SlothHistory(SlothStore.open(path, home));
        }
        if (!Config.file(home.config()).get().history().enabled().orElse(true)) {
            return new NoHistory(
                    "history is switched off in " + home.config() + ", so grants are only in the window", notes);
        }
        return Files.notExists(home.database())
                ? new NoHistory("there is no history yet in " + home.folder(), notes)
                : new ConsoleHistory(Database.existing(home.database()));
    }

    /** By descending number. */
    Stream<ListedConversation> all();

    ListedConversation find(String id);

    /** The recorded calls, newest first. */
    Stream<CallDetail> calls();

    /** What its calls say about grants; nothing where no calls are recorded. */
    default Optional<GrantRecords> records() {
        return Optional.empty();
    }

    /** Revokes the grants that {@code choice} picks from the conversation's allow grants. */
    Revoked revoke(String id, UnaryOperator<List<Grant>> choice);

    @Override
    default void close() {}
}
