package countersign.project;

import countersign.call.DigestKey;
import countersign.project.file.AtomicFile;
import countersign.project.file.FileStamp;
import countersign.project.file.JsonFile;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Words;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The home's {@link DigestKey}, looked at only when a digest is made or matched. */
public final class DigestKeyFile {
    private static final int VERSION = 1;

    /** Both are null for a file that does not exist. */
    private record Content(
            @Nullable DigestKey key, @Nullable String problem) {}

    private final JsonFile<Content> file;
    private final StandingProblems problems;
    private final boolean owner;
    private @Nullable DigestKey latest;

    /** Only the console is the {@code owner}. Where there is no key, another process uses a random one and never stores it. */
    public DigestKeyFile(Home home, Problems problems, boolean owner) {
        this.file = new JsonFile<>(
                home.folder().resolve("digest-key.json"), DigestKeyFile::read, cause -> new Content(null, cause));
        this.problems = new StandingProblems(problems);
        this.owner = owner;
    }

    public synchronized DigestKey get() {
        Content content = file.get();
        if (content.key() != null) {
            latest = content.key();
        } else if (latest == null) {
            latest = DigestKey.random();
        }
        String problem =
                content.key() == null && content.problem() == null && owner ? write(latest) : content.problem();
        problems.set(
                problem == null
                        ? List.of()
                        : List.of(
                                problem + " Until that ends, a grant that is kept by digest may be asked for again."));
        return latest;
    }

    /** The key, if it is on disk. One that is not must replace no digest, which would stop matching at a restart. */
    public synchronized Optional<DigestKey> stored() {
        return Optional.of(get()).filter(_ -> file.get().key() != null);
    }

    /** When the key was written, if there is one. */
    public Optional<Instant> madeAt() {
        return Optional.of(FileStamp.of(file.path()))
                .filter(FileStamp::exists)
                .map(stamp -> stamp.modified().toInstant());
    }

    /** Puts back a key that was in use, if its file has gone. */
    public synchronized void recheck() {
        if (latest != null) {
            get();
        }
    }

    /** Returns why it failed, if it did. */
    private @Nullable String write(DigestKey key) {
        try {
            AtomicFile.write(
                    file.path(),
                    Json.pretty(Json.object().put("version", VERSION).put("key", key.secret())) + "\n");
            return null;
        } catch (IOException e) {
            return file.path() + " cannot be written: " + Words.cause(e) + ".";
        }
    }

    private static Content read(JsonNode json) {
        if (json.isObject() && json.isEmpty()) {
            return new Content(null, null);
        }
        if (json.path("version").intValue(0) != VERSION) {
            throw new BadInput("it is not a key in version " + VERSION);
        }
        return new Content(new DigestKey(json.path("key").stringValue("")), null);
    }
}
