package countersign.gate.board;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.KnownAgents;
import countersign.call.TurnMark;
import countersign.gate.Conversation;
import countersign.gate.Conversations;
import countersign.gate.Pending;
import countersign.gate.WaitingCalls;
import countersign.text.Secrets;
import countersign.text.Visible;
import countersign.threads.Repeater;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What each live conversation is doing. It looks once a second, on a thread of its own, so that a call pays nothing for
 * it, and tells its watchers only when a row differs.
 */
public final class Board implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** The agent's own event comes first if it can: it knows whether a subagent is still at work. */
    private static final Duration EVENT_FIRST = Duration.ofSeconds(2);

    private static final int MAX_NAME = 80;

    /**
     * Its texts are masked, and safe to show.
     *
     * @param branch empty outside git
     * @param asks what its terminal asks; empty if nothing, or if that is not known
     */
    public record Row(
            ConversationId id, String project, String branch, String title, Doing doing, Instant since, String asks) {}

    /** What the disk said of a conversation at the last look. */
    private record Seen(Progress.Known known, String branch, TranscriptEnd end) {}

    private final Conversations conversations;
    private final WaitingCalls waiting;
    private final @Nullable BoardFile file;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private final Repeater looks;
    private Map<ConversationId, Seen> seen = Map.of();
    private boolean restored;
    private volatile List<Row> rows = List.of();

    /** {@code file} is null if nothing is to be kept. */
    public Board(Conversations conversations, WaitingCalls waiting, @Nullable Path file) {
        this.conversations = conversations;
        this.waiting = waiting;
        this.file = file == null ? null : new BoardFile(file);
        this.looks = new Repeater("board", Duration.ZERO, PAUSE, () -> look(Instant.now()));
    }

    /** The most pressing first. Never touches the disk. */
    public List<Row> rows() {
        return rows;
    }

    /** How many conversations wait in their own terminals. */
    public int inTerminals() {
        return (int) rows.stream().filter(row -> row.doing().isInTerminal()).count();
    }

    /** Runs, on the board's thread, when the rows have changed. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void lookSoon() {
        looks.soon();
    }

    /** The last look keeps what closing did: a call that was handed back now waits in its terminal. */
    @Override
    public void close() {
        if (!looks.isClosed()) {
            looks.close();
            watchers.clear();
            if (file != null && looks.hasStopped()) {
                file.write(live(Instant.now()));
            }
        }
    }

    public synchronized void look(Instant now) {
        if (file != null && !restored) {
            restored = true;
            file.read()
                    .forEach((id, known) ->
                            conversations.get(id, known.cwd()).progress().restore(known));
        }
        Map<ConversationId, Instant> cards = new HashMap<>();
        waiting.list().forEach(call -> cards.putIfAbsent(call.request().conversation(), call.arrived()));
        Map<ConversationId, Seen> next = new HashMap<>();
        List<Row> fresh = new ArrayList<>();
        for (Conversation conversation : conversations.all()) {
            Progress progress = conversation.progress();
            Instant card = cards.get(conversation.id());
            if (card != null) {
                progress.stillThere(now);
            }
            progress.known(now).map(known -> inspect(conversation, known, now)).ifPresent(found -> {
                if (progress.known(now).isPresent()) {
                    next.put(conversation.id(), found);
                    fresh.add(row(
                            conversation,
                            found.branch(),
                            card == null ? progress.state(now) : new Progress.State(Doing.WAITING_HERE, card, null)));
                }
            });
        }
        seen = next;
        fresh.sort(Comparator.comparing((Row row) -> row.doing().rank())
                .thenComparing(Row::since, Comparator.reverseOrder()));
        if (!fresh.equals(rows)) {
            rows = List.copyOf(fresh);
            watchers.forEach(Runnable::run);
        }
        if (file != null) {
            file.write(live(now));
        }
    }

    private Map<ConversationId, Progress.Known> live(Instant now) {
        Map<ConversationId, Progress.Known> live = new LinkedHashMap<>();
        conversations.all().forEach(one -> one.progress().known(now).ifPresent(known -> live.put(one.id(), known)));
        return live;
    }

    /** Looks for what no event tells: a killed agent, an interrupted turn, a yes in the terminal. */
    private Seen inspect(Conversation conversation, Progress.Known known, Instant now) {
        Progress progress = conversation.progress();
        Seen before = seen.get(conversation.id());
        if (known.process() != null && !known.process().isAlive()) {
            progress.endWith(known.process());
        }
        TranscriptEnd end = endOf(conversation.id(), known, before == null ? TranscriptEnd.UNREAD : before.end());
        if (end.mark() == TurnMark.INTERRUPTED) {
            progress.endTurn(Doing.INTERRUPTED, end.at());
        } else if (end.mark() == TurnMark.FINISHED && end.at().isBefore(now.minus(EVENT_FIRST))) {
            progress.endTurn(Doing.FINISHED, end.at());
        }
        if (wasApproved(progress, known, now)) {
            progress.goOn();
        }
        String branch = before != null && before.known().equals(known)
                ? before.branch()
                : shown(Checkout.around(known.cwd()).branch().orElse(""));
        return new Seen(known, branch, end);
    }

    private static boolean wasApproved(Progress progress, Progress.Known known, Instant now) {
        Pending handedBack = progress.handedBack();
        if (handedBack != null) {
            return handedBack.hasStarted();
        }
        String command = progress.command();
        // Not at once: the hook that told of the prompt is a process of the agent's too.
        return command != null
                && known.process() != null
                && known.since().plus(PAUSE).isBefore(now)
                && known.process().runs(command, known.since());
    }

    private static TranscriptEnd endOf(ConversationId id, Progress.Known known, TranscriptEnd last) {
        Path transcript = known.transcript();
        return transcript == null || !known.doing().isInTurn()
                ? last
                : KnownAgents.all().stream()
                        .filter(agent -> agent.name().equals(id.agent()))
                        .findFirst()
                        .map(agent -> last.again(transcript, agent))
                        .orElse(last);
    }

    private static Row row(Conversation conversation, String branch, Progress.State state) {
        return new Row(
                conversation.id(),
                Visible.line(conversation.project().name(), MAX_NAME),
                branch,
                conversation.label(),
                state.doing(),
                state.since(),
                state.text() == null ? "" : Visible.line(state.text(), 200));
    }

    private static String shown(String name) {
        return Visible.line(Secrets.maskedStart(name, MAX_NAME), MAX_NAME + 1);
    }
}
