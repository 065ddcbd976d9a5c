package countersign.history.sloth;

import countersign.grant.StoreFailure;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;

/** The files by which Gaunt Sloth shows that it is migrating a store or rebuilding its index. */
final class Markers {
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

    private Markers() {}

    static void refuseReading(Path store) {
        Path lock = lock(store);
        // Zero for a file that is absent.
        Instant touched = Instant.ofEpochMilli(lock.toFile().lastModified());
        if (touched.plus(ABANDONED_AFTER).isAfter(Instant.now())) {
            throw new StoreFailure("A migration of " + store + " is under way (" + lock.getFileName()
                    + " exists). Try again when Gaunt Sloth has finished.");
        }
    }

    static void refuseWriting(Path store) {
        refuseReading(store);
        for (Path marker : List.of(lock(store), Path.of(store + ".pre-split"), store.resolve("index.db.split-tmp"))) {
            if (Files.exists(marker)) {
                throw unfinished("migration", marker);
            }
        }
        if (Files.isDirectory(store)) {
            try (DirectoryStream<Path> drafts = Files.newDirectoryStream(store, "index.db.rebuild-*")) {
                Iterator<Path> found = drafts.iterator();
                if (found.hasNext()) {
                    throw unfinished("rebuild", found.next());
                }
            } catch (IOException e) {
                throw new StoreFailure(store + " cannot be read: " + Words.cause(e) + ".", e);
            }
        }
    }

    private static Path lock(Path store) {
        return Path.of(store + ".migrating");
    }

    private static StoreFailure unfinished(String work, Path marker) {
        return new StoreFailure("Gaunt Sloth has not finished a " + work + " of this store: " + marker
                + " exists. The store can be edited once that file is gone.");
    }
}
