package countersign.cli.history;

import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.calls.CallDetail;
import countersign.history.sloth.SlothConversation;
import countersign.history.sloth.SlothStore;
import countersign.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A Gaunt Sloth store. */
record SlothHistory(SlothStore store) implements History {
    private static final String WRITE_BACK = "a Gaunt Sloth that has this conversation open keeps its grants and can"
            + " write them back; quit it, then check with \"grants list\"";

    @Override
    public Stream<ListedConversation> all() {
        return store.all().map(this::listed);
    }

    @Override
    public ListedConversation find(String id) {
        return listed(conversation(id));
    }

    @Override
    public Stream<CallDetail> calls() {
        throw new BadInput("a Gaunt Sloth store has no record of calls; name a Countersign database");
    }

    @Override
    public Revoked revoke(String id, UnaryOperator<List<Grant>> choice) {
        SlothConversation conversation = conversation(id);
        GrantStore grants = store.grants(conversation.id());
        List<Grant> revoked = Revoking.chosen(grants.read(), choice, grants::revoke);
        List<String> warnings = new ArrayList<>();
        if (!revoked.isEmpty()) {
            warnings.add(WRITE_BACK);
            Grants project = store.projectLists(conversation.project())
                    .map(GrantStore::read)
                    .orElse(Grants.NONE);
            revoked.stream()
                    .filter(grant -> project.holds(Side.ALLOW, grant.entry()))
                    .forEach(grant -> warnings.add("the project's allow-list still has: " + EntryText.of(grant)));
        }
        return new Revoked(conversation.id(), revoked, warnings);
    }

    private SlothConversation conversation(String id) {
        return Optional.ofNullable(ListedConversation.number(id))
                .flatMap(store::find)
                .orElseThrow(() -> new BadInput("no conversation " + id + " in " + store.path()));
    }

    private ListedConversation listed(SlothConversation conversation) {
        Stream<String> returned =
                store.returnedTo(conversation).stream().map(grant -> "a revoked grant is back: " + EntryText.of(grant));
        return new ListedConversation(
                conversation.id(),
                "gaunt-sloth",
                null,
                conversation.title(),
                conversation.project(),
                conversation.activeAt(),
                conversation.document(),
                conversation.problem(),
                Stream.concat(Stream.ofNullable(conversation.warning()), returned)
                        .toList());
    }
}
