package countersign.agent.past;

import countersign.grant.StoreFailure;
import countersign.history.db.Database;
import countersign.history.recording.ImportWriter;
import countersign.policy.Policy;
import countersign.text.BadInput;
import countersign.text.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;

/** One import of an agent's transcripts into the history. */
public final class PastImport {
    public static final String HISTORY_OFF =
            "Nothing is imported while the history is switched off or cannot be stored.";

    private static final int CHECKED_BYTES = 4096;
    private static final int PROGRESS_BYTES = 1 << 20;

    private final String agent;
    private final Transcripts transcripts;
    private final Database database;
    private final ImportWriter writer;
    private final List<String> problems = new ArrayList<>();
    private volatile boolean cancelled;
    private int unchanged;
    private long damaged;
    private long tooLong;
    private long unclear;

    public PastImport(String agent, Transcripts transcripts, Database database, Policy policy) {
        this.agent = agent;
        this.transcripts = transcripts;
        this.database = database;
        this.writer = new ImportWriter(database, policy);
    }

    /** From any thread. What was imported stays. */
    public void cancel() {
        cancelled = true;
    }

    /**
     * Throws {@link StoreFailure} if the history cannot be written.
     *
     * @param progress is told the share of the bytes that has been read
     */
    public ImportReport run(DoubleConsumer progress) {
        if (!database.durable()) {
            throw new StoreFailure(HISTORY_OFF);
        }
        try (writer) {
            return importAll(TranscriptFiles.of(transcripts), progress);
        }
    }

    private ImportReport importAll(TranscriptFiles found, DoubleConsumer progress) {
        problems.addAll(found.problems());
        while (!cancelled && !found.files().isEmpty() && writer.makeRoom()) {
            progress.accept(0);
            // A waiting answer must get its turn to write.
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        double total = Math.max(1, found.bytes());
        long done = 0;
        for (TranscriptFiles.File file : found.files()) {
            if (cancelled) {
                break;
            }
            long before = done;
            read(file, bytes -> progress.accept(Math.min(1, (before + bytes) / total)));
            done += file.size();
            progress.accept(done / total);
        }
        writer.flush();
        return new ImportReport(
                found.files().size(),
                unchanged,
                writer.conversations(),
                writer.added(),
                writer.refused(),
                writer.known(),
                damaged + writer.unreadable(),
                tooLong,
                unclear,
                List.copyOf(problems),
                cancelled);
    }

    private void read(TranscriptFiles.File file, LongConsumer progress) {
        ImportWriter.Mark mark = writer.markOf(file.path()).orElse(null);
        if (mark != null && mark.size() == file.size() && mark.modified() == file.modified()) {
            unchanged++;
            return;
        }
        try (FileChannel channel = FileChannel.open(file.path())) {
            long from = mark != null && checksum(channel, mark.readTo()) == mark.checksum() ? mark.readTo() : 0;
            long readTo = readLines(file.path(), new Lines(Channels.newInputStream(channel)), from, progress);
            if (!cancelled) {
                writer.mark(
                        file.path(),
                        new ImportWriter.Mark(file.size(), file.modified(), readTo, checksum(channel, readTo)));
            }
        } catch (NoSuchFileException e) {
            // Its agent has just cleared it away.
        } catch (IOException e) {
            String cause = Words.cause(e);
            problems.add(cause.contains(file.path().toString()) ? cause : file.path() + ": " + cause);
        }
    }

    /** Returns where the lines end that need not be looked at again. */
    private long readLines(Path file, Lines lines, long from, LongConsumer progress) throws IOException {
        var findings = new Findings(agent, writer);
        Consumer<Lines> reader = transcripts.reader(file, findings);
        long readTo = 0;
        while (!cancelled && lines.next()) {
            boolean isNew = lines.offset() >= from;
            findings.nextLine(isNew);
            boolean whole = lines.isTerminated();
            if (lines.isTooLong()) {
                tooLong += isNew ? 1 : 0;
            } else if (!lines.isBlank()) {
                try {
                    reader.accept(lines);
                    whole = true;
                } catch (BadInput e) {
                    damaged += isNew ? 1 : 0;
                }
            }
            if (lines.endOffset() / PROGRESS_BYTES > readTo / PROGRESS_BYTES) {
                progress.accept(lines.endOffset());
            }
            readTo = whole ? lines.endOffset() : readTo;
        }
        findings.finish();
        unclear += findings.unclear();
        return readTo;
    }

    private static long checksum(FileChannel channel, long end) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(CHECKED_BYTES, end));
        channel.read(bytes, end - bytes.capacity());
        var sum = new CRC32();
        sum.update(bytes.flip());
        return sum.getValue();
    }
}
