package countersign.ui.queue.card;

import countersign.call.Checkout;
import countersign.gate.Pending;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Where in git a call is made, in words that are safe to show.
 *
 * @param branch empty outside git
 * @param checkout empty for the project's own folder
 */
public record Workplace(String branch, String checkout) {
    public static final Workplace UNKNOWN = new Workplace("", "");

    private static final int MAX_NAME = 80;

    /** Touches the disk. */
    public static Workplace of(Pending call) {
        Checkout here = Checkout.around(call.request().cwd());
        Path project = call.subject().site().project();
        String branch = Visible.line(here.branch().orElse(""), MAX_NAME);
        String folder = Visible.line(Objects.toString(here.top().getFileName(), "/"), MAX_NAME);
        if (here.project().equals(project)) {
            return new Workplace(branch, here.top().equals(project) ? "" : "worktree " + folder);
        }
        return new Workplace(branch, branch.isEmpty() ? "" : "repository " + folder);
    }

    public String line() {
        return branch.isEmpty() || checkout.isEmpty() ? branch + checkout : branch + " · " + checkout;
    }
}
