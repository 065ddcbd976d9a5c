package countersign.ui.grants;

import countersign.advice.Replay;
import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.policy.Entries;
import countersign.policy.Origin;
import countersign.project.lists.ProjectLists;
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

    /** The rule in a few words, for a sentence that has said what kind it is. */
    static String quote(Grant grant, Side side) {
        Entry entry = grant.entry();
        String place = entry.path() != null ? entry.path() : entry.host();
        String subject = EntryText.subject(grant);
        return switch (entry.type()) {
            case SHELL -> entry.matcher() == Entry.Match.PREFIX ? subject + " …" : subject;
            case CALL ->
                Entries.example(entry)
                        .map(call -> call.name() + ": " + call.gist())
                        .orElse(subject);
            case EFFECT ->
                side == Side.ALLOW && place != null
                        ? place
                        : "whatever " + EntryText.does(entry.effect())
                                + subject.substring(entry.pattern().length());
            case MCP_TOOL -> subject.replace(" on MCP server ", " · ");
            case TOOL, PATH -> subject;
        };
    }

    static String section(Origin origin, GrantContext context) {
        return switch (origin) {
            case CONVERSATION -> "Its own grants";
            case TURN -> "For this turn";
            case PROJECT -> "From the project " + Visible.line(ProjectLists.name(context.project()), 40);
            case USER -> "From your lists for every project";
            case CONFIG -> "From config.json";
        };
    }
}
