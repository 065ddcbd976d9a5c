package countersign.ui.projects;

import countersign.advice.Suggestions;
import countersign.advice.Tally;
import countersign.gate.Rules;
import countersign.gate.StoredRules;
import countersign.history.calls.GrantRecords;
import countersign.policy.Layer;
import countersign.policy.RuleSet;
import countersign.project.Home;
import countersign.text.Words;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One line about the suggestions for the project in view, if they are worth a look. It is worked out again only after a change. */
final class SuggestionHint {
    /** The editor is filled first, and a project that is only passed on the way to another costs nothing. */
    private static final Duration DELAY = Duration.ofMillis(400);
    /** While an agent works in the project, there are new calls at every look. */
    private static final Duration BETWEEN_COUNTS = Duration.ofMinutes(1);

    private static final int LEAST_PROMPTS = 5;
    private static final int LEAST_CALLS = 50;

    private record Known(Path project, List<RuleSet> rules, long revision, List<Long> calls, long at, String text) {}

    final StringProperty text = new SimpleStringProperty("");

    private final Home home;
    private final Rules rules;
    private final GrantRecords records;
    private final Tasks tasks;
    private final Loader<Known> loader;
    private final Map<Path, Known> known = new ConcurrentHashMap<>();
    private @Nullable Path project;
    private boolean shown;
    private boolean settled;
    private int visit;

    SuggestionHint(Home home, Rules rules, GrantRecords records, Tasks tasks) {
        this.home = home;
        this.rules = rules;
        this.records = records;
        this.tasks = tasks;
        // A history that cannot be read has a notice of its own.
        this.loader = new Loader<>(
                tasks, found -> text.set(found.project().equals(project) ? found.text() : ""), _ -> text.set(""));
    }

    void show(@Nullable Path chosen) {
        project = chosen;
        text.set("");
        arrive();
    }

    void setShown(boolean nowShown) {
        shown = nowShown;
        arrive();
    }

    void refresh() {
        load(BETWEEN_COUNTS);
    }

    private void arrive() {
        int mine = ++visit;
        settled = false;
        tasks.later(DELAY, () -> {
            if (mine == visit) {
                settled = true;
                load(Duration.ZERO);
            }
        });
    }

    private void load(Duration leastAge) {
        Path root = project;
        if (root != null && shown && settled) {
            loader.load(() -> {
                Known now = look(root, known.get(root), leastAge);
                known.put(root, now);
                return now;
            });
        }
    }

    private Known look(Path root, @Nullable Known before, Duration leastAge) {
        List<RuleSet> inForce = rules.layers(root).stream().map(Layer::rules).toList();
        long revision = records.revision();
        Known same = before != null && before.rules().equals(inForce) ? before : null;
        if (same != null && (same.revision() == revision || System.nanoTime() - same.at() < leastAge.toNanos())) {
            return same;
        }
        List<Long> calls = records.stamp(root);
        String line = same != null && same.calls().equals(calls)
                ? same.text()
                : line(new StoredRules(home, _ -> {}).suggest(records, root));
        return new Known(root, inForce, revision, calls, System.nanoTime(), line);
    }

    private static String line(Suggestions found) {
        Tally gain = found.spared(found.list());
        String start = Words.count(found.list().size(), "suggestion") + " would have ";
        if (gain.prompts() >= LEAST_PROMPTS) {
            return start + "spared " + Words.count(gain.prompts(), "prompt") + " here. Review…";
        }
        return gain.calls() >= LEAST_CALLS
                ? start + "covered " + Words.count(gain.calls(), "call") + " here. Review…"
                : "";
    }
}
