package countersign.cli.history;

import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The steps of a revoke that are the same for every store. */
final class Revoking {
    private Revoking() {}

    /** Returns what was revoked. Unreadable grants are a failure, since "nothing to revoke" might be untrue. */
    static List<Grant> chosen(
            Grants grants, UnaryOperator<List<Grant>> choice, Function<List<Grant>, List<Change>> revoke) {
        if (grants.problem() != null) {
            throw new StoreFailure(grants.problem() + " Nothing was revoked.");
        }
        List<Grant> chosen = choice.apply(grants.on(Side.ALLOW));
        return chosen.isEmpty()
                ? List.of()
                : revoke.apply(chosen).stream()
                        .flatMap(change -> change.removed().stream())
                        .toList();
    }
}
