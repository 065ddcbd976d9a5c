package countersign.ui.reading;

import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One kind of danger in a call, with each place where it occurs. The card, its list and Activity name it alike. */
public record Danger(EffectKind kind, List<Occurrence> occurrences) {
    record Occurrence(Step step, Effect effect) {}

    /** The gravest first. */
    static List<Danger> in(Effects effects) {
        Map<EffectKind, List<Occurrence>> found = new EnumMap<>(EffectKind.class);
        for (Step step : effects.allSteps()) {
            for (Effect effect : step.effects()) {
                if (effect.kind().isDanger() && !effect.isUnplaced()) {
                    found.computeIfAbsent(effect.kind(), _ -> new ArrayList<>()).add(new Occurrence(step, effect));
                }
            }
        }
        return found.entrySet().stream()
                .map(each -> new Danger(each.getKey(), each.getValue()))
                .toList();
    }

    /** It ends in a question mark if the call only may have it. */
    String label() {
        return label(kind, occurrences.stream().anyMatch(each -> each.effect().certain()));
    }

    public static String label(EffectKind kind, boolean certain) {
        String name = switch (kind) {
            case DESTROY -> "Cannot be undone";
            case PUBLISH -> "Sends to others";
            case PRIVILEGE -> "Runs with privileges";
            case SECRET -> "Credential";
            case CODE -> "Runs unread code";
            case AUTORUN -> "Is run or obeyed unasked";
            case OUTSIDE -> "Writes outside the project";
            case READ, WRITE, COMMIT, BUILD, QUERY, FETCH, RUN ->
                throw new IllegalStateException(kind + " is no danger");
        };
        return certain ? name : name + "?";
    }
}
