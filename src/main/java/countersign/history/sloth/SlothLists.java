package countersign.history.sloth;

import countersign.call.RealPath;
import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.command.NormalForm;
import countersign.project.file.JsonFile;
import countersign.project.lists.ListFile;
import countersign.text.Json;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The allow-list and deny-list that Gaunt Sloth keeps in a project. An edit applies to what they hold at that moment. */
final class SlothLists implements Watched {
    private final Path root;
    private final Revocations revocations;
    private @Nullable Grants seen;

    private SlothLists(Path root, Revocations revocations) {
        this.root = root;
        this.revocations = revocations;
    }

    static Optional<GrantStore> of(@Nullable String project, Revocations revocations) {
        try {
            return Optional.ofNullable(project)
                    .map(Path::of)
                    .filter(root -> root.isAbsolute() && Files.isDirectory(root))
                    .map(RealPath::of)
                    .map(root -> new SlothLists(root, revocations));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public synchronized Grants read() {
        ListFile allow = file(Side.ALLOW).get();
        ListFile deny = file(Side.DENY).get();
        String problems = Stream.of(allow.problem(), deny.problem())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        seen = new Grants(allow.members(), deny.members(), problems.isEmpty() ? null : problems);
        return seen;
    }

    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        List<Change> storable = Storable.all(changes, Scope.ALWAYS);
        // Refusals first, so that a failure between the two files seldom leaves more allowed than was meant.
        List<Side> sides = Stream.of(Side.DENY, Side.ALLOW)
                .filter(side -> storable.stream().anyMatch(change -> change.side() == side))
                .toList();
        // A dry run, so that what one file would refuse does not leave the other changed.
        sides.forEach(side -> edit(side, file(side).get(), storable, new ArrayList<>()));
        List<Change> made = new ArrayList<>();
        sides.forEach(side -> made.addAll(save(side, storable)));
        seen = read();
        revocations.note(root.toString(), made);
        return made;
    }

    @Override
    public synchronized List<Grant> returned() {
        return revocations.among(root.toString(), (seen == null ? read() : seen).on(Side.ALLOW));
    }

    private List<Change> save(Side side, List<Change> changes) {
        JsonFile<ListFile> file = file(side);
        List<Change> made = new ArrayList<>();
        file.update(list -> {
            Optional<JsonNode> edited = edit(side, list, changes, made);
            edited.ifPresent(
                    _ -> createSettingsFolder(Objects.requireNonNull(file.path().getParent())));
            return edited;
        });
        return made;
    }

    /** The file's new content, if it changes. Leaves in {@code made} the changes that make a difference. */
    private static Optional<JsonNode> edit(Side side, ListFile list, List<Change> changes, List<Change> made) {
        if (list.problem() != null) {
            throw new StoreFailure(list.problem() + " Nothing was saved.");
        }
        List<Change> own =
                changes.stream().filter(change -> change.side() == side).toList();
        var grants = new Grants(list.members(), list.members(), null);
        made.clear();
        made.addAll(grants.effective(own));
        return made.isEmpty()
                ? Optional.empty()
                : Optional.of(list.with(grants.with(own).members(side)));
    }

    /** One level only: a new {@code .gsloth} would switch off the lists kept in the root. */
    private static void createSettingsFolder(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectory(folder);
            }
        } catch (IOException e) {
            throw new StoreFailure(folder + " cannot be created: " + Words.cause(e) + ".", e);
        }
    }

    private JsonFile<ListFile> file(Side side) {
        Path own = root.resolve(".gsloth");
        Path folder = Files.exists(own) ? own.resolve(".gsloth-settings") : root;
        Path path = folder.resolve("shell-" + side.key() + "list.json");
        return new JsonFile<>(
                path,
                json -> ListFile.read(side == Side.ALLOW ? withoutPrefixes(json, path) : json, Dialect.GAUNT_SLOTH),
                ListFile::unreadable);
    }

    /** The first format listed commands under {@code prefixes}. Despite the name, each stands for one exact command. */
    private static JsonNode withoutPrefixes(JsonNode json, Path path) {
        if (!(json instanceof ObjectNode fields)
                || fields.has("grants")
                || !fields.path("prefixes").isArray()) {
            return json;
        }
        Instant written = Instant.ofEpochMilli(path.toFile().lastModified());
        ArrayNode grants = Json.array();
        for (JsonNode prefix : fields.path("prefixes")) {
            String command = prefix.isString() ? NormalForm.of(prefix.stringValue()) : "";
            grants.add(
                    command.isEmpty()
                            ? prefix
                            : Grant.of(Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, command), Scope.ALWAYS, written)
                                    .json());
        }
        fields.remove("prefixes");
        return fields.set("grants", grants);
    }
}
