package countersign.ui.activity;

import countersign.call.Outcome;
import countersign.history.calls.Overview;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.RecordedEffects;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A row of the list: one call, or a run of reads, newest first.
 *
 * @param goesOn whether the run may go on among older calls that have not been read
 */
record ListRow(List<RecordedCall> calls, boolean goesOn) {
    private static final int SHORTEST_RUN = 3;

    static ListRow of(RecordedCall call) {
        return new ListRow(List.of(call), false);
    }

    /** A run with a call in {@code unfolded} keeps a row for each. A call in {@code waiting} ends a run. */
    static List<ListRow> fold(List<RecordedCall> calls, boolean hasOlder, Set<Long> unfolded, Set<Long> waiting) {
        List<ListRow> rows = new ArrayList<>();
        for (int start = 0, end; start < calls.size(); start = end) {
            end = start;
            while (end < calls.size()
                    && isQuietRead(calls.get(end))
                    && !waiting.contains(calls.get(end).id())) {
                end++;
            }
            end = Math.max(end, start + 1);
            List<RecordedCall> run = calls.subList(start, end);
            if (run.size() >= SHORTEST_RUN && run.stream().noneMatch(call -> unfolded.contains(call.id()))) {
                rows.add(new ListRow(List.copyOf(run), hasOlder && end == calls.size()));
            } else {
                run.forEach(call -> rows.add(of(call)));
            }
        }
        return rows;
    }

    /** Whether it only read, and was neither refused nor put to the person. */
    static boolean isQuietRead(RecordedCall call) {
        RecordedEffects effects = call.effects();
        return effects != null
                && effects.onlyReads()
                && call.decision() != Outcome.Decision.DENY
                && !Overview.ASKED.contains(call.by());
    }

    RecordedCall newest() {
        return calls.getFirst();
    }

    boolean isRun() {
        return calls.size() > 1;
    }

    boolean holds(long id) {
        return calls.stream().anyMatch(call -> call.id() == id);
    }
}
