package countersign.cli.history;

import countersign.grant.Grant;
import countersign.history.calls.CallDetail;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.calls.GrantRecords;
import countersign.history.conversations.ConversationDocuments;
import countersign.history.conversations.ConversationSummary;
import countersign.history.db.Database;
import countersign.text.BadInput;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Countersign database. A running console compares each row's revision before a call, so it needs no telling. */
record ConsoleHistory(Database database) implements History {
    @Override
    public Stream<ListedConversation> all() {
        return new ConversationDocuments(database).all().map(ConsoleHistory::listed);
    }

    @Override
    public ListedConversation find(String id) {
        return listed(row(id));
    }

    @Override
    public Stream<CallDetail> calls() {
        return new CallQueries(database).details(CallFilter.ALL);
    }

    @Override
    public Optional<GrantRecords> records() {
        return Optional.of(new GrantRecords(database));
    }

    @Override
    public Revoked revoke(String id, UnaryOperator<List<Grant>> choice) {
        ConversationDocuments.Row row = row(id);
        ConversationSummary summary = row.summary();
        List<Grant> revoked = Revoking.chosen(
                row.document().grants(), choice, chosen -> new ConversationDocuments(database).revoke(summary, chosen));
        return new Revoked(summary.number(), revoked, List.of());
    }

    @Override
    public void close() {
        database.close();
    }

    private ConversationDocuments.Row row(String id) {
        Long number = ListedConversation.number(id);
        List<ConversationDocuments.Row> rows =
                new ConversationDocuments(database).matching(number, number != null && id.startsWith("#") ? null : id);
        if (rows.isEmpty()) {
            throw new BadInput("no conversation " + id + " (see countersign conversations)");
        }
        if (rows.size() > 1) {
            throw new BadInput(id + " names more than one conversation; say "
                    + rows.stream()
                            .map(row -> "'#" + row.summary().number() + "' ("
                                    + row.summary().id().agent() + ", "
                                    + row.summary().id().session() + ")")
                            .collect(Collectors.joining(" or ")));
        }
        return rows.getFirst();
    }

    private static ListedConversation listed(ConversationDocuments.Row row) {
        ConversationSummary summary = row.summary();
        return new ListedConversation(
                summary.number(),
                summary.id().agent(),
                summary.id().session(),
                summary.title(),
                summary.project().toString(),
                summary.activeAt(),
                row.document(),
                row.document().grants().problem(),
                List.of());
    }
}
