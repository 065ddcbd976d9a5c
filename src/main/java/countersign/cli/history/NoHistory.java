package countersign.cli.history;

import countersign.grant.Grant;
import countersign.history.calls.CallDetail;
import countersign.text.BadInput;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The console's history when none is kept. */
record NoHistory(String reason, Consumer<String> notes) implements History {
    @Override
    public Stream<ListedConversation> all() {
        notes.accept(reason);
        return Stream.empty();
    }

    @Override
    public ListedConversation find(String id) {
        throw missing(id);
    }

    @Override
    public Stream<CallDetail> calls() {
        notes.accept(reason);
        return Stream.empty();
    }

    @Override
    public Revoked revoke(String id, UnaryOperator<List<Grant>> choice) {
        throw missing(id);
    }

    private BadInput missing(String id) {
        return new BadInput("no conversation " + id + ": " + reason);
    }
}
