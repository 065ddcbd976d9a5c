package countersign.project.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import countersign.grant.StoreFailure;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Secrets;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A JSON file that others may change at any time. Reading costs one {@code stat} while it is unchanged, so it can be
 * consulted for every call. An absent file reads as {@code {}}.
 */
public final class JsonFile<T> {
    private static final int MAX_BYTES = 64 << 20;
    private static final byte[] ABSENT = "{}".getBytes(UTF_8);
    private static final int ATTEMPTS = 20;

    /** How long an editor may take between emptying or removing a file and writing it again. */
    private static final int SAVE_MILLIS = 250;

    private final Path path;
    private final Function<JsonNode, T> reader;
    private final Function<String, T> unreadable;
    private @Nullable FileStamp settled;
    private byte @Nullable [] content;
    private @Nullable T value;
    private boolean hadContent;

    /**
     * @param reader may throw {@link BadInput}
     * @param unreadable the value for a file that cannot be read, given the cause
     */
    public JsonFile(Path path, Function<JsonNode, T> reader, Function<String, T> unreadable) {
        this.path = path;
        this.reader = reader;
        this.unreadable = unreadable;
    }

    public Path path() {
        return path;
    }

    /** What the file says now: the same instance for as long as its content is the same. */
    public synchronized T get() {
        try {
            FileStamp stamp = stamp();
            if (value != null && stamp.equals(settled)) {
                return value;
            }
            stamp = afterSave(stamp);
            hadContent = stamp.size() > 0;
            boolean fresh = stamp.isFresh();
            byte[] bytes = load(stamp);
            if (value == null || !Arrays.equals(bytes, content)) {
                content = bytes;
                value = parse(bytes);
            }
            settled = fresh ? null : stamp;
            return value;
        } catch (IOException e) {
            T failed = unreadable.apply(path + " cannot be read: " + Words.cause(e) + ".");
            settled = null;
            content = null;
            if (value == null || !value.equals(failed)) {
                value = failed;
            }
            return value;
        }
    }

    /**
     * Rewrites the file from what it holds at this moment, starting over if another writer gets in between.
     *
     * @param edit gives the new JSON, or nothing to leave the file alone
     */
    public synchronized void update(Function<T, Optional<JsonNode>> edit) {
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                settled = null;
                Optional<JsonNode> edited = edit.apply(get());
                byte[] seen = content;
                if (edited.isEmpty()) {
                    return;
                }
                if (AtomicFile.replace(path, Json.pretty(edited.get()) + "\n", () -> holds(seen))) {
                    // Going back to the old content is a change too, even if nothing reads the new meanwhile.
                    content = null;
                    hadContent = true;
                    return;
                }
            }
            throw new StoreFailure(path + " keeps being changed by another program.");
        } catch (IOException e) {
            throw new StoreFailure(path + " cannot be written: " + Words.cause(e) + ".", e);
        } finally {
            settled = null;
        }
    }

    /** A file that has just lost all its content is most likely being saved, and its refusals have not been lifted. */
    private FileStamp afterSave(FileStamp seen) throws IOException {
        FileStamp stamp = seen;
        for (int waited = 0; hadContent && stamp.size() <= 0 && waited < SAVE_MILLIS; waited++) {
            LockSupport.parkNanos(1_000_000);
            stamp = stamp();
        }
        return stamp;
    }

    private T parse(byte[] bytes) {
        try {
            return reader.apply(Json.parseFile(bytes));
        } catch (BadInput e) {
            return unreadable.apply(path + " cannot be read: " + Secrets.mask(e.getMessage()) + ".");
        }
    }

    private boolean holds(byte @Nullable [] seen) {
        try {
            return Arrays.equals(load(stamp()), seen);
        } catch (IOException e) {
            return false;
        }
    }

    private FileStamp stamp() throws IOException {
        // Most projects have no lists, and this test, unlike the next, does not throw to say so.
        // A link that leads nowhere is not an absent file: its target may have held refusals.
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                && (Files.notExists(path) || !Files.isDirectory(requireNonNull(path.getParent())))) {
            return FileStamp.MISSING;
        }
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        if (!file.isRegularFile()) {
            throw new IOException("it is not a regular file");
        }
        if (file.size() > MAX_BYTES) {
            throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MiB");
        }
        return FileStamp.of(file);
    }

    private byte[] load(FileStamp stamp) throws IOException {
        return stamp.equals(FileStamp.MISSING) ? ABSENT : Files.readAllBytes(path);
    }
}
