package countersign.project.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a file so that a reader, or a crash, finds the old content or the new and never a mixture. */
public final class AtomicFile {
    /** Text that is produced as it is written. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** A draft is named after the process that writes it. */
    private static final String DRAFT = ".countersign-draft-";

    private static final Pattern DRAFT_NAME = Pattern.compile(Pattern.quote(DRAFT) + "(\\d{1,18})-\\d+\\.tmp");

    private AtomicFile() {}

    /** Returns once the text is on disk. Follows a link, and keeps the mode of a file that exists; a new one is private. */
    public static void write(Path file, String text) throws IOException {
        replace(file, text, () -> true);
    }

    /** As {@link #write}, but the file is private even if it replaces one that was not. */
    public static void writePrivate(Path file, Content content) throws IOException {
        replace(file, content, false, () -> true);
    }

    /** As {@link #write}, unless {@code stillWanted}, asked at the last moment, says no. Returns whether it wrote. */
    static boolean replace(Path file, String text, BooleanSupplier stillWanted) throws IOException {
        return replace(file, out -> out.write(text), true, stillWanted);
    }

    private static boolean replace(Path file, Content content, boolean keepMode, BooleanSupplier stillWanted)
            throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Path folder = requireNonNull(target.getParent());
        boolean posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        sweep(folder);
        Path draft =
                Files.createTempFile(folder, DRAFT + ProcessHandle.current().pid() + "-", ".tmp");
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                var text = new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(out), UTF_8));
                content.writeTo(text);
                text.flush();
                out.force(true);
            }
            if (exists && posix && keepMode) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            if (!stillWanted.getAsBoolean()) {
                return false;
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (posix) {
            // The rename itself is only durable once its folder is.
            try (FileChannel directory = FileChannel.open(folder)) {
                directory.force(true);
            }
        }
        return true;
    }

    /** Removes the drafts of processes that were killed while they wrote. */
    private static void sweep(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Matcher draft = DRAFT_NAME.matcher(String.valueOf(file.getFileName()));
                if (draft.matches()
                        && ProcessHandle.of(Long.parseLong(draft.group(1))).isEmpty()) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            // A draft that cannot be removed is no reason to give up the write.
        }
    }
}
