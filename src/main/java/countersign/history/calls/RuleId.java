package countersign.history.calls;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.grant.EntryJson;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import java.nio.file.Path;
import java.util.HexFormat;
import tools.jackson.databind.node.ArrayNode;

/** The id of a rule in the record. It follows from where the rule is kept and what it says, so no store has to hold it. */
public final class RuleId {
    private RuleId() {}

    public static long of(Rule rule, ConversationId conversation, Path project) {
        return rule.origin().isShared()
                ? of(rule, project)
                : of(rule, Json.array().add(conversation.agent()).add(conversation.session()));
    }

    /** For a rule that applies in more than one conversation. */
    public static long of(Rule rule, Path project) {
        return of(
                rule,
                rule.origin() == Origin.PROJECT
                        ? Json.array()
                                .add(requireNonNullElse(rule.project(), project).toString())
                        : Json.array());
    }

    private static long of(Rule rule, ArrayNode place) {
        place.add(rule.origin().key()).add(rule.side().key()).add(EntryJson.write(rule.entry()));
        return HexFormat.fromHexDigitsToLong(Sha256.of(StableJson.write(place)), 0, 15);
    }
}
