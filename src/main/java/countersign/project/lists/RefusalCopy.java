package countersign.project.lists;

import countersign.grant.Dialect;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.StoreFailure;
import countersign.project.Home;
import countersign.project.file.JsonFile;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The home's copy of one project's refusals, out of reach of {@code git clean} and the like. */
final class RefusalCopy {
    static final String FOLDER = "refusals";

    private static final int VERSION = 1;

    /**
     * @param listed what the deny-list held when it was last read
     * @param vanished what left the list without the person lifting it
     * @param problem why the copy cannot be read; it is then never overwritten
     */
    record Content(
            List<Grant> listed,
            List<Grant> vanished,
            @Nullable String problem) {}

    private final Path project;
    private final JsonFile<Content> file;
    private @Nullable Content unsaved;
    private @Nullable String failure;

    RefusalCopy(Home home, Path project) {
        this.project = project;
        this.file = new JsonFile<>(
                ProjectFiles.of(home, FOLDER, project),
                RefusalCopy::read,
                cause -> new Content(List.of(), List.of(), cause));
    }

    /** The same instance for as long as it is unchanged. */
    Content get() {
        return unsaved != null ? unsaved : file.get();
    }

    /** It holds in memory even if it cannot be written yet. */
    void set(Content content) {
        if (!content.equals(get()) && get().problem() == null) {
            unsaved = content;
            save();
        }
    }

    /** Why the last change is not on disk, if it is not. */
    @Nullable
    String failure() {
        return failure;
    }

    /** Writes a change that is still to be written, if it can. */
    void save() {
        if (unsaved == null) {
            return;
        }
        ObjectNode json = Json.object().put("version", VERSION).put("project", project.toString());
        json.set("listed", Member.writeAll(List.copyOf(unsaved.listed())));
        json.set("vanished", Member.writeAll(List.copyOf(unsaved.vanished())));
        try {
            ProjectFiles.prepareFor(file.path());
            file.update(_ -> Optional.of(json));
            unsaved = null;
            failure = null;
        } catch (StoreFailure e) {
            failure = e.getMessage();
        }
    }

    private static Content read(JsonNode json) {
        if (!json.isObject() || (!json.isEmpty() && json.path("version").intValue(0) != VERSION)) {
            throw new BadInput("it is not a copy of refusals in version " + VERSION);
        }
        return new Content(grants(json.path("listed")), grants(json.path("vanished")), null);
    }

    private static List<Grant> grants(JsonNode list) {
        return Member.readAll(list, Dialect.COUNTERSIGN).stream()
                .map(member -> switch (member) {
                    case Grant grant -> grant;
                    case Member.Unaccepted(Grant grant) -> grant;
                    case Member.Skipped skipped -> throw new BadInput(skipped.cause());
                })
                .toList();
    }
}
