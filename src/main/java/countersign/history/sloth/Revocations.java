package countersign.history.sloth;

import countersign.grant.Change;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.project.Home;
import countersign.project.file.JsonFile;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import countersign.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which allow grants were revoked here, as digests. Gaunt Sloth keeps a grant's time when it writes one back, and
 * gives a new time to one that the person makes afresh, so the time tells the two apart.
 */
final class Revocations {
    private static final int VERSION = 1;
    private static final int MAX_REMEMBERED = 10_000;
    private static final String ANY_TIME = "";

    private record OnDisk(Home home, JsonFile<ObjectNode> file) {}

    /** Null when nothing outlives this object. */
    private final @Nullable OnDisk disk;

    /** From the digest of a place and an entry to the digests of its times, oldest first. */
    private ObjectNode inMemory = Json.object();

    private Revocations(@Nullable OnDisk disk) {
        this.disk = disk;
    }

    static Revocations inMemory() {
        return new Revocations(null);
    }

    static Revocations in(Home home) {
        return new Revocations(new OnDisk(home, file(home)));
    }

    /** Only to be looked at and compared. */
    synchronized JsonNode all() {
        return disk == null ? inMemory : disk.file().get();
    }

    List<Grant> among(String place, List<Grant> allowed) {
        JsonNode revoked = all();
        if (revoked.isEmpty()) {
            return List.of();
        }
        return allowed.stream()
                .filter(grant -> revoked.path(key(place, grant))
                        .valueStream()
                        .map(time -> time.asString(ANY_TIME))
                        .anyMatch(time -> time.equals(ANY_TIME) || time.equals(time(grant))))
                .toList();
    }

    /** Remembers what the changes took from the allow list, and forgets what they put there. */
    synchronized void note(String place, List<Change> made) {
        if (disk == null) {
            inMemory = with(inMemory, place, made);
            return;
        }
        try {
            if (made.stream()
                    .anyMatch(change ->
                            change.side() == Side.ALLOW && change.removed().isPresent())) {
                disk.home().create();
            }
            disk.file().update(before -> {
                ObjectNode after = with(before, place, made);
                return after.equals(before)
                        ? Optional.empty()
                        : Optional.of(Json.object().put("version", VERSION).set("revoked", after));
            });
        } catch (IOException e) {
            throw unnoted(Words.cause(e) + ".", e);
        } catch (StoreFailure e) {
            throw unnoted(e.getMessage(), e);
        }
    }

    private static StoreFailure unnoted(String cause, Exception source) {
        return new StoreFailure(
                "The change was saved, but a grant that comes back will not be noticed: " + cause, source);
    }

    private static ObjectNode with(ObjectNode before, String place, List<Change> made) {
        ObjectNode revoked = before.deepCopy();
        for (Change change : made) {
            if (change.side() == Side.ALLOW) {
                change.removed().ifPresent(grant -> remember(revoked, key(place, grant), time(grant)));
                change.added().ifPresent(grant -> revoked.remove(key(place, grant)));
            }
        }
        return revoked.remove(revoked.propertyNames().stream()
                .limit(Math.max(0, revoked.size() - MAX_REMEMBERED))
                .toList());
    }

    /** Removed and set again, so that the key counts as the newest. */
    private static void remember(ObjectNode revoked, String key, String time) {
        ArrayNode times = revoked.remove(key) instanceof ArrayNode earlier ? earlier : Json.array();
        times.removeIf(known -> time.equals(known.asString(ANY_TIME)));
        revoked.set(key, times.add(time));
    }

    private static String key(String place, Grant grant) {
        return Sha256.of(place + "\n" + StableJson.write(EntryJson.write(grant.entry())));
    }

    /** Gaunt Sloth makes up a time for a grant that has none, so such a grant may come back with any. */
    private static String time(Grant grant) {
        JsonNode time = grant.json().path("grantedAt");
        return time.isString() ? Sha256.of(time.stringValue()) : ANY_TIME;
    }

    private static JsonFile<ObjectNode> file(Home home) {
        return new JsonFile<>(
                home.folder().resolve("gaunt-sloth-revoked.json"),
                json -> json.path("revoked") instanceof ObjectNode revoked ? revoked : Json.object(),
                _ -> Json.object());
    }
}
