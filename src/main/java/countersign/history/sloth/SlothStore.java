package countersign.history.sloth;

import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import countersign.history.conversations.SearchText;
import countersign.project.Home;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Gaunt Sloth history store of any layout. It holds no connection, so there is nothing to close, and reading it
 * changes nothing on disk. Every method may touch the disk, and throws {@link StoreFailure} naming the cause.
 */
public final class SlothStore {
    private static final int BATCH = 1000;

    private final StoreFiles files;
    private final Revocations revocations;
    private final RecordFiles records;
    private final Memo<Catalogue> catalogue;
    private final Memo<Optional<Listing.Row>> found;
    private final Memo<List<SlothTurn>> turns;
    private final Memo<List<String>> projects;
    private final Memo<List<Long>> writtenBack;

    private SlothStore(Path path, Revocations revocations) {
        this.files = StoreFiles.at(path);
        this.revocations = revocations;
        this.records = new RecordFiles(files);
        this.catalogue = new Memo<>(files);
        this.found = new Memo<>(files);
        this.turns = new Memo<>(files);
        this.projects = new Memo<>(files);
        this.writtenBack = new Memo<>(files);
        files.read(_ -> true);
    }

    /** What is revoked is remembered only for as long as this object lives. */
    public static SlothStore open(Path path) {
        return new SlothStore(path, Revocations.inMemory());
    }

    /** What is revoked is remembered in the console's home. */
    public static SlothStore open(Path path, Home home) {
        return new SlothStore(path, Revocations.in(home));
    }

    public static Path defaultPath(Home home) {
        return home.user().resolve(".gsloth").resolve("history.db");
    }

    public Path path() {
        return files.path();
    }

    /**
     * Conversations by descending id, those without turns included.
     *
     * @param search words that must each occur, in any case, in the first prompt, the project or a grant
     * @param after the last conversation of the page before
     */
    public List<SlothConversation> page(
            String search,
            @Nullable String project,
            boolean withGrantsOnly,
            @Nullable SlothConversation after,
            int limit) {
        return catalogue
                .get("", () -> new Catalogue(files, records))
                .page(
                        SearchText.words(search),
                        project,
                        withGrantsOnly,
                        after == null ? Long.MAX_VALUE : after.id() - 1,
                        limit);
    }

    /** Every conversation by descending id, fetched in batches as the stream is consumed. */
    public Stream<SlothConversation> all() {
        return new Listing(files, Long.MAX_VALUE, BATCH).rows().map(row -> row.with(records.read(row.index())));
    }

    public Optional<SlothConversation> find(long id) {
        return found.get(id, () -> new Listing(files, id, 1).rows().findFirst())
                .filter(row -> row.index().id() == id)
                .map(row -> row.with(records.read(row.index())));
    }

    public List<String> projects() {
        return projects.get(
                "",
                () -> files.read(tables -> tables.sql()
                        .list(
                                "SELECT DISTINCT project FROM " + tables.conversations()
                                        + " WHERE project <> '' ORDER BY project",
                                row -> row.getString(1))));
    }

    /** The latest {@value SlothTurn#MAX_TURNS} turns, oldest first. */
    public List<SlothTurn> turns(long id) {
        return turns.get(id, () -> files.read(tables -> SlothTurn.latest(tables, id)));
    }

    /** The conversation's grants. A change is refused if they are no longer what that object last read or wrote. */
    public GrantStore grants(long id) {
        return new SlothDocument(files, records, id, revocations);
    }

    /** Empty when the project is not a folder on this machine. */
    public Optional<GrantStore> projectLists(@Nullable String project) {
        return SlothLists.of(project, revocations);
    }

    /** Whether any revoked grant is remembered, of this store or another. */
    public boolean watchesRevoked() {
        return !revocations.all().isEmpty();
    }

    /** The ids of the conversations in which Gaunt Sloth would load a grant that was revoked here. */
    public List<Long> writtenBack() {
        return writtenBack.get(
                revocations.all(),
                () -> files
                        .read(tables -> tables.sql()
                                .list(
                                        "SELECT " + Copy.COLUMNS + " FROM " + tables.conversations()
                                                + " WHERE grants NOTNULL ORDER BY id DESC",
                                        Copy::read))
                        .stream()
                        .filter(copy -> !revocations
                                .among(files.place(copy.key()), copy.grants().on(Side.ALLOW))
                                .isEmpty())
                        .map(Copy::id)
                        .toList());
    }

    /**
     * The allow grants that were revoked here and are present again, as of the last {@code read()} of {@code grants}.
     *
     * @param grants a result of {@link #grants} or {@link #projectLists}; any other store has none
     */
    public List<Grant> returned(GrantStore grants) {
        return grants instanceof Watched watched ? watched.returned() : List.of();
    }

    /** The same for a conversation as it was listed. */
    public List<Grant> returnedTo(SlothConversation conversation) {
        return revocations.among(
                files.place(conversation.key()),
                conversation.document().grants().on(Side.ALLOW));
    }
}
