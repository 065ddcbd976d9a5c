package countersign.project;

import countersign.grant.Grant;
import countersign.grant.StoreFailure;
import countersign.project.file.JsonFile;
import countersign.text.Json;
import countersign.text.Sha256;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The long lists of old grants in which no secret was found, so that the next start need not look again. Only a cache. */
public final class CheckedGrants {
    private static final int VERSION = 1;
    private static final int MAX_LISTS = 100;

    /** A shorter list is checked in less time than a write takes. */
    private static final int LONG = 200;

    private final JsonFile<List<String>> file;

    public CheckedGrants(Home home) {
        this.file = new JsonFile<>(home.folder().resolve("checked-grants.json"), CheckedGrants::read, _ -> List.of());
    }

    public boolean has(List<Grant> grants) {
        return grants.size() >= LONG && file.get().contains(digest(grants));
    }

    public void add(List<Grant> grants) {
        if (grants.size() < LONG) {
            return;
        }
        try {
            file.update(known -> {
                ObjectNode json = Json.object().put("version", VERSION);
                ArrayNode lists = json.putArray("lists");
                Stream.concat(Stream.of(digest(grants)), known.stream())
                        .limit(MAX_LISTS)
                        .forEach(lists::add);
                return Optional.of(json);
            });
        } catch (StoreFailure e) {
            // They are checked again at the next start.
        }
    }

    private static String digest(List<Grant> grants) {
        return Sha256.of(grants.stream()
                .map(grant ->
                        grant.entry().matcher().key() + " " + grant.entry().pattern() + " " + grant.preview())
                .collect(Collectors.joining("\n")));
    }

    private static List<String> read(JsonNode json) {
        return json.path("version").intValue(0) != VERSION
                ? List.of()
                : json.path("lists")
                        .valueStream()
                        .map(list -> list.stringValue(""))
                        .toList();
    }
}
