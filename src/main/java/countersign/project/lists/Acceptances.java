package countersign.project.lists;

import countersign.call.Hints;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.StoreFailure;
import countersign.project.Home;
import countersign.project.file.JsonFile;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which allow entries of one project the person made or accepted on this machine. It is kept in the console's home,
 * out of reach of a clone or a pull, and apart from the history, which can be switched off.
 */
final class Acceptances {
    static final String FOLDER = "accepted";

    private static final int VERSION = 1;

    private static final int MAX_REMEMBERED = 100_000;

    /** The annotations count: without them a grant would outlive the promise that it was made under. */
    private record Accepted(Entry entry, @Nullable Hints annotations) {
        String digest() {
            return Sha256.of(StableJson.write(EntryJson.write(entry))
                    + (annotations == null ? "" : StableJson.write(annotations.toJson())));
        }
    }

    private final Map<Accepted, String> known = new ConcurrentHashMap<>();
    private final Path project;
    private final JsonFile<Set<String>> file;

    /** What is left after a withdrawal that could not be written. */
    private @Nullable Set<String> unsaved;

    Acceptances(Home home, Path project) {
        this.project = project;
        this.file = new JsonFile<>(ProjectFiles.of(home, FOLDER, project), Acceptances::read, _ -> Set.of());
    }

    Set<String> digests() {
        return unsaved != null ? unsaved : file.get();
    }

    /** Remembered, since every change to a list needs those of all its grants. */
    String digest(Grant grant) {
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(new Accepted(grant.entry(), grant.annotations()), Accepted::digest);
    }

    /** Throws {@link StoreFailure}, with nothing accepted, if that cannot be written. */
    void accept(Set<String> digests) {
        Set<String> all = new HashSet<>(digests());
        if (all.addAll(digests)) {
            write(all);
        }
    }

    /** Withdraws all others. That holds even if it cannot be written yet. */
    void retain(Set<String> digests) {
        Set<String> left = new HashSet<>(digests());
        if (left.retainAll(digests)) {
            unsaved = left;
            save();
        }
    }

    /** Writes a withdrawal that is still to be written, if it can. */
    void save() {
        try {
            if (unsaved != null) {
                write(unsaved);
            }
        } catch (StoreFailure e) {
            // It holds in memory, and the entry is either gone from the list or was reported as still there.
        }
    }

    private void write(Set<String> digests) {
        ObjectNode json = Json.object().put("version", VERSION).put("project", project.toString());
        ArrayNode accepted = json.putArray("accepted");
        new TreeSet<>(digests).forEach(accepted::add);
        ProjectFiles.prepareFor(file.path());
        file.update(_ -> Optional.of(json));
        unsaved = null;
    }

    private static Set<String> read(JsonNode json) {
        if (json.path("version").intValue(0) != VERSION) {
            return Set.of();
        }
        return json.path("accepted")
                .valueStream()
                .map(digest -> digest.stringValue(""))
                .collect(Collectors.toSet());
    }
}
