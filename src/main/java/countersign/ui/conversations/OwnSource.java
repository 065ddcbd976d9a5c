package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.editor.GrantContext;
import countersign.gate.Conversation;
import countersign.gate.Conversations;
import countersign.gate.board.Board;
import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationFilter;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationSummary;
import countersign.history.db.Database;
import countersign.history.recording.ActivityLog;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The console's own history. */
final class OwnSource implements Source {
    private final ActivityLog activity;
    private final Conversations conversations;
    private final Board board;
    private final ConversationQueries queries;

    OwnSource(Database database, ActivityLog activity, Conversations conversations, Board board) {
        this.board = board;
        this.activity = activity;
        this.conversations = conversations;
        this.queries = new ConversationQueries(database);
    }

    @Override
    public Page top(ConversationFilter filter, int limit) {
        return Page.<ConversationSummary>of((after, size) -> queries.page(filter, after, size), this::row, null, limit);
    }

    @Override
    public Choices choices() {
        return new Choices(queries.agents(), queries.projects());
    }

    @Override
    public Optional<Detail> open(long number) {
        return queries.find(number).map(this::detail);
    }

    Detail open(ConversationId id) {
        activity.flush();
        return queries.find(id)
                .map(this::detail)
                .orElseThrow(() -> new StoreFailure("That conversation is not in the history."));
    }

    private Row row(ConversationSummary summary) {
        boolean live =
                conversations.find(summary.id()).filter(Conversation::isLive).isPresent();
        return new Row(
                summary.number(),
                summary.label(),
                summary.id().agentName() + " · " + Visible.line(ProjectLists.name(summary.project()), 60)
                        + (summary.imported() ? " · Imported" : ""),
                summary.activeAt(),
                live ? Row.State.LIVE : Row.State.ENDED,
                board.rows().stream()
                        .filter(row -> live && row.id().equals(summary.id()))
                        .map(row -> row.doing().words())
                        .findFirst()
                        .orElse(""),
                summary.allowCount(),
                summary.denyCount());
    }

    private Detail detail(ConversationSummary summary) {
        Row row = row(summary);
        return new Detail(
                row,
                summary.id(),
                summary.id().agentName() + " · "
                        + Visible.line(summary.project().toString(), 300) + (summary.imported() ? " · Imported" : ""),
                "No. %d · Started %s · Active %s · Session %s"
                        .formatted(
                                summary.number(),
                                Words.ago(summary.startedAt(), Instant.now()),
                                row.when(),
                                Visible.line(summary.id().session(), 100)),
                "",
                GrantContext.ofConversation(summary.id(), summary.project()),
                List.of());
    }
}
