package countersign.ui.queue;

import countersign.gate.Pending;
import countersign.policy.Policy;
import countersign.text.Visible;
import countersign.ui.common.Tasks;
import countersign.ui.queue.card.Workplace;
import countersign.ui.reading.Edits;
import countersign.ui.reading.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the list says of each call. That takes the disk, so it is worked out off the window's thread, for the rows in view. */
public final class Glances {
    private static final int MAX_GIST = 120;

    /** Its texts are safe to show. */
    record Glance(String gist, List<String> warnings, Workplace workplace) {}

    private final Policy policy;
    private final Tasks tasks;
    private final Map<Pending, ObservableValue<Glance>> known = new HashMap<>();

    Glances(Policy policy, Tasks tasks) {
        this.policy = policy;
        this.tasks = tasks;
    }

    /** The call in a few words. A large edit takes a while. */
    public static String gist(Pending call, int limit) {
        return Visible.line(
                Edits.gist(call.call(), call.subject().site().roots().getLast()), limit);
    }

    /** It starts with the call's bare gist, which is all that a stalled drive leaves. */
    ObservableValue<Glance> of(Pending call) {
        return known.computeIfAbsent(call, _ -> {
            String bare = Visible.line(call.call().gist(), MAX_GIST);
            var glance = new SimpleObjectProperty<>(new Glance(bare, List.of(), Workplace.UNKNOWN));
            tasks.read(
                    () -> new Glance(
                            gist(call, MAX_GIST), Reading.warnings(policy.effects(call.subject())), Workplace.of(call)),
                    glance::set,
                    _ -> glance.set(new Glance(bare, List.of("Could not be examined"), Workplace.UNKNOWN)));
            return glance;
        });
    }

    void keepOnly(Set<Pending> waiting) {
        known.keySet().retainAll(waiting);
    }
}
