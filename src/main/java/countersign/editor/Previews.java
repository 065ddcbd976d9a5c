package countersign.editor;

import countersign.advice.Replay;
import countersign.call.ConversationId;
import countersign.history.calls.GrantRecords;
import countersign.policy.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries edits on the recorded calls. These are read and decided once, and not again for each key that is typed. */
public final class Previews {
    /** How many of the latest recorded calls are tried. */
    public static final int RECORDED = 2000;

    private record Baseline(Snapshot snapshot, boolean projectWide, Replay replay) {}

    private final Policy policy;
    private final GrantRecords records;
    private @Nullable Baseline baseline;

    public Previews(Policy policy, GrantRecords records) {
        this.policy = policy;
        this.records = records;
    }

    public synchronized Replay.Preview of(Snapshot snapshot, Edit edit) {
        boolean projectWide =
                edit.steps().stream().anyMatch(step -> step.origin().isShared());
        if (baseline == null
                || baseline.projectWide() != projectWide
                || !baseline.snapshot().hasRulesOf(snapshot)) {
            baseline = new Baseline(snapshot, projectWide, replay(snapshot, projectWide));
        }
        return baseline.replay().under(snapshot.rules(edit.steps()));
    }

    private Replay replay(Snapshot snapshot, boolean projectWide) {
        GrantContext context = snapshot.context();
        List<GrantRecords.Past> calls = switch (context) {
            case GrantContext.OfSloth _ -> List.of();
            case GrantContext.OfConfig _, GrantContext.OfEveryProject _ -> records.latest(RECORDED);
            case GrantContext.OfConversation here when !projectWide -> records.latest(here.id(), RECORDED);
            default -> records.latest(context.project(), RECORDED);
        };
        ConversationId own = context instanceof GrantContext.OfConversation here ? here.id() : null;
        return new Replay(policy, calls, snapshot.rules(List.of()), own, context::ruleId);
    }
}
