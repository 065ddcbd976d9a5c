package countersign.project.lists;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.project.Home;
import countersign.project.file.JsonFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One project's refusals: those in its deny-list, and those that have vanished from it. A refusal ends only when the
 * person lifts it, in the window or by deleting its entry. Not for several threads at once.
 */
final class DenyList {
    static final String NAME = "denylist.json";

    /**
     * @param members all that is refused
     * @param unreadable why the list or its copy cannot be read
     */
    record View(
            ListFile file,
            List<Member> members,
            List<Grant> vanished,
            @Nullable String unreadable) {}

    private record Known(RefusalCopy.Content copy, RefusalCopy.Content followed, View view) {}

    private final Path root;
    private final ListFolder folder;
    private final JsonFile<ListFile> file;
    private final RefusalCopy copy;
    private @Nullable Known known;

    DenyList(Home home, Path root, ListFolder folder) {
        this.root = root;
        this.folder = folder;
        this.file = new JsonFile<>(
                folder.path().resolve(NAME),
                json -> {
                    ListFile list = ListFile.read(json, Dialect.COUNTERSIGN);
                    return new ListFile(list.fields(), FolderRefusals.at(root, list.members()), null);
                },
                ListFile::unreadable);
        this.copy = new RefusalCopy(home, root);
    }

    Path path() {
        return file.path();
    }

    /** The same instance for as long as nothing changes. */
    View view() {
        return known().view();
    }

    /** Brings the copy up to date with the list. */
    void copy() {
        copy.save();
        copy.set(known().followed());
    }

    /** Why the copy is behind the list, if it is. */
    @Nullable
    String uncopied() {
        return copy.failure();
    }

    /** Replaces refusals where they are, so that one which has vanished stays out of the list. */
    void rewrite(List<Change> replacements) {
        RefusalCopy.Content kept = known().followed();
        Set<Entry> away = entries(kept.vanished());
        Map<Boolean, List<Change>> byAway = replacements.stream()
                .collect(Collectors.partitioningBy(
                        change -> away.contains(change.removed().orElseThrow().entry())));
        List<Change> ofVanished = byAway.getOrDefault(true, List.of());
        if (!ofVanished.isEmpty()) {
            var vanished = new Grants(List.of(), List.copyOf(kept.vanished()), null);
            copy.set(new RefusalCopy.Content(
                    kept.listed(), vanished.with(ofVanished).on(Side.DENY), null));
        }
        if (ofVanished.size() < replacements.size()) {
            apply(byAway.getOrDefault(false, List.of()));
        }
    }

    /** A vanished refusal goes back into the list only if a change adds it again. */
    List<Change> apply(List<Change> changes) {
        List<Change> made = new ArrayList<>();
        List<Grant> vanished = new ArrayList<>();
        List<Member> listed = new ArrayList<>();
        file.update(current -> {
            List<Grant> away = follow(current, copy.get()).vanished();
            var before = new Grants(List.of(), concat(current.members(), away), null);
            Set<Grant> staysAway = new HashSet<>(away);
            Set<Entry> added = entries(
                    changes.stream().flatMap(change -> change.added().stream()).toList());
            staysAway.removeIf(grant -> added.contains(grant.entry()));
            made.clear();
            made.addAll(before.effective(changes));
            vanished.clear();
            listed.clear();
            for (Member member : FolderRefusals.at(root, before.with(changes).deny())) {
                if (member instanceof Grant grant && staysAway.contains(grant)) {
                    vanished.add(grant);
                } else {
                    listed.add(member);
                }
            }
            ObjectNode json = current.with(listed);
            if (listed.equals(current.members())) {
                return Optional.empty();
            }
            folder.prepareFor(file.path());
            return Optional.of(json);
        });
        boolean vanishedChanged = !vanished.equals(copy.get().vanished());
        copy.set(new RefusalCopy.Content(grants(listed), List.copyOf(vanished), null));
        if (vanishedChanged && copy.failure() != null) {
            throw new StoreFailure(copy.failure() + " Until that ends, the change will not survive a restart.");
        }
        return made;
    }

    @SuppressWarnings(
            "ReferenceEquality") // An unchanged file gives the same instance, and equals would walk all of it.
    private Known known() {
        ListFile list = file.get();
        RefusalCopy.Content kept = copy.get();
        if (known == null || known.view().file() != list || known.copy() != kept) {
            RefusalCopy.Content followed = follow(list, kept);
            List<Member> members =
                    concat(list.problem() == null ? list.members() : followed.listed(), followed.vanished());
            String unreadable = list.problem() != null ? list.problem() : kept.problem();
            known = new Known(kept, followed, new View(list, members, followed.vanished(), unreadable));
        }
        return known;
    }

    /** What the copy should say, now that the list says this. */
    private RefusalCopy.Content follow(ListFile list, RefusalCopy.Content kept) {
        if (list.problem() != null) {
            return kept;
        }
        List<Grant> listed = grants(list.members());
        Set<Entry> present = entries(listed);
        List<Grant> vanished = new ArrayList<>(kept.vanished());
        List<Grant> gone = kept.listed().stream()
                .filter(grant -> !present.contains(grant.entry()))
                .toList();
        if (!gone.isEmpty() && (list.fields().isEmpty() || mayBeByGit())) {
            vanished.addAll(gone);
        }
        vanished.removeIf(grant -> !present.add(grant.entry()));
        return new RefusalCopy.Content(listed, List.copyOf(vanished), null);
    }

    /**
     * Whether git, and not the person, may have changed the list. In doubt it did, so that the refusals hold. Git writes its
     * index after any file that it changes, also where it logs nothing, as for {@code git restore}.
     */
    private boolean mayBeByGit() {
        Path git = root.resolve(".git");
        Path index = git.resolve("index");
        try {
            return folder.isShared()
                    && (Files.isRegularFile(git)
                            || Files.exists(git.resolve("index.lock"))
                            || (Files.exists(index)
                                    && Files.getLastModifiedTime(index).compareTo(Files.getLastModifiedTime(path()))
                                            >= 0));
        } catch (IOException e) {
            return true;
        }
    }

    private static List<Member> concat(List<? extends Member> first, List<Grant> second) {
        return Stream.<Member>concat(first.stream(), second.stream()).toList();
    }

    private static List<Grant> grants(List<Member> members) {
        return new Grants(List.of(), members, null).on(Side.DENY);
    }

    private static Set<Entry> entries(List<Grant> grants) {
        return grants.stream().map(Grant::entry).collect(Collectors.toCollection(HashSet::new));
    }
}
