package countersign.gate.board;

import countersign.gate.Pending;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one conversation's agent was last known to be doing. It tells nobody and touches no disk: the {@link Board} looks. */
public final class Progress {
    private static final int MAX_COMMAND = 200;
    private static final Duration SILENT_AFTER = Duration.ofMinutes(15);

    /** Not every agent says goodbye. */
    private static final Duration ENDED_AFTER = Duration.ofHours(1);

    /** A process that is still there may be a service, which outlives its conversations. */
    private static final Duration ENDED_DESPITE_PROCESS = Duration.ofHours(16);

    /** {@code text} is what the agent asks, masked. */
    public record State(
            Doing doing, Instant since, @Nullable String text) {}

    /** All that outlasts the console. */
    record Known(
            Doing doing,
            Instant since,
            Instant heard,
            Path cwd,
            @Nullable AgentProcess process,
            @Nullable Path transcript) {}

    private Doing doing = Doing.READY;
    private Instant since = Instant.EPOCH;
    private Instant heard = Instant.EPOCH;

    /** An end in the transcript that is older than this is that of an earlier turn. */
    private Instant began = Instant.EPOCH;

    /** Null while the conversation is not live. */
    private @Nullable Path cwd;

    private @Nullable TerminalWait wait;
    private @Nullable Pending handedBack;
    private @Nullable String command;
    private @Nullable AgentProcess process;
    private @Nullable Path transcript;

    public synchronized void hear(Path folder, Instant now) {
        if (cwd == null) {
            become(Doing.READY, now);
        }
        cwd = folder;
        heard = now;
    }

    public synchronized void become(Doing next, Instant at) {
        shift(next, at);
        began = at;
    }

    /** Within the turn, if one is under way. */
    private void shift(Doing next, Instant at) {
        began = doing.isInTurn() ? began : at;
        doing = next;
        since = at;
        wait = null;
        handedBack = null;
        command = null;
    }

    /** A subagent may work on while its parent waits or has finished. */
    public synchronized void called(boolean bySubagent) {
        if (doing != Doing.WORKING && (!bySubagent || doing == Doing.READY)) {
            shift(Doing.WORKING, heard);
        }
    }

    /** An agent may tell of one wait several times, and the first says the most. */
    public synchronized void await(TerminalWait next) {
        if (wait == null || (next.tool() != null && !next.tool().equals(wait.tool())) || next.callId() != null) {
            shift(next.kind(), Instant.now());
            wait = next;
        }
    }

    public synchronized void handBack(Pending call, String text) {
        shift(Doing.PROMPT, Instant.now());
        wait = new TerminalWait(Doing.PROMPT, text, call.call().name(), call.callId());
        handedBack = call;
    }

    public synchronized void promptIsFor(String whole) {
        command = doing == Doing.PROMPT
                ? whole.strip()
                        .lines()
                        .findFirst()
                        .map(line -> line.substring(0, Math.min(line.length(), MAX_COMMAND)))
                        .orElse(null)
                : null;
    }

    /** The start of the shell command that the agent's own prompt is about, if that is known. */
    synchronized @Nullable String command() {
        return command;
    }

    /** The call that the agent's own prompt was left to decide, while it has not. */
    public synchronized @Nullable Pending handedBack() {
        return handedBack;
    }

    public synchronized void callFinished(String tool, @Nullable String callId) {
        heard = Instant.now();
        if (wait == null || wait.endsWith(tool, callId)) {
            goOn();
        }
    }

    public synchronized void goOn() {
        if (doing.isInTerminal()) {
            heard = Instant.now();
            shift(Doing.WORKING, heard);
        }
    }

    /** A card may wait for hours, in which its agent has nothing to say. */
    synchronized void stillThere(Instant now) {
        heard = now;
    }

    /** Ends the turn, unless it began later. */
    public synchronized void endTurn(Doing how, Instant at) {
        if (doing.isInTurn() && !at.isBefore(began.truncatedTo(ChronoUnit.MILLIS))) {
            become(how, at);
        }
    }

    public synchronized void runIn(AgentProcess agent) {
        process = agent;
    }

    public synchronized void writeTo(Path file) {
        transcript = file;
    }

    public synchronized void end() {
        cwd = null;
        process = null;
        become(Doing.READY, Instant.EPOCH);
    }

    /** The conversation may have been resumed in another process meanwhile. */
    synchronized void endWith(AgentProcess gone) {
        if (gone.equals(process)) {
            end();
        }
    }

    /** What this run has heard is newer. */
    synchronized void restore(Known saved) {
        if (heard.equals(Instant.EPOCH)) {
            become(saved.doing(), saved.since());
            heard = saved.heard();
            cwd = saved.cwd();
            process = saved.process();
            transcript = saved.transcript();
        }
    }

    public synchronized Optional<Known> known(Instant now) {
        Duration patience = process == null ? ENDED_AFTER : ENDED_DESPITE_PROCESS;
        return cwd == null || heard.plus(patience).isBefore(now)
                ? Optional.empty()
                : Optional.of(new Known(doing, since, heard, cwd, process, transcript));
    }

    public synchronized State state(Instant now) {
        return doing == Doing.WORKING && heard.plus(SILENT_AFTER).isBefore(now)
                ? new State(Doing.SILENT, heard, null)
                : new State(doing, since, wait == null ? null : wait.text());
    }
}
