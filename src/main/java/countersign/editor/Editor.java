package countersign.editor;

import countersign.gate.ConversationGrants;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.StoreFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Carries out edits and takes them back. Touches the disk. */
public final class Editor {
    /**
     * What came of an edit.
     *
     * @param made the steps that took effect, for an undo
     * @param failure why the rest did not
     * @param overtaken it failed because what it was about is gone, so trying again is of no use
     */
    public record Result(List<Step> made, @Nullable String failure, boolean overtaken) {
        /** Putting a grant in its own place, as a restore does, leaves nothing to undo. */
        public boolean changedAnything() {
            return made.stream()
                    .flatMap(step -> step.changes().stream())
                    .anyMatch(change -> !change.equals(change.inverse()));
        }
    }

    private static final String OVERTAKEN = "A grant was revoked elsewhere meanwhile, so nothing was changed.";

    private final BiFunction<GrantStore, List<Change>, List<Change>> writer;

    /** {@code writer} applies changes to a store and returns those that made a difference. */
    public Editor(BiFunction<GrantStore, List<Change>, List<Change>> writer) {
        this.writer = writer;
    }

    public Result apply(Edit edit) {
        if (edit.whole() && !edit.steps().stream().allMatch(Editor::findsWhatItRemoves)) {
            return new Result(List.of(), OVERTAKEN, true);
        }
        List<Step> made = new ArrayList<>();
        for (Step step : edit.steps()) {
            try {
                List<Change> changed = writer.apply(step.store(), step.changes());
                made.add(new Step(step.origin(), step.store(), changed));
                if (edit.whole() && removals(changed) < removals(step.changes())) {
                    return rollBack(made, OVERTAKEN, true);
                }
            } catch (StoreFailure e) {
                if (e instanceof ConversationGrants.Unsaved) {
                    made.add(step);
                }
                // A grant stops counting even if its list cannot be written. Rolling a move back would then lose it.
                boolean removedAnyway = !(e instanceof ConversationGrants.Unsaved) && !findsWhatItRemoves(step);
                return edit.whole() && !removedAnyway
                        ? rollBack(made, e.getMessage(), false)
                        : new Result(made, e.getMessage(), false);
            }
        }
        return new Result(made, null, false);
    }

    public Result undo(List<Step> made) {
        return apply(new Edit("", made.reversed().stream().map(Step::inverse).toList(), made.size() > 1));
    }

    private Result rollBack(List<Step> made, String cause, boolean overtaken) {
        String failure = cause;
        for (Step step : made.reversed()) {
            try {
                var _ = writer.apply(step.store(), step.inverse().changes());
            } catch (StoreFailure e) {
                failure += e.getMessage().equals(cause) ? "" : " Putting things back failed too: " + e.getMessage();
            }
        }
        return new Result(List.of(), failure, overtaken);
    }

    /** True also if the store cannot be read: writing to it will then give the cause. */
    private static boolean findsWhatItRemoves(Step step) {
        Grants now = step.store().read();
        List<Change> removing = step.changes().stream()
                .flatMap(change ->
                        change.removed().<Change>map(grant -> new Change.Remove(change.side(), grant)).stream())
                .toList();
        return now.problem() != null || removals(now.effective(removing)) == removals(removing);
    }

    private static long removals(List<Change> changes) {
        return changes.stream()
                .flatMap(change -> change.removed().stream())
                .map(Grant::entry)
                .distinct()
                .count();
    }
}
