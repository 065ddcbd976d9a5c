package countersign.gate;

import countersign.project.Problems;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/** The notices that have not been dismissed, oldest first. */
public final class Notices implements Problems {
    private static final int MAX = 50;

    private final SequencedSet<Notice> shown = new LinkedHashSet<>();
    private final Runnable changed;

    Notices(Runnable changed) {
        this.changed = changed;
    }

    @Override
    public void report(String problem) {
        post(new Notice.Problem(problem));
    }

    @Override
    public void withdraw(String problem) {
        dismiss(new Notice.Problem(problem));
    }

    public synchronized List<Notice> list() {
        return List.copyOf(shown);
    }

    public void dismiss(Notice notice) {
        synchronized (this) {
            shown.remove(notice);
        }
        changed.run();
    }

    void post(Notice notice) {
        synchronized (this) {
            if (notice instanceof Notice.Restored restored) {
                shown.removeIf(old -> old instanceof Notice.Restored earlier
                        && earlier.conversation().equals(restored.conversation()));
            }
            if (shown.add(notice) && shown.size() > MAX) {
                // A run of resumes must not push out word of a problem.
                shown.remove(shown.stream()
                        .filter(old -> !(old instanceof Notice.Problem))
                        .findFirst()
                        .orElse(shown.getFirst()));
            }
        }
        changed.run();
    }
}
