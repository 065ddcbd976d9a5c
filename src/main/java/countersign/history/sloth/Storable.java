package countersign.history.sloth;

import countersign.call.Hints;
import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Scope;
import countersign.grant.StoreFailure;
import countersign.text.BadInput;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Puts what a change adds into the form that every release of Gaunt Sloth loads. */
final class Storable {
    private Storable() {}

    /** Throws {@link StoreFailure} for an entry that Gaunt Sloth would skip. */
    static List<Change> all(List<Change> changes, Scope scope) {
        return changes.stream()
                .<Change>map(change -> switch (change) {
                    case Change.Add add -> new Change.Add(add.side(), member(add.member(), scope));
                    case Change.Replace edit ->
                        new Change.Replace(edit.side(), edit.before(), member(edit.after(), scope));
                    case Change.Remove remove -> remove;
                })
                .toList();
    }

    private static Member member(Member member, Scope scope) {
        return switch (member) {
            case Grant grant -> grant(grant, scope);
            // Undoing the removal of a malformed member puts it back as it was.
            case Member.Skipped skipped -> skipped;
            case Member.Unaccepted _ -> throw new StoreFailure("That entry has not been accepted. Nothing was saved.");
        };
    }

    private static Grant grant(Grant grant, Scope scope) {
        try {
            Dialect.GAUNT_SLOTH.check(grant.entry());
        } catch (BadInput e) {
            throw new StoreFailure(e.getMessage() + ". Nothing was saved.", e);
        }
        ObjectNode json = grant.withScope(scope).json();
        Hints hints = grant.annotations();
        if (hints != null) {
            // Older releases drop a grant that lacks one of the four; newer ones may know more than four.
            json.withObjectProperty("annotations").setAll(hints.toJson());
        }
        return new Grant(grant.entry(), hints, json);
    }
}
