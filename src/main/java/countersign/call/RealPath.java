package countersign.call;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Resolves links and {@code ..} as the kernel does, also where a link dangles or the file does not exist yet. */
public final class RealPath {
    private static final int MAX_LINKS = 40;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_LENGTH = 4096;

    private RealPath() {}

    /** Null past the limits of depth and links, and for a link under /proc, which differs for each process. */
    public static @Nullable Path of(Path absolute) {
        return below(requireNonNull(absolute.getRoot()), absolute);
    }

    /** As {@link #of}, starting from a folder that is already resolved. */
    public static @Nullable Path below(Path folder, Path path) {
        Path at = requireNonNullElse(path.getRoot(), folder);
        Deque<Path> ahead = new ArrayDeque<>();
        path.forEach(ahead::add);
        int links = 0;
        while (!ahead.isEmpty()) {
            Path next = at.resolve(ahead.removeFirst()).normalize();
            if (next.getNameCount() > MAX_DEPTH) {
                return null;
            }
            if (!Files.isSymbolicLink(next)) {
                at = next;
                continue;
            }
            if (++links > MAX_LINKS || next.startsWith("/proc")) {
                return null;
            }
            try {
                Path target = Files.readSymbolicLink(next);
                for (int i = target.getNameCount() - 1; i >= 0; i--) {
                    ahead.addFirst(target.getName(i));
                }
                at = requireNonNullElse(target.getRoot(), at);
            } catch (IOException e) {
                return null;
            }
        }
        return at;
    }

    /** Null for text that cannot name a file. */
    public static @Nullable Path parse(String written) {
        try {
            return written.length() > MAX_LENGTH ? null : Path.of(written);
        } catch (InvalidPathException e) {
            return null;
        }
    }
}
