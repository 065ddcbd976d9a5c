package countersign.ui.grants;

import countersign.advice.Replay;
import countersign.editor.Item;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.history.GrantRecords;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import java.time.Instant;

/** The words for a line of the editor. */
final class ItemText {
    private ItemText() {}

    static String heading(Origin origin, Origin main) {
        String beside = origin == main ? "" : " · also applies";
        return switch (origin) {
            case CONVERSATION -> "This conversation · until revoked";
            case TURN -> "This turn · in memory, until the next prompt";
            case PROJECT -> "Project lists" + beside;
            case USER -> "Every project" + beside;
            case CONFIG ->
                "config.json" + beside
                        + (origin == main ? " · for every agent and project" : " · change it in Settings");
        };
    }

    static String sentence(Item item) {
        return switch (item.member()) {
            case Grant grant -> GrantLabel.sentence(item.side(), grant);
            case Member.Unaccepted(Grant grant) ->
                "Once accepted: " + GrantLabel.lowerFirst(GrantLabel.sentence(item.side(), grant));
            case Member.Skipped skipped ->
                "An entry of the " + item.side().key() + " list that cannot be read: "
                        + Visible.line(skipped.cause(), 200);
        };
    }

    static String made(Item item, Instant now) {
        Grant grant = item.grant();
        Instant at = grant == null ? null : grant.grantedAt();
        return at == null ? "" : "made " + Words.ago(at, now);
    }

    static String used(Item item, Instant now) {
        GrantRecords.Use use = item.use();
        if (use == null) {
            return "";
        }
        return use.last() == null
                ? "not used yet"
                : "used " + Words.count(use.count(), "time") + ", last " + Words.ago(use.last(), now);
    }

    static String outcome(Replay.Fate fate) {
        return switch (fate) {
            case ALLOWED -> "Allowed";
            case REFUSED -> "Refused";
            case ESCALATED -> "Escalated";
            case ASKED -> "Asked";
            case LEFT_TO_AGENT -> "Left to the agent";
        };
    }
}
