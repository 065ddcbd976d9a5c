package countersign.gate;

import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationDocuments;
import countersign.history.conversations.ConversationQueries;
import countersign.history.db.Recovery;
import countersign.project.DigestKeyFile;
import countersign.project.config.ConfigFile;
import countersign.project.lists.Projects;
import countersign.project.lists.UserLists;
import countersign.threads.Repeater;
import java.time.Duration;
import java.util.List;

/** Once a second, finishes what a fault left undone, and takes down the notices of faults that are over. */
final class Upkeep implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private static final Duration PATIENCE_AT_START = Duration.ofSeconds(1);

    private final Recovery recovery;
    private final Conversations conversations;
    private final Notices notices;
    private final Repeater history;
    private final Repeater lists;
    private final Repeater prompts;
    private boolean upgraded;

    Upkeep(
            Recovery recovery,
            Conversations conversations,
            ConfigFile config,
            UserLists userLists,
            DigestKeyFile keys,
            Projects projects,
            Notices notices) {
        this.recovery = recovery;
        this.conversations = conversations;
        this.notices = notices;
        // Apart, so that a project on a stalled network drive does not hold up a revoke.
        this.history = new Repeater("upkeep", PAUSE, PAUSE, this::mendHistory);
        this.prompts = new Repeater("upkeep-prompts", PAUSE, PAUSE, conversations.runs()::lookAtOwnPrompts);
        this.lists = new Repeater("upkeep-lists", PAUSE, PAUSE, () -> {
            config.recheck();
            userLists.recheck();
            keys.recheck();
            projects.recheck();
            upgradeOnce(projects);
        });
        catchUp(projects);
    }

    /** Sees what was done to the lists while the console was closed. A project on a stalled drive is not waited for. */
    private static void catchUp(Projects projects) {
        try {
            Thread.ofPlatform()
                    .name("catch-up")
                    .daemon()
                    .start(() -> projects.watch(projects.known()))
                    .join(PATIENCE_AT_START);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** What an earlier version left: plain digests, and deny-lists that have no copy and are known only from the history. */
    private void upgradeOnce(Projects projects) {
        try {
            if (!upgraded) {
                new ConversationDocuments(recovery.database()).withDigests().forEach(conversations::upgrade);
                projects.watch(new ConversationQueries(recovery.database())
                        .projects().stream().filter(projects::mayRefuse).toList());
                upgraded = true;
            }
        } catch (StoreFailure e) {
            // The next round tries again.
        }
    }

    /** Has a last try, lest a restart bring a revoked grant back. */
    @Override
    public void close() {
        if (!history.isClosed()) {
            history.close();
            lists.close();
            prompts.close();
            mendHistory();
        }
    }

    private void mendHistory() {
        recovery.attempt();
        conversations.keepRefusals();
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
}
