package countersign.ui.activity;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.gate.Conversation;
import countersign.gate.Conversations;
import countersign.gate.Rules;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.RecordedRule;
import countersign.history.calls.RuleId;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks for recorded rules in the places where they were kept. It touches the disk. */
final class RuleStatusLookup {
    private static final int REMEMBERED_PLACES = 256;

    private record Held(List<Rule> rules, boolean readable) {}

    private record Kept(Held held, Set<Long> ids) {}

    private final Rules rules;
    private final Conversations conversations;

    /** The ids of a place are a digest for each of its rules, too much work to repeat for each call that arrives. */
    private final SequencedMap<List<Object>, Kept> remembered = new LinkedHashMap<>();

    RuleStatusLookup(Rules rules, Conversations conversations) {
        this.rules = rules;
        this.conversations = conversations;
    }

    /** The status of each rule that the calls name, by its id. Each place is read once. */
    synchronized Map<Long, RuleStatus> of(List<RecordedCall> calls) {
        Map<List<Object>, Kept> places = new HashMap<>();
        Map<Long, RuleStatus> found = new HashMap<>();
        for (RecordedCall call : calls) {
            for (RecordedRule rule : call.rules()) {
                Path project = requireNonNullElse(rule.project(), call.project());
                Kept kept = places.computeIfAbsent(
                        place(rule.origin(), call.conversation(), project),
                        place -> kept(
                                place,
                                read(rule.origin(), call.conversation(), project),
                                call.conversation(),
                                project));
                found.put(
                        rule.id(),
                        kept.ids().contains(rule.id())
                                ? RuleStatus.IN_FORCE
                                : kept.held().readable() ? RuleStatus.gone(rule) : RuleStatus.UNKNOWN);
            }
        }
        return found;
    }

    private static List<Object> place(Origin origin, ConversationId id, Path project) {
        return switch (origin) {
            case CONFIG, USER -> List.of(origin);
            case PROJECT -> List.of(project);
            case CONVERSATION, TURN -> List.of(origin, id);
        };
    }

    private Kept kept(List<Object> place, Held held, ConversationId id, Path project) {
        Kept kept = remembered.get(place);
        if (kept == null || !kept.held().equals(held)) {
            kept = new Kept(
                    held,
                    held.rules().stream()
                            .map(rule -> RuleId.of(rule, id, project))
                            .collect(Collectors.toSet()));
        }
        remembered.putLast(place, kept);
        if (remembered.size() > REMEMBERED_PLACES) {
            remembered.pollFirstEntry();
        }
        return kept;
    }

    private Held read(Origin origin, ConversationId id, Path project) {
        Layer layer = Layer.find(layers(origin, id, project), origin).orElseThrow();
        RuleSet now = layer.rules();
        return new Held(
                now.rules(),
                now.doubt() == null && (origin.isShared() || layer.read().problem() == null));
    }

    private List<Layer> layers(Origin origin, ConversationId id, Path project) {
        if (origin.isShared()) {
            return rules.layers(project);
        }
        Conversation conversation = conversations.get(id, project);
        return rules.layers(conversation, conversation.turn());
    }
}
