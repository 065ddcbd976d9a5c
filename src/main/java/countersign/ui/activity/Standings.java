package countersign.ui.activity;

import countersign.gate.Console;
import countersign.gate.Conversations;
import countersign.grant.Grants;
import countersign.history.RecordedCall;
import countersign.history.RecordedRule;
import countersign.history.RuleId;
import countersign.match.Origin;
import countersign.match.Rule;
import countersign.match.RuleSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks for recorded rules in the places where they were kept, reading each place once. It touches the disk. */
final class Standings {
    private record Kept(Set<Long> ids, boolean readable) {}

    private final Console console;
    private final Map<List<Object>, Kept> places = new HashMap<>();

    private Standings(Console console) {
        this.console = console;
    }

    /** The standing of each rule that the calls name, by its id. */
    static Map<Long, Standing> of(List<RecordedCall> calls, Console console) {
        var lookup = new Standings(console);
        Map<Long, Standing> found = new HashMap<>();
        calls.forEach(call -> call.rules().forEach(rule -> found.put(rule.id(), lookup.standing(rule, call))));
        return found;
    }

    private Standing standing(RecordedRule rule, RecordedCall call) {
        List<Object> place = switch (rule.origin()) {
            case CONFIG -> List.of();
            case PROJECT -> List.of(call.project());
            case CONVERSATION, TURN -> List.of(rule.origin(), call.conversation());
        };
        Kept kept = places.computeIfAbsent(place, _ -> read(rule.origin(), call));
        if (kept.ids().contains(rule.id())) {
            return Standing.IN_FORCE;
        }
        return kept.readable() ? Standing.gone(rule) : Standing.UNKNOWN;
    }

    private Kept read(Origin origin, RecordedCall call) {
        Conversations conversations = console.conversations();
        return switch (origin) {
            case CONFIG -> kept(console.rules().config().rules(), call);
            case PROJECT -> kept(console.projects().at(call.project()).rules(), call);
            case CONVERSATION ->
                kept(
                        conversations
                                .get(call.conversation(), call.project())
                                .grants()
                                .read(),
                        origin,
                        call);
            case TURN ->
                conversations
                        .find(call.conversation())
                        .map(live -> kept(live.turn().read(), origin, call))
                        .orElse(new Kept(Set.of(), true));
        };
    }

    private static Kept kept(RuleSet rules, RecordedCall call) {
        return new Kept(ids(rules.rules(), call), rules.doubt() == null);
    }

    private static Kept kept(Grants grants, Origin origin, RecordedCall call) {
        return new Kept(ids(Rule.allOf(origin, grants), call), grants.problem() == null);
    }

    private static Set<Long> ids(List<Rule> rules, RecordedCall call) {
        return rules.stream()
                .map(rule -> RuleId.of(rule, call.conversation(), call.project()))
                .collect(Collectors.toSet());
    }
}
