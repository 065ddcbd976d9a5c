package countersign.bench;

import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.text.Sha256;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Grants of every kind, one in eleven a refusal. */
final class MixedGrants {
    private MixedGrants() {}

    static List<Rule> of(int count) {
        List<Rule> rules = new ArrayList<>(List.of(
                rule(Side.ALLOW, Entry.Type.SHELL, Match.PREFIX, "npm test"),
                rule(Side.ALLOW, Entry.Type.SHELL, Match.EXACT, "git status"),
                rule(Side.ALLOW, Entry.Type.SHELL, Match.PREFIX, "tail"),
                rule(Side.DENY, Entry.Type.SHELL, Match.PREFIX, "git push --force")));
        for (int i = 0; rules.size() < count; i++) {
            Side side = i % 11 == 10 ? Side.DENY : Side.ALLOW;
            rules.add(
                    switch (i % 10) {
                        case 0 -> rule(side, Entry.Type.SHELL, Match.PREFIX, "npm run task" + i);
                        case 1 -> rule(side, Entry.Type.SHELL, Match.GLOB, "cargo test suite" + i + " *");
                        case 2 ->
                            rule(side, Entry.Type.CALL, Match.EXACT, "Bash:{\"command\":\"make > log" + i + "\"}");
                        case 3 -> rule(side, Entry.Type.CALL, Match.SHA256, Sha256.of("call" + i));
                        case 4 -> rule(side, Entry.Type.TOOL, Match.EXACT, "tool" + i);
                        case 5 -> rule(side, Entry.Type.PATH, Match.SUBTREE, "/projects/shop/module" + i);
                        case 6 -> rule(side, Entry.Type.SHELL, Match.EXACT, "git commit -m 'Change " + i + "'");
                        case 7 -> rule(side, Entry.Type.SHELL, Match.REGEXP, "^make part" + i + "( -j\\d+)?$");
                        default -> rule(side, Entry.Type.SHELL, Match.EXACT, "git show topic" + i);
                    });
        }
        return rules;
    }

    private static Rule rule(Side side, Entry.Type type, Match matcher, String pattern) {
        return Rule.of(Origin.PROJECT, side, Grant.of(Entry.of(type, matcher, pattern), Scope.ALWAYS, Instant.EPOCH));
    }
}
