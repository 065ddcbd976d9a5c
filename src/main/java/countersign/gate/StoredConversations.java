package countersign.gate;

import countersign.call.ConversationId;
import countersign.grant.Grants;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Database;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.project.file.FileStamp;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The conversations' rules, read without a console. The database is opened only when it may have changed, and is not kept open. */
final class StoredConversations {
    private static final int MAX_KNOWN = 100;

    /** @param project where the conversation began */
    record Row(Path project, RuleSet rules) {
        Row(Path project, Grants grants) {
            this(project, RuleSet.of(Rule.allOf(Origin.CONVERSATION, grants)));
        }
    }

    private final Path file;
    private final Map<ConversationId, Optional<Row>> known = new HashMap<>();
    private FileStamp knownAt = FileStamp.MISSING;

    StoredConversations(Path file) {
        this.file = file;
    }

    /** Throws {@link StoreFailure} if the database cannot be read. */
    synchronized Optional<Row> find(ConversationId id) {
        // While there is a log, the file alone shows no change. The log goes once the file has taken it in.
        boolean logged = Database.hasLog(file);
        FileStamp stamp = FileStamp.of(file);
        if (logged || !stamp.exists() || !stamp.equals(knownAt) || known.size() >= MAX_KNOWN) {
            known.clear();
        }
        knownAt = logged || stamp.isFresh() ? FileStamp.MISSING : stamp;
        return known.computeIfAbsent(id, this::read);
    }

    private Optional<Row> read(ConversationId id) {
        try (Database database = Database.existing(file)) {
            return new ConversationTable(database)
                    .find(id)
                    .map(stored -> new Row(stored.project(), stored.document().grants()));
        }
    }
}
