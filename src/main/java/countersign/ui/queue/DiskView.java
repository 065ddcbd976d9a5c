package countersign.ui.queue;

import countersign.gate.Pending;
import countersign.project.FileStamp;
import countersign.ui.reading.Callout;
import countersign.ui.reading.Reading;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A card's calls, read against the files that they would change as those were at one moment.
 *
 * @param changed whether a file has changed since the card appeared, in a way that shows
 */
record DiskView(List<Pending> calls, Reading reading, List<FileStamp> files, boolean changed) {
    private static final Callout CHANGED = new Callout(
            Callout.Level.CAUTION,
            "Changed on disk",
            "since this card appeared; the diff is against what is there now",
            Callout.NOWHERE);

    static DiskView of(List<Pending> calls) {
        // The stamps first, so that a change during the reading is found at the next look.
        List<FileStamp> files = stamps(calls);
        return new DiskView(calls, Readings.of(calls), files, false);
    }

    /** Costs a {@code stat} for each file while none has been written. */
    DiskView now() {
        if (stamps(calls).equals(files)) {
            return this;
        }
        DiskView fresh = of(calls);
        return readsAs(fresh)
                ? new DiskView(calls, reading, fresh.files, changed)
                : new DiskView(calls, fresh.reading, fresh.files, true);
    }

    boolean readsAs(DiskView other) {
        return reading.equals(other.reading);
    }

    Reading shown() {
        return changed
                ? new Reading(
                        reading.listing(),
                        Stream.concat(Stream.of(CHANGED), reading.callouts().stream())
                                .toList())
                : reading;
    }

    private static List<FileStamp> stamps(List<Pending> calls) {
        return calls.stream()
                .map(Pending::subject)
                .flatMap(call -> call.edit().paths().stream()
                        .map(path -> stamp(call.site().cwd(), path)))
                .toList();
    }

    private static FileStamp stamp(Path cwd, String written) {
        try {
            return FileStamp.of(cwd.resolve(written));
        } catch (InvalidPathException e) {
            return FileStamp.MISSING;
        }
    }
}
