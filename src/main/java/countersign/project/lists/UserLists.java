package countersign.project.lists;

import static java.util.stream.Collectors.joining;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Grants;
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
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The allow-list and deny-list that hold in every project. They are in the home, which no grant can touch, so their entries
 * need no acceptance. Every read looks at the files, so an outside change counts at once.
 */
public final class UserLists implements Layer {
    private record View(ListFile allow, ListFile deny, Grants grants, RuleSet rules) {}

    private final Home home;
    private final Path folder;
    private final JsonFile<ListFile> allow;
    private final JsonFile<ListFile> deny;
    private final StandingProblems problems;
    private volatile @Nullable View view;

    public UserLists(Home home, Problems problems) {
        this.home = home;
        this.folder = folder(home);
        this.allow = list("allowlist.json");
        this.deny = list(DenyList.NAME);
        this.problems = new StandingProblems(problems);
    }

    public static Path folder(Home home) {
        return home.folder().resolve("lists");
    }

    @Override
    public Origin origin() {
        return Origin.USER;
    }

    @Override
    public RuleSet rules() {
        return view().rules();
    }

    @Override
    public Grants read() {
        return view().grants();
    }

    /** Refusals are written first, so that a failure half way leaves less allowed, not more. */
    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        List<Change> made = new ArrayList<>(edit(deny, Side.DENY, changes));
        made.addAll(edit(allow, Side.ALLOW, changes));
        return made;
    }

    /** Looks again at lists that have a problem, so that its notice goes without waiting for a call. */
    public void recheck() {
        if (problems.any()) {
            view();
        }
    }

    private JsonFile<ListFile> list(String name) {
        return new JsonFile<>(
                folder.resolve(name), json -> ListFile.read(json, Dialect.COUNTERSIGN), ListFile::unreadable);
    }

    private List<Change> edit(JsonFile<ListFile> file, Side side, List<Change> all) {
        List<Change> changes =
                all.stream().filter(change -> change.side() == side).toList();
        if (changes.isEmpty()) {
            return List.of();
        }
        try {
            home.create();
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new StoreFailure(folder + " cannot be created: " + Words.cause(e) + ".", e);
        }
        List<Change> made = new ArrayList<>();
        file.update(current -> {
            var before = new Grants(current.members(), current.members(), null);
            ObjectNode json = current.with(before.with(changes).members(side));
            made.clear();
            made.addAll(before.effective(changes));
            return made.isEmpty() ? Optional.empty() : Optional.of(json);
        });
        return made;
    }

    private View view() {
        View known = view;
        // Without such lists, a call costs only this one look at the disk.
        return known != null && known.grants().equals(Grants.NONE) && !Files.exists(folder, LinkOption.NOFOLLOW_LINKS)
                ? known
                : look();
    }

    @SuppressWarnings(
            "ReferenceEquality") // An unchanged file gives the same instance, and equals would walk all of it.
    private synchronized View look() {
        ListFile allowed = allow.get();
        ListFile denied = deny.get();
        View known = view;
        if (known != null && known.allow() == allowed && known.deny() == denied) {
            return known;
        }
        String unreadable = Stream.of(denied.problem(), allowed.problem())
                .filter(Objects::nonNull)
                .collect(joining(" "));
        var grants = new Grants(allowed.members(), denied.members(), unreadable.isEmpty() ? null : unreadable);
        var rules = new RuleSet(Rule.allOf(Origin.USER, grants), denied.damage(deny.path()));
        problems.set(Stream.of(
                        ListFile.withRemedy(rules.doubt(), "no grant allows a call."),
                        ListFile.withRemedy(allowed.damage(allow.path()), "it grants nothing."))
                .filter(Objects::nonNull)
                .toList());
        var now = new View(allowed, denied, grants, rules);
        view = now;
        return now;
    }
}
