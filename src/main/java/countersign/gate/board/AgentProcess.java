package countersign.gate.board;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * The process of an agent. Nothing else tells that one was killed.
 *
 * @param started in seconds; it tells the process from a later one with the same id
 */
public record AgentProcess(long pid, long started) {
    private static final Set<String> SHELLS = Set.of("sh", "dash", "bash", "zsh", "ksh", "fish", "busybox");

    /** A start is worked out from the time of booting, which moves when the clock is set. */
    private static final long CLOCK_DRIFT = 60;

    /**
     * The caller itself, or the agent that runs it if it is a shell. Empty unless the caller has that parent here: ids
     * from a container or another machine mean other processes.
     */
    public static Optional<AgentProcess> behind(long caller, long parent) {
        Optional<ProcessHandle> process = ProcessHandle.of(caller)
                .filter(found ->
                        found.parent().filter(above -> above.pid() == parent).isPresent());
        while (process.filter(AgentProcess::isShell).isPresent()) {
            process = process.get().parent();
        }
        return process.flatMap(agent -> startOf(agent).map(start -> new AgentProcess(agent.pid(), start)));
    }

    boolean isAlive() {
        return ProcessHandle.of(pid)
                .flatMap(AgentProcess::startOf)
                .filter(start -> Math.abs(start - started) < CLOCK_DRIFT)
                .isPresent();
    }

    /** Whether it has begun to run this shell command since then. A process's start is known only to the second. */
    boolean runs(String command, Instant since) {
        return ProcessHandle.of(pid).stream()
                .flatMap(ProcessHandle::descendants)
                .map(ProcessHandle::info)
                .filter(info -> info.startInstant()
                        .filter(since.minusSeconds(2)::isBefore)
                        .isPresent())
                .anyMatch(info -> info.commandLine().orElse("").contains(command));
    }

    private static Optional<Long> startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::getEpochSecond);
    }

    private static boolean isShell(ProcessHandle process) {
        return process.info()
                .command()
                .filter(program ->
                        SHELLS.contains(String.valueOf(Path.of(program).getFileName())))
                .isPresent();
    }
}
