package countersign.project.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What tells one file from another at the same path, and one content from the next, without opening it.
 *
 * @param inode null on a system that has none
 */
public record FileStamp(@Nullable Object inode, long size, FileTime modified) {
    public static final FileStamp MISSING = new FileStamp(null, -1, FileTime.fromMillis(0));

    private static final long SETTLE_MILLIS = 50;

    /** {@link #MISSING} also for a file that is out of reach. */
    public static FileStamp of(Path path) {
        try {
            return of(Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException e) {
            return MISSING;
        }
    }

    static FileStamp of(BasicFileAttributes file) {
        return new FileStamp(file.fileKey(), file.size(), file.lastModifiedTime());
    }

    public boolean exists() {
        return size >= 0;
    }

    /** File times tick coarsely, so a file written this recently could change again and keep its stamp. */
    public boolean isFresh() {
        return Math.abs(System.currentTimeMillis() - modified.toMillis()) < SETTLE_MILLIS;
    }

    /** Whether it is still the same file, whatever was written to it meanwhile. */
    public boolean isSameFile(FileStamp other) {
        return exists() == other.exists() && Objects.equals(inode, other.inode);
    }
}
