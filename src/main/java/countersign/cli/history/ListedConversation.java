package countersign.cli.history;

import countersign.grant.GrantDocument;
import countersign.grant.Member;
import countersign.grant.Side;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conversation from either kind of store. Its texts are not yet safe to print.
 *
 * @param session the agent's own id for it
 * @param problem why its grants cannot be read
 * @param warnings anything else that is amiss with them
 */
public record ListedConversation(
        long number,
        String agent,
        @Nullable String session,
        @Nullable String title,
        @Nullable String project,
        @Nullable Instant activeAt,
        GrantDocument document,
        @Nullable String problem,
        List<String> warnings) {
    /** The number in "7" or "#7"; null for any other id. */
    static @Nullable Long number(String id) {
        return id.matches("#?[0-9]{1,18}") ? Long.valueOf(id.replace("#", "")) : null;
    }

    /** One line for each thing that a list of its grants would not show. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (problem != null) {
            remarks.add(problem);
        }
        for (Side side : Side.granted()) {
            List<Member> members = document.grants().members(side);
            for (int i = 0; i < members.size(); i++) {
                if (members.get(i) instanceof Member.Skipped skipped) {
                    remarks.add("stored " + side.key() + " entry " + (i + 1) + " was skipped: " + skipped.cause());
                }
            }
        }
        remarks.addAll(warnings);
        return remarks.stream()
                .map(remark -> "conversation " + number + ": " + remark)
                .toList();
    }
}
