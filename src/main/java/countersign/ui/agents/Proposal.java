package countersign.ui.agents;

import countersign.agent.OwnFileAgent;
import countersign.agent.install.ConnectPlan;
import countersign.agent.install.FileChange;
import countersign.agent.install.JsonText;
import countersign.text.Secrets;
import countersign.ui.code.Listing;
import countersign.ui.reading.DiffWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan that waits for the person to apply it. */
record Proposal(ConnectPlan plan, Listing diff) {
    static Proposal of(ConnectPlan plan) {
        var diff = new DiffWriter();
        diff.diff(
                shown(plan, plan.settings().before()),
                shown(plan, plan.settings().after()));
        return new Proposal(plan, diff.listing());
    }

    String heading() {
        return (plan.connects() ? "Connect " : "Disconnect ") + plan.agent().title();
    }

    /** Every file that applying it touches. */
    List<String> steps() {
        return Stream.of(
                        step(plan.settings()),
                        step(plan.script()),
                        plan.backup().map(backup -> "Keeps the settings as they are now in " + backup))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> step(FileChange change) {
        String verb = change.before() == null ? "Creates " : change.after() == null ? "Deletes " : "Changes ";
        return change.isNeeded() ? Optional.of(verb + change.file()) : Optional.empty();
    }

    /** Line endings and a byte order mark are kept in the file, and would only clutter the diff. */
    private static String shown(ConnectPlan plan, @Nullable String text) {
        if (text != null && plan.agent() instanceof OwnFileAgent) {
            return Secrets.mask(text);
        }
        return text == null || text.isBlank()
                ? ""
                : new JsonText(text, true).masked().replace("\r\n", "\n").replaceFirst("^\uFEFF", "");
    }
}
