package countersign.effect.place;

import countersign.call.Checkout;
import countersign.call.RealPath;
import countersign.call.Site;
import countersign.effect.place.Place.Zone;
import countersign.shell.Word;
import countersign.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where written paths lead at this moment. It remembers what it has seen of the disk, so it serves one reading. */
public final class Places {

    private static final int MAX_NAMES = 256;
    private static final int MAX_DEPTH = 64;
    private static final List<Path> TEMPORARY = Stream.of("/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp")
            .map(Path::of)
            .toList();

    /** Where agents put worktrees. One that is gone, or not made yet, is still a copy to a refusal. */
    private static final Set<String> WORKTREES = Set.of("worktrees", ".worktrees");

    private enum Found {
        NOTHING,
        FOLDER,
        FILE
    }

    private record Seen(@Nullable Path real, Found found) {}

    private final Site site;
    private final Map<String, String> environment;
    private final @Nullable Path home;
    private final Map<Path, Seen> seen = new HashMap<>();
    private final Map<Path, Optional<Checkout>> checkouts = new HashMap<>();

    public Places(Site site, Map<String, String> environment) {
        this.site = site;
        this.environment = environment;
        this.home = folderIn("HOME");
    }

    public Site site() {
        return site;
    }

    /** The user's home, as the environment names it. */
    public @Nullable Path home() {
        return home;
    }

    public @Nullable Path realHome() {
        return home == null ? null : real(home);
    }

    public @Nullable Path folderIn(String variable) {
        Path folder = RealPath.parse(environment.getOrDefault(variable, ""));
        return folder != null && folder.isAbsolute() ? folder.normalize() : null;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public boolean isExported(String variable) {
        return environment.containsKey(variable);
    }

    /** Null where {@link RealPath#of} is. */
    public @Nullable Path real(Path absolute) {
        return absolute.getNameCount() > MAX_NAMES ? null : look(absolute).real();
    }

    public boolean isFolder(Path real) {
        return look(real).found() == Found.FOLDER;
    }

    public boolean exists(Path real) {
        return look(real).found() != Found.NOTHING;
    }

    public Place folder(Path folder) {
        return place(real(folder), folder.normalize(), List.of(), false);
    }

    /** Every place that a word may name, from any of the folders. */
    public List<Place> of(Word word, Set<Path> folders) {
        if (word.isComputed()) {
            return List.of(Place.UNKNOWN);
        }
        if (!word.hasWildcard()) {
            return of(word.value(), folders);
        }
        String outline = outline(word);
        int star = outline.indexOf('*');
        int cut = outline.lastIndexOf('/', star < 0 ? outline.length() : star) + 1;
        List<String> wildcards = PathGlob.of(outline.substring(cut)).names();
        // Older shells let ".*" match "..".
        for (int i = 0; i < wildcards.size(); i++) {
            String name = wildcards.get(i);
            if (name.equals("..") || (i < wildcards.size() - 1 && name.startsWith(".") && Glob.matches(name, ".."))) {
                return List.of(Place.UNKNOWN);
            }
        }
        return of(outline.substring(0, cut), folders).stream()
                .map(base -> place(
                        base.path(), base.written(), wildcards, word.marks().indexOf(Word.FOUND) >= 0))
                .toList();
    }

    /** A program may or may not take out {@code ..} before the kernel sees it, and may know {@code ~} itself. */
    public List<Place> of(String text, Set<Path> folders) {
        Path path = RealPath.parse(text);
        if (path == null || (folders.isEmpty() && !path.isAbsolute())) {
            return List.of(Place.UNKNOWN);
        }
        List<Place> all = new ArrayList<>(2);
        for (Path folder : path.isAbsolute() ? Set.of(path) : folders) {
            add(folder.resolve(path), all);
        }
        if (text.startsWith("~")) {
            all.addAll(
                    home == null || !path.startsWith("~")
                            ? List.of(Place.UNKNOWN)
                            : of(home + text.substring(1), folders));
        }
        return all;
    }

    /** A link itself, which a delete or a move acts on; null if the place does not end in one. */
    public @Nullable Place linkAt(Place place) {
        Path written = place.written();
        if (written == null || place.isPattern() || written.equals(place.path()) || written.getParent() == null) {
            return null;
        }
        Path folder = real(written.getParent());
        Path link = folder == null ? null : folder.resolve(written.getFileName());
        return link == null || link.equals(place.path()) ? null : place(link, written, List.of(), false);
    }

    /** The path from the top of the project, or of the worktree that holds it. Empty outside both. */
    public Optional<Path> fromRoot(Path path) {
        return checkoutOf(path)
                .filter(found -> found.project().equals(site.project()))
                .map(Checkout::top)
                .or(() -> site.roots().reversed().stream()
                        .filter(path::startsWith)
                        .findFirst())
                .map(top -> top.relativize(path));
    }

    /** Every path from the project's root that a refusal takes this one for. */
    public Set<Path> copiesOf(Path path) {
        Set<Path> copies = new LinkedHashSet<>();
        fromRoot(path).ifPresent(copies::add);
        if (path.startsWith(site.project())) {
            Path relative = site.project().relativize(path);
            copies.add(relative);
            for (int i = 0; i < Math.min(2, relative.getNameCount() - 2); i++) {
                if (WORKTREES.contains(relative.getName(i).toString())) {
                    copies.add(relative.subpath(i + 2, relative.getNameCount()));
                }
            }
        }
        return copies;
    }

    /** The git checkout that holds the path. */
    public Optional<Checkout> checkoutOf(Path path) {
        Optional<Checkout> known = checkouts.get(path);
        if (known == null) {
            known = isFolder(path) && Checkout.isTop(path)
                    ? Optional.of(Checkout.around(path))
                    : path.getParent() == null ? Optional.empty() : checkoutOf(path.getParent());
            checkouts.put(path, known);
        }
        return known;
    }

    /** The temporary folder that is or holds the path. */
    public Optional<Path> temporaryAround(Path path) {
        Path own = folderIn("TMPDIR");
        return Stream.concat(TEMPORARY.stream(), Stream.ofNullable(own == null ? null : real(own)))
                .filter(path::startsWith)
                .max(Comparator.comparingInt(Path::getNameCount));
    }

    /** Whether the place is, or may be, a folder around the project or the home. */
    public boolean holdsProjectOrHome(Place place) {
        Path path = place.path();
        return path == null
                || Stream.of(site.project(), realHome())
                        .anyMatch(kept -> kept != null
                                && kept.startsWith(path)
                                && (!place.isPattern()
                                        || kept.equals(path)
                                        || Glob.matches(
                                                place.wildcards().getFirst(),
                                                kept.getName(path.getNameCount())
                                                        .toString())));
    }

    private void add(Path whole, List<Place> all) {
        Path tidied = whole.normalize();
        for (Path reading : tidied.equals(whole) ? List.of(whole) : List.of(whole, tidied)) {
            Place place = place(real(reading), tidied, List.of(), false);
            if (!all.contains(place)) {
                all.add(place);
            }
        }
    }

    private Place place(@Nullable Path real, @Nullable Path written, List<String> wildcards, boolean dotted) {
        return real == null ? Place.UNKNOWN : new Place(real, written, wildcards, dotted, false, zoneOf(real));
    }

    private Zone zoneOf(Path real) {
        for (Path root : site.roots()) {
            if (real.startsWith(root)) {
                return Zone.PROJECT;
            }
        }
        Optional<Checkout> checkout = checkoutOf(real);
        if (checkout.isPresent()) {
            return checkout.orElseThrow().project().equals(site.project()) ? Zone.PROJECT : Zone.OUTSIDE;
        }
        Path realHome = realHome();
        return temporaryAround(real).isEmpty() || (realHome != null && real.startsWith(realHome))
                ? Zone.OUTSIDE
                : Zone.TEMPORARY;
    }

    private Seen look(Path path) {
        Seen known = seen.get(path);
        if (known == null) {
            known = path.getParent() == null
                    ? new Seen(path, Found.FOLDER)
                    : lookIn(look(path.getParent()), path.getFileName());
            seen.put(path, known);
        }
        return known;
    }

    private Seen lookIn(Seen parent, Path name) {
        Path folder = parent.real();
        if (folder == null || folder.getNameCount() >= MAX_DEPTH) {
            return new Seen(null, Found.NOTHING);
        }
        Path next = folder.resolve(name);
        if (name.toString().equals("..") || name.toString().equals(".")) {
            return look(next.normalize());
        }
        try {
            if (parent.found() == Found.FOLDER) {
                BasicFileAttributes file =
                        Files.readAttributes(next, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                if (!file.isSymbolicLink()) {
                    return new Seen(next, file.isDirectory() ? Found.FOLDER : Found.FILE);
                }
                Path target = RealPath.below(folder, name);
                return new Seen(
                        target,
                        target == null || !Files.exists(target)
                                ? Found.NOTHING
                                : Files.isDirectory(target) ? Found.FOLDER : Found.FILE);
            }
        } catch (IOException absent) {
            // It leads where it says.
        }
        return new Seen(next, Found.NOTHING);
    }

    /** Two stars are kept, since zsh and programs that search take them for any depth. */
    private static String outline(Word word) {
        var outline = new StringJoiner("/");
        for (int from = 0; from <= word.value().length(); ) {
            int end = (word.value() + "/").indexOf('/', from);
            Word name = word.slice(from, end);
            outline.add(name.value().equals(PathGlob.ANY_DEPTH) || !name.hasWildcard() ? name.value() : name.outline());
            from = end + 1;
        }
        return outline.toString();
    }
}
