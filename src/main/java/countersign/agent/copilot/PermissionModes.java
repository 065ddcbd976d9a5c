package countersign.agent.copilot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whether the user has told a session to allow everything, which only its log of events tells. Each line is read once. */
final class PermissionModes {
    private static final int REMEMBERED = 256;
    private static final String CHANGE = "{\"type\":\"session.permissions_changed\"";
    private static final String OFF = "\"allowAllPermissionMode\":\"off\"";

    /** How things stood before the log's last line, which may not have been written in full. */
    private record Mark(@Nullable Object file, long readTo, boolean allowsAll) {}

    /** The least lately used first. */
    private final LinkedHashMap<Path, Mark> marks = new LinkedHashMap<>(16, 0.75f, true);

    boolean allowsAll(Path log) {
        try {
            BasicFileAttributes now = Files.readAttributes(log, BasicFileAttributes.class);
            return now.isRegularFile() && readOn(log, markOf(log, now));
        } catch (IOException _) {
            return false;
        }
    }

    private boolean readOn(Path log, Mark from) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(log);
                var lines = new BufferedReader(Channels.newReader(channel.position(from.readTo), ISO_8859_1))) {
            Mark mark = from;
            long at = from.readTo;
            boolean allowsAll = from.allowsAll;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                mark = new Mark(from.file, at, allowsAll);
                at += line.length() + 1;
                allowsAll = line.startsWith(CHANGE) ? !line.contains(OFF) : allowsAll;
            }
            remember(log, mark);
            return allowsAll;
        }
    }

    /** A log that has been replaced or cut is read from its start. */
    private synchronized Mark markOf(Path log, BasicFileAttributes now) {
        Mark known = marks.get(log);
        return known != null && Objects.equals(known.file, now.fileKey()) && known.readTo <= now.size()
                ? known
                : new Mark(now.fileKey(), 0, false);
    }

    private synchronized void remember(Path log, Mark mark) {
        marks.put(log, mark);
        if (marks.size() > REMEMBERED) {
            marks.pollFirstEntry();
        }
    }
}
