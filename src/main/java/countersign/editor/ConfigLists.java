package countersign.editor;

import countersign.gate.Rules;
import countersign.grant.Change;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.text.BadInput;
import countersign.text.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The lists under {@code approvals} in {@code config.json}, for the editor. They hold bare entries, with no time or scope. */
record ConfigLists(Rules rules) implements GrantStore {
    @Override
    public Grants read() {
        ObjectNode config = rules.config().json();
        return config == null ? Grants.NONE : listsOf(config);
    }

    @Override
    public List<Change> apply(List<Change> changes) {
        List<Change> made = new ArrayList<>();
        rules.configure(config -> {
            Grants before = listsOf(config);
            Grants after = before.with(changes);
            made.clear();
            made.addAll(before.effective(changes));
            made.stream().map(Change::side).distinct().forEach(side -> {
                ArrayNode list = config.withObjectProperty("approvals").putArray(side.key());
                after.members(side)
                        .forEach(member ->
                                list.add(member instanceof Grant ? member.json().get("entry") : member.json()));
            });
        });
        return made;
    }

    private static Grants listsOf(ObjectNode config) {
        return new Grants(
                members(config, Side.ALLOW), members(config, Side.DENY), members(config, Side.ESCALATE), null);
    }

    private static List<Member> members(ObjectNode config, Side side) {
        return config.path("approvals")
                .path(side.key())
                .valueStream()
                .map(ConfigLists::member)
                .toList();
    }

    private static Member member(JsonNode entry) {
        try {
            return new Grant(EntryJson.read(entry), null, Json.object().set("entry", entry));
        } catch (BadInput e) {
            return new Member.Skipped(entry, e.getMessage());
        }
    }
}
