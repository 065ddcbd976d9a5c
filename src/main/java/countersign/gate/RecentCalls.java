package countersign.gate;

import countersign.call.Outcome;
import countersign.call.ToolCall;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A conversation's latest calls that have not been seen to run. It ties the agent's several events about one to its record. */
final class RecentCalls {
    private static final int MAX = 64;
    private static final int MAX_GIST = 500;

    enum State {
        WAITING,
        /** Passed to the agent's own rules, so it may come back as a question. */
        PASSED,
        LET_THROUGH,
        REFUSED,
        /** It expired or was withdrawn. */
        UNANSWERED;

        static State after(Outcome outcome) {
            if (outcome.decision() != Outcome.Decision.DENY) {
                return outcome.by() == Outcome.By.AGENT ? PASSED : LET_THROUGH;
            }
            return outcome.by() == Outcome.By.EXPIRED || outcome.by() == Outcome.By.WITHDRAWN ? UNANSWERED : REFUSED;
        }
    }

    /** Small whatever the call's size. */
    record Call(
            long recordId,
            @Nullable String callId,
            String digest,
            String tool,
            String gist,
            State state,
            boolean ownPrompt) {}

    private final Deque<Call> newestFirst = new ArrayDeque<>();

    /** {@code call} is what would run, which the person may have edited. */
    void note(Pending pending, ToolCall call, State state) {
        var noted = new Call(
                pending.id(),
                pending.callId(),
                call.digest(),
                call.name(),
                startOf(call.gist()),
                state,
                pending.request().ownPrompt() != null);
        synchronized (this) {
            newestFirst.removeIf(earlier -> earlier.recordId() == noted.recordId());
            newestFirst.addFirst(noted);
            if (newestFirst.size() > MAX) {
                newestFirst.removeLast();
            }
        }
    }

    /** Takes the screening that a question follows, so that both make one record. */
    synchronized Optional<Call> takeScreening(ToolCall call) {
        Optional<Call> found =
                newest(seen -> seen.state() == State.PASSED && seen.digest().equals(call.digest()));
        found.ifPresent(newestFirst::remove);
        return found;
    }

    /** The agent's id for a call that was let through a moment ago, and is now asked about once more without its id. */
    synchronized @Nullable String idOf(ToolCall call) {
        return newest(seen -> seen.state() == State.LET_THROUGH && seen.digest().equals(call.digest()))
                .map(Call::callId)
                .orElse(null);
    }

    /** The latest call that was passed to the agent and fits, given its tool and the start of its gist. */
    synchronized Optional<Call> passed(BiPredicate<String, String> fits) {
        return newest(seen -> seen.state() == State.PASSED && fits.test(seen.tool(), seen.gist()));
    }

    /** Takes the records of the call with this id. There are two when the person was asked twice. */
    synchronized List<Call> take(String callId) {
        List<Call> found = newestFirst.stream()
                .filter(seen -> callId.equals(seen.callId()))
                .toList();
        newestFirst.removeAll(found);
        return found;
    }

    /** For a call whose id is not known. A twin that was refused, or is waiting for the console alone, is not the one that ran. */
    synchronized Optional<Call> takeLike(ToolCall call) {
        Optional<Call> found = newest(seen -> seen.callId() == null
                && (seen.ownPrompt() || seen.state() == State.PASSED || seen.state() == State.LET_THROUGH)
                && seen.digest().equals(call.digest()));
        found.ifPresent(newestFirst::remove);
        return found;
    }

    synchronized void clear() {
        newestFirst.clear();
    }

    private static String startOf(String gist) {
        return gist.substring(0, Math.min(gist.length(), MAX_GIST));
    }

    private Optional<Call> newest(Predicate<Call> which) {
        return newestFirst.stream().filter(which).findFirst();
    }
}
