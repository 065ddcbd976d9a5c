package countersign.history.db;

import countersign.grant.StoreFailure;
import countersign.project.Problems;
import countersign.project.StandingProblems;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Gives the console a database whatever state its file is in, and mends it when it can. Nothing here throws. */
public final class Recovery {
    private final Path file;
    private final Problems problems;
    private final StandingProblems outage;
    private final StandingProblems erasure;
    private final Database database;
    private Rescue rescued = Rescue.NOTHING;

    /** Opens or creates the file, unless the history is not to be {@code kept}. */
    public Recovery(Path file, boolean kept, Problems problems) {
        this.file = file;
        this.problems = problems;
        this.outage = new StandingProblems(problems);
        this.erasure = new StandingProblems(problems);
        this.database = kept ? start(new Database(file, this::follow)) : Database.inMemory();
    }

    public Database database() {
        return database;
    }

    /** Replaces a file that has turned out to be corrupt, opens one that could not be used before, and empties the log. */
    public void attempt() {
        database.follow();
        mend();
        database.emptyLog();
        erasure.set(
                database.isErasing()
                        ? List.of("Another program is reading " + file
                                + ", so the text of a deleted conversation is still in the file."
                                + " It is overwritten as soon as that program lets go.")
                        : List.of());
    }

    /** Moves to the file that is at the path now. Callers wait, so that no answer goes to a file that nobody can see. */
    private synchronized void follow() {
        DatabaseFiles old = database.changedFiles();
        if (old == null) {
            return;
        }
        DatabaseFiles now = DatabaseFiles.atRest(file);
        boolean deleted = now.main().size() <= 0;
        boolean replaced = !now.main().isSameFile(old.main());
        if (deleted || replaced) {
            problems.report(file
                    + (deleted
                            ? " was deleted, so a new history was started. Earlier Session grants will be asked for again."
                            : " was replaced, and the Session grants in the new file apply.")
                    + " Conversations that are open keep their refusals.");
        }
        try {
            database.disconnect();
            if (replaced && database.logHoldsOwnWrites()) {
                now.dropLogOf(old);
            }
            open(database);
        } catch (StoreFailure e) {
            report(e);
        }
    }

    private synchronized void mend() {
        try {
            if (database.durable() && database.met(Sql.Fault.DAMAGED)) {
                replace(database, file + " is corrupt.");
            } else if (!database.isOpen() || (database.met(Sql.Fault.READ_ONLY) && Files.isWritable(file))) {
                // A connection to a file that was read-only stays so.
                database.disconnect();
                open(database);
            }
            outage.set(List.of());
        } catch (StoreFailure e) {
            report(e);
        }
    }

    private Database start(Database onDisk) {
        try {
            open(onDisk);
        } catch (StoreFailure e) {
            // Carrying on in memory would hide the stored refusals, even after a passing fault.
            if (e instanceof Sql.Failure
                    && Files.isRegularFile(file)
                    && file.toFile().length() > 0) {
                report(e);
            } else {
                problems.report(e.getMessage() + " It was left as it is. Session grants will not survive a restart.");
                return Database.inMemory(rescued.rows().isEmpty() ? Rescue.from(file) : rescued);
            }
        }
        return onDisk;
    }

    private void open(Database onDisk) {
        try {
            onDisk.open(true, rescued);
            rescued = Rescue.NOTHING;
        } catch (Sql.Failure e) {
            if (e.fault() != Sql.Fault.DAMAGED) {
                throw e;
            }
            replace(onDisk, e.getMessage());
        }
    }

    private void replace(Database onDisk, String cause) {
        onDisk.disconnect();
        Rescue found = Rescue.from(file);
        problems.report(cause + " It was kept as " + setAside() + ", and a new history was started."
                + " Earlier Session grants will be asked for again." + found.summary());
        rescued = found;
        onDisk.open(true, rescued);
        rescued = Rescue.NOTHING;
    }

    private void report(StoreFailure failure) {
        outage.set(List.of(failure.getMessage()
                + " It may hold refusals, so calls are asked until it opens. The console keeps trying."));
    }

    private Path setAside() {
        Path kept = Path.of(file + ".corrupt-" + Instant.now().toEpochMilli());
        try {
            // The file first: without its log, it would hold grants that have been revoked since.
            for (String suffix : List.of("", "-wal", "-shm")) {
                if (Files.exists(Path.of(file + suffix))) {
                    Files.move(Path.of(file + suffix), Path.of(kept + suffix));
                }
            }
            return kept;
        } catch (IOException e) {
            throw new StoreFailure(file + " is corrupt and cannot be set aside: " + Words.cause(e) + ".", e);
        }
    }
}
