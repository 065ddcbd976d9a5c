package countersign.gate;

import countersign.grant.StoreFailure;
import countersign.history.Recovery;
import countersign.project.ConfigFile;
import countersign.project.Projects;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Once a second, finishes what a fault left undone, and takes down the notices of faults that are over. */
final class Upkeep implements AutoCloseable {
    private final Recovery recovery;
    private final Conversations conversations;
    private final Notices notices;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(
            2, Thread.ofPlatform().name("upkeep").daemon().factory());

    Upkeep(Recovery recovery, Conversations conversations, ConfigFile config, Projects projects, Notices notices) {
        this.recovery = recovery;
        this.conversations = conversations;
        this.notices = notices;
        // Apart, so that a project on a stalled network drive does not hold up a revoke.
        repeat(this::mendHistory);
        repeat(() -> {
            config.recheck();
            projects.recheck();
        });
    }

    /** Has a last try, lest a restart bring a revoked grant back. */
    @Override
    public void close() {
        if (!threads.isShutdown()) {
            threads.close();
            mendHistory();
        }
    }

    private void mendHistory() {
        recovery.attempt(conversations::keepRefusals);
        List<Notice> warnings = notices.list().stream()
                .filter(notice -> notice instanceof Notice.Problem(String text)
                        && text.endsWith(ConversationGrants.Unsaved.WARNING))
                .toList();
        try {
            if (conversations.hasUnsaved()) {
                // The wait for another program's lock is spent here, where it holds up no covered call.
                recovery.database().awaitWriteLock();
                conversations.saveUnsaved();
            }
            warnings.forEach(notices::dismiss);
        } catch (StoreFailure e) {
            // The person was told when they made the change.
        }
    }

    private void repeat(Runnable chore) {
        Runnable lasting = () -> {
            try {
                chore.run();
            } catch (RuntimeException e) {
                // The executor would drop the chore for good, without a word.
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            }
        };
        var _ = threads.scheduleWithFixedDelay(lasting, 1, 1, TimeUnit.SECONDS);
    }
}
