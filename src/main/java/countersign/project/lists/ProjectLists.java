package countersign.project.lists;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.project.Home;
import countersign.project.Problems;
import countersign.project.StandingProblems;
import countersign.project.file.JsonFile;
import countersign.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One project's allow-list and deny-list. Every read looks at the files, so an outside change counts at once. */
public final class ProjectLists implements Layer {
    public static final String FOLDER = ".countersign";

    private record View(ListFile allow, DenyList.View deny, Set<String> accepted, Grants grants, RuleSet rules) {}

    private record LastFollowed(ListFile allow, Set<String> accepted) {}

    private record Refusals(RuleSet all, RuleSet refusals) {}

    private final Path root;
    private final ListFolder folder;
    private final JsonFile<ListFile> allow;
    private final DenyList deny;
    private final Acceptances acceptances;
    private final StandingProblems problems;
    private final @Nullable ListUpgrade upgrade;
    private volatile boolean inUse;
    private boolean announced;
    private @Nullable View view;
    private @Nullable Refusals forOtherProjects;
    private @Nullable LastFollowed followed;

    /** {@code problems} hears of damage and of entries that wait for acceptance. Only the console's lists have an {@code upgrade}. */
    ProjectLists(Home home, Path root, Problems problems, @Nullable ListUpgrade upgrade) {
        this.root = root;
        this.folder = new ListFolder(root.resolve(FOLDER));
        this.allow = new JsonFile<>(
                folder.path().resolve("allowlist.json"),
                json -> ListFile.read(json, Dialect.COUNTERSIGN),
                ListFile::unreadable);
        this.deny = new DenyList(home, root, folder);
        this.acceptances = new Acceptances(home, root);
        this.problems = new StandingProblems(problems);
        this.upgrade = upgrade;
    }

    public Path root() {
        return root;
    }

    /** The root folder's own name. */
    public String name() {
        return name(root);
    }

    public static String name(Path root) {
        return requireNonNullElse(root.getFileName(), root).toString();
    }

    public Path file(Side side) {
        return side == Side.ALLOW ? allow.path() : deny.path();
    }

    @Override
    public Grants read() {
        return view().grants();
    }

    @Override
    public Origin origin() {
        return Origin.PROJECT;
    }

    @Override
    public RuleSet rules() {
        return view().rules();
    }

    /** What binds a call that works here, although its conversation belongs to another project. */
    public synchronized RuleSet refusals() {
        RuleSet all = rules();
        if (forOtherProjects == null || !same(forOtherProjects.all(), all)) {
            List<Rule> refusals = all.rules().stream()
                    .filter(rule -> rule.side() == Side.DENY)
                    .map(rule -> rule.from(root))
                    .toList();
            forOtherProjects = new Refusals(all, new RuleSet(refusals, all.doubt()));
        }
        return forOtherProjects.refusals();
    }

    /** The refusals that hold although they have left the deny-list. Adding one puts it back. */
    public List<Grant> vanished() {
        return view().deny().vanished();
    }

    /**
     * Notes in the home what has become of the lists: an allow entry that is gone loses its acceptance, and the refusals
     * are copied. The console does this by itself.
     */
    public synchronized void follow() {
        follow(allow.get());
        deny.copy();
    }

    /** Whether git may see the lists. */
    public boolean isShared() {
        return folder.isShared();
    }

    /** Throws {@link StoreFailure} if the folder cannot be written. */
    public synchronized void share(boolean shared) {
        folder.share(shared);
    }

    /** Adding an allow grant accepts it; to accept an outside entry, replace it with its own grant. */
    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        List<Change> refusals = on(Side.DENY, changes);
        List<Change> made = new ArrayList<>(refusals.isEmpty() ? List.of() : deny.apply(refusals));
        if (!made.isEmpty()) {
            // Only a list that is known to hold refusals is watched.
            view = null;
        }
        Set<String> accepted = new HashSet<>(acceptances.digests());
        try {
            made.addAll(editAllowList(on(Side.ALLOW, changes)));
        } catch (StoreFailure e) {
            // What failed to be added must not stay accepted. What failed to be removed grants no more.
            List<Grant> removed = changes.stream()
                    .filter(change -> change.side() == Side.ALLOW)
                    .flatMap(change -> change.removed().stream())
                    .toList();
            boolean stopped = accepted.removeAll(digests(removed));
            acceptances.retain(accepted);
            throw stopped && e.getCause() instanceof IOException
                    ? new StoreFailure(
                            e.getMessage()
                                    + " The grant is still in the file, but allows nothing unless you accept it again.",
                            e)
                    : e;
        }
        return made;
    }

    /** From now on, all that is wrong with the lists is reported. */
    void use() {
        inUse = true;
    }

    boolean isInUse() {
        return inUse;
    }

    synchronized void recheck() {
        acceptances.save();
        if (deny.uncopied() != null) {
            deny.copy();
            announced = false;
        }
        if (view != null && !view.deny().vanished().isEmpty()) {
            // The project may have come back without its list.
            announced = false;
        }
        if (view == null
                || problems.any()
                || !view.grants().deny().isEmpty()
                || !acceptances.digests().isEmpty()) {
            view();
        }
    }

    private static List<Change> on(Side side, List<Change> changes) {
        return changes.stream().filter(change -> change.side() == side).toList();
    }

    private List<Change> editAllowList(List<Change> changes) {
        if (changes.isEmpty()) {
            return List.of();
        }
        folder.prepareFor(allow.path());
        List<Change> made = new ArrayList<>();
        Set<String> accepted = acceptances.digests();
        Set<String> inForce = new HashSet<>();
        allow.update(current -> {
            var before = new Grants(marked(current.members(), accepted), List.of(), null);
            List<Change> wanted = withoutOutsideTwins(before, changes);
            made.clear();
            made.addAll(before.effective(wanted));
            Grants after = before.with(wanted);
            ObjectNode json = current.with(after.allow());
            inForce.clear();
            inForce.addAll(digests(after.allow()));

            // Accepted before the list is written and withdrawn after, so a crash leaves the old grants or the new.
            acceptances.accept(inForce);
            return made.isEmpty() || json.equals(current.fields()) ? Optional.empty() : Optional.of(json);
        });
        acceptances.retain(inForce);
        return made;
    }

    /** A grant made here takes the place of an equal entry that was waiting for acceptance. */
    private static List<Change> withoutOutsideTwins(Grants before, List<Change> changes) {
        Set<Entry> added = changes.stream()
                .flatMap(change -> change.added().stream())
                .map(Grant::entry)
                .collect(Collectors.toSet());
        List<Change> all = new ArrayList<>(changes);
        for (Member member : before.allow()) {
            if (member instanceof Member.Unaccepted(Grant twin) && added.contains(twin.entry())) {
                all.add(new Change.Remove(Side.ALLOW, member));
            }
        }
        return all;
    }

    private synchronized View view() {
        View earlier = view;
        View now = look();
        if (upgrade == null || (earlier != null && same(earlier, now))) {
            return now;
        }
        upgrade.offer(root, now.grants(), Files.isDirectory(folder.path()) && folder.isShared(), this::rewrite);
        return look();
    }

    /** Unlike an edit of the person's, this leaves the old grants in force if it fails. */
    private void rewrite(List<Change> changes) {
        deny.rewrite(on(Side.DENY, changes));
        Set<String> accepted = acceptances.digests();
        try {
            editAllowList(on(Side.ALLOW, changes));
        } catch (StoreFailure e) {
            acceptances.retain(accepted);
            throw e;
        }
    }

    private View look() {
        boolean owner = upgrade != null;
        ListFile allowed = allow.get();
        DenyList.View denied = deny.view();
        if (owner && (view == null || !same(view.allow(), allowed))) {
            follow(allowed);
        }
        if (owner && (view == null || !same(view.deny(), denied))) {
            deny.copy();
            denied = deny.view();
        }
        Set<String> accepted = allowed.members().isEmpty() ? Set.of() : acceptances.digests();
        if (view == null
                || !same(view.allow(), allowed)
                || !same(view.deny(), denied)
                || !same(view.accepted(), accepted)) {
            String damage = Stream.of(denied.unreadable(), allowed.problem())
                    .filter(Objects::nonNull)
                    .collect(joining(" "));
            var grants =
                    new Grants(marked(allowed.members(), accepted), denied.members(), damage.isEmpty() ? null : damage);
            String doubt = denied.unreadable() != null
                    ? denied.unreadable()
                    : denied.file().damage(deny.path());
            view = new View(allowed, denied, accepted, grants, new RuleSet(Rule.allOf(Origin.PROJECT, grants), doubt));
            announced = false;
        }
        if (!announced) {
            announced = inUse;
            problems.set(problemsOf(view));
        }
        return view;
    }

    /** An entry that has left the list was revoked. If a pull brings it back, it is someone else's. */
    private void follow(ListFile allowed) {
        Set<String> accepted = acceptances.digests();
        boolean unchanged = followed != null && same(followed.allow(), allowed) && same(followed.accepted(), accepted);
        if (!unchanged && allowed.problem() == null && !(allowed.members().isEmpty() && isAway())) {
            acceptances.retain(digests(allowed.members()));
            followed = new LastFollowed(allowed, accepted);
        }
    }

    /** Whether the project's folder is gone or empty, as on an unmounted drive. Its entries are then not deleted. */
    private boolean isAway() {
        if (!Files.isDirectory(root)) {
            return true;
        }
        try (Stream<Path> files = Files.list(root)) {
            return files.findAny().isEmpty();
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    /** Of a project that no agent works in, only a loss is worth a notice. */
    private List<String> problemsOf(View now) {
        int vanished = now.deny().vanished().size();
        String loss = vanished == 0 || isAway()
                ? null
                : deny.path() + " has lost " + Words.count(vanished, "refusal")
                        + ", perhaps to git. What vanished still holds, until you restore or lift it under Projects.";
        if (!inUse) {
            return loss == null ? List.of() : List.of(loss);
        }
        return Stream.of(
                        ListFile.withRemedy(now.rules().doubt(), "no grant allows a call in this project."),
                        ListFile.withRemedy(now.allow().damage(allow.path()), "it grants nothing."),
                        waiting(now.grants()),
                        now.rules().mistakes().stream()
                                .filter(mistake -> !mistake.equals(now.rules().doubt()))
                                .findFirst()
                                .orElse(null),
                        loss,
                        deny.uncopied() == null
                                ? null
                                : deny.uncopied() + " Until that ends, a refusal is lost if its list is.")
                .filter(Objects::nonNull)
                .toList();
    }

    @SuppressWarnings(
            "ReferenceEquality") // An unchanged file gives the same instance, and equals would walk all of it.
    private static boolean same(Object known, Object now) {
        return known == now;
    }

    private @Nullable String waiting(Grants grants) {
        long count = grants.unaccepted();
        return count == 0
                ? null
                : allow.path() + " has " + Words.count(count, "allow rule")
                        + " that you did not make here, or that came back after being deleted. Nothing is granted until you accept it under Projects.";
    }

    private Set<String> digests(List<? extends Member> members) {
        return members.stream()
                .filter(Grant.class::isInstance)
                .map(member -> acceptances.digest((Grant) member))
                .collect(Collectors.toSet());
    }

    private List<Member> marked(List<Member> members, Set<String> accepted) {
        return members.stream()
                .map(member -> member instanceof Grant grant && !accepted.contains(acceptances.digest(grant))
                        ? new Member.Unaccepted(grant)
                        : member)
                .toList();
    }
}
