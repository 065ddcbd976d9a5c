package countersign.ui.grants;

import countersign.advice.Replay;
import countersign.editor.Snapshot;
import countersign.editor.Trials;
import countersign.grant.Dialect;
import countersign.policy.Verdict;
import countersign.text.Visible;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A call that the person types, and what the rules on show would say of it. */
final class TrialViewModel {
    final StringProperty tried = new SimpleStringProperty("");
    final StringProperty verdict = new SimpleStringProperty("");

    private final GrantsViewModel grants;
    private final Trials trials;
    private final Loader<String> verdicts;

    TrialViewModel(Trials trials, Tasks tasks, GrantsViewModel grants) {
        this.grants = grants;
        this.trials = trials;
        this.verdicts = new Loader<>(tasks, verdict::set, cause -> verdict.set("That is not a call: " + cause));
        tried.subscribe(_ -> tryCall());
        grants.snapshot.subscribe((_, _) -> {
            if (!tried.get().isBlank()) {
                tryCall();
            }
        });
    }

    private void tryCall() {
        Snapshot shown = grants.snapshot.get();
        String typed = tried.get();
        verdicts.load(() -> {
            if (shown == null || typed.isBlank()) {
                return "";
            }
            Verdict found = trials.tryCall(shown, typed);
            return ItemText.outcome(Replay.Fate.of(found.kind(), false)) + ". " + Visible.line(found.reason(), 400)
                    + (shown.context().dialect() == Dialect.GAUNT_SLOTH
                            ? " This is Countersign's matching; Gaunt Sloth's own may decide otherwise."
                            : found.kind() == Verdict.Kind.ASK
                                    ? " An agent whose own rules allow the call runs it without asking."
                                    : "");
        });
    }
}
