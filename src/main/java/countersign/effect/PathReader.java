package countersign.effect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.effect.place.CredentialFolders;
import countersign.effect.place.GitConfig;
import countersign.effect.place.PathGlob;
import countersign.effect.place.Place;
import countersign.effect.place.Place.Zone;
import countersign.effect.place.Places;
import countersign.effect.place.SensitiveFiles;
import countersign.effect.program.Role;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.shell.Braces;
import countersign.shell.Span;
import countersign.shell.Word;
import countersign.text.Glob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the paths that a step is given into its effects, with the dangers that lie in those places. */
final class PathReader {

    static final String UNKNOWN_WORD = "it has a word that is known only when it runs";

    private static final Pattern STREAM = Pattern.compile("-|/dev/(null|zero|u?random|std(in|out|err)|fd/([012]|63))");
    private static final Set<String> INPUT = Set.of("/dev/stdin", "/dev/fd/0");
    private static final Pattern CUT = Pattern.compile("[\\s'\"\\\\*?\\[]");
    private static final int MAX_ARGUMENT = 512;

    private final Reading reading;
    private final Places places;
    private final Step step;
    private final Set<Path> folders;

    /** Whether the shell or xargs cuts the names of matched files into words. */
    private boolean pieces;

    PathReader(Reading reading, Step step) {
        this.reading = reading;
        this.places = reading.places;
        this.step = step;
        this.folders = step.folders();
        this.pieces = step.words().stream().anyMatch(Usage::isPieces);
    }

    /** Returns the places that the word names. */
    List<Place> read(Role role, Word word) {
        String text = word.value();
        if (word.isLiteral() && isStream(role, text)) {
            return List.of();
        }
        if (text.startsWith("/dev/tcp/") || text.startsWith("/dev/udp/")) {
            step.effects.add(Effect.of(EffectKind.PUBLISH, text));
        }
        List<Place> found = places.of(word, folders);
        if (role != Role.LIST
                && found.contains(Place.UNKNOWN)
                && SensitiveFiles.CREDENTIALS.holds(PathGlob.of(text).names(), Place.UNKNOWN)) {
            step.effects.add(Effect.of(EffectKind.SECRET, text));
        }
        if (found.contains(Place.UNKNOWN)) {
            step.unplaced.add(word);
        }
        found.forEach(place -> read(role, place));
        return found;
    }

    void read(Role role, Place named) {
        boolean tree = role == Role.TREE
                || role == Role.FOLLOWED_TREE
                || role == Role.REMOVE
                || role == Role.ERASE
                || role == Role.LINK
                || (role == Role.REWRITE
                        && named.path() != null
                        && !named.isPattern()
                        && places.isFolder(named.path()));
        Place place = tree ? named.withAllBelow() : named;
        touch(role, place);
        if (role == Role.FOLLOWED || role == Role.FOLLOWED_TREE) {
            linksBelow(role, place, new HashSet<>());
        }
        // A search reads its folder, not each file that is found in it. A link that is found leads out of the folder.
        if (place.isPattern() && !(place.dotted() && (role == Role.LIST || role == Role.SEARCH))) {
            matches(role, place);
        } else if (place.isPattern() && (pieces || reading.listsLinks)) {
            foundFiles(role, place);
        }
        if (place.dotted() && place.path() != null) {
            startingFiles(role, place);
        }
    }

    private void foundFiles(Role role, Place pattern) {
        for (Path match : reading.wildcards.matches(pattern)) {
            if (reading.listsLinks) {
                touchLink(role, pattern, match);
            }
            blockIfCut(pattern, match);
        }
        blockIfExhausted();
    }

    /** A search that starts at a file finds that file. */
    private void startingFiles(Role role, Place found) {
        List<String> start = found.wildcards().stream()
                .takeWhile(name -> !name.equals(PathGlob.ANY_DEPTH))
                .toList();
        for (Path match :
                reading.wildcards.matches(new Place(found.path(), found.written(), start, true, false, found.zone()))) {
            if (Files.isRegularFile(match)) {
                touch(role, places.folder(match));
            }
        }
    }

    /** Returns where the match leads, if it is a link or lies in another repository. */
    private Optional<Place> touchLink(Role role, Place pattern, Path match) {
        Place place = places.folder(match);
        if (match.equals(place.path()) && place.zone() == pattern.zone()) {
            return Optional.empty();
        }
        touch(role, place);
        return Optional.of(place);
    }

    private void blockIfCut(Place pattern, Path match) {
        if (pieces
                && CUT.matcher(requireNonNull(pattern.path()).relativize(match).toString())
                        .find()) {
            step.block("the name of a file would be cut into several words");
        }
    }

    private boolean isStream(Role role, String text) {
        boolean writes = role.compareTo(Role.WRITE) >= 0;
        if (text.equals("-")) {
            return step.kind() == Step.Kind.PROGRAM
                    && (!writes || (step.usage != null && step.usage.has(Trait.DASH_PRINTS)));
        }
        // To write to the input is to write to the file that it comes from.
        return text.startsWith("/dev/")
                && (!writes || ((role == Role.WRITE || role == Role.REWRITE) && !INPUT.contains(text)))
                && STREAM.matcher(text).matches();
    }

    /** Touches what the links in a folder lead to, and the links in those folders. */
    private void linksBelow(Role role, Place folder, Set<Path> seen) {
        List<String> below = Stream.concat(folder.wildcards().stream(), Stream.of(PathGlob.ANY_DEPTH, "*"))
                .toList();
        var pattern = new Place(folder.path(), folder.written(), below, true, false, folder.zone());
        for (Path match : reading.wildcards.matches(pattern)) {
            touchLink(role, pattern, match)
                    .filter(led -> led.zone() != Zone.OUTSIDE && seen.add(requireNonNull(led.path())))
                    .ifPresent(led -> linksBelow(role, led, seen));
        }
        blockIfExhausted();
    }

    private void blockIfExhausted() {
        if (reading.wildcards.isExhausted()) {
            step.block("a wildcard matches too many files to look at");
        }
    }

    /** A loop's value. Its wildcards show the names in their folder. */
    void listed(Word value, boolean cut) {
        if (value.hasWildcard() && !value.isComputed()) {
            pieces = cut;
            for (Place place : places.of(value, folders)) {
                if (place.zone() != Zone.PROJECT) {
                    touch(Role.LIST, place);
                }
                if (cut) {
                    matches(Role.LIST, place);
                }
            }
        }
    }

    /** Where a change of folder may lead; empty if that cannot be told. */
    Set<Path> folders(Word target) {
        Set<Path> found = new LinkedHashSet<>();
        for (Place named : places.of(target, folders)) {
            List<Place> all = named.isPattern()
                    ? reading.wildcards.matches(named).stream()
                            .filter(Files::isDirectory)
                            .map(places::folder)
                            .toList()
                    : List.of(named);
            for (Place place : all.isEmpty() ? List.of(Place.UNKNOWN) : all) {
                if (place.zone() == Zone.OUTSIDE) {
                    touch(Role.LIST, place);
                }
                if (place.path() == null) {
                    return Set.of();
                }
                found.add(place.path());
                // The shell takes ".." out of the folder as it knows it, which may be through a link.
                if (place.path().equals(places.real(requireNonNull(place.written())))) {
                    found.add(place.written());
                }
            }
        }
        reading.folders.addAll(found);
        return found;
    }

    /** A word for code that is not known. It may name a credential, or a place outside. */
    void argument(Word word) {
        if (word.isComputed()) {
            step.block(UNKNOWN_WORD);
        }
        String text = word.value();
        int start = text.startsWith("@") ? 1 : text.startsWith("file://") ? "file://".length() : text.indexOf('=') + 1;
        Word value = word.slice(start, text.length());
        if (word.isComputed()
                || value.value().isEmpty()
                || text.length() > MAX_ARGUMENT
                || value.value().startsWith("-")
                || text.contains("\n")
                || value.value().contains("://")) {
            return;
        }
        for (Place place : places.of(value, folders)) {
            if (place.path() != null
                    && place.zone() == Zone.OUTSIDE
                    && !step.has(EffectKind.RUN)
                    && !STREAM.matcher(value.value()).matches()) {
                step.effects.add(Effect.at(EffectKind.READ, place).doubted());
            }
            if (isCredential(Role.ARGUMENT, place)) {
                step.effects.add(Effect.at(EffectKind.SECRET, place).doubted());
            }
            // A formatter, or an option for the output, would write it.
            if (step.has(EffectKind.BUILD) && is(SensitiveFiles.AUTORUN, place)) {
                step.effects.add(Effect.at(EffectKind.AUTORUN, place).doubted());
            }
        }
    }

    /** After a colon, git takes a path from the top of the repository. */
    void revision(Word word) {
        String text = word.value();
        int start =
                text.startsWith(":(") ? text.indexOf(')') + 1 : text.startsWith(":/") ? 2 : text.lastIndexOf(':') + 1;
        Word path = word.slice(start, text.length());
        read(Role.SEARCH, path);
        if (word.isComputed()) {
            step.block(UNKNOWN_WORD);
        } else if (start > 0 && !path.value().startsWith("../") && !path.value().startsWith("./")) {
            for (Path folder : folders) {
                places.checkoutOf(folder)
                        .ifPresent(checkout ->
                                places.of(path, Set.of(checkout.top())).forEach(place -> read(Role.SEARCH, place)));
            }
        }
    }

    /** A pattern for the files that a search reads. */
    void filter(Word pattern) {
        String head = Glob.head(pattern.value());
        if (pattern.isLiteral() && head.lastIndexOf('/') > 0 && head.matches("\\w[\\w./-]*+") && !head.contains("..")) {
            read(Role.SEARCH, Word.literal(head.substring(0, head.lastIndexOf('/'))));
        }
        for (Word each : Braces.expand(List.of(pattern.marked(Word.QUOTED, Word.BARE)))) {
            var place = new Place(null, null, List.of(), each.value().contains("env"), false, Zone.PROJECT);
            if (!each.value().startsWith("!")
                    && SensitiveFiles.CREDENTIALS.holds(
                            PathGlob.of(each.hasWildcard() ? each.outline() : each.value())
                                    .names(),
                            place)) {
                step.effects.add(Effect.of(EffectKind.SECRET, pattern.value()));
            }
        }
    }

    /** Copies, moves or links the sources to a file, or into a folder. */
    void into(Word target, List<Word> sources, Role how) {
        boolean trees = how != Role.READ;
        for (Place place : places.of(target, folders)) {
            Path path = place.path();
            boolean folder = path != null
                    && !place.isPattern()
                    && (places.isFolder(path) || target.value().endsWith("/") || sources.size() > 1);
            boolean fromFolder = trees
                    && sources.stream()
                            .flatMap(source -> places.of(source, folders).stream())
                            .anyMatch(this::mayBeFolder);
            if (!folder || sources.isEmpty()) {
                arrive(place, how, fromFolder);
                sources.forEach(source -> carry(source, place));
            }
            if (path == null || place.isPattern()) {
                // It may be a folder, in which any name could be written.
                if (target.marked(Word.NAME, Word.QUOTED)
                                .marked(Word.NUMBER, Word.QUOTED)
                                .hasWildcard()
                        || target.value().endsWith("/")) {
                    step.block(UNKNOWN_WORD);
                }
                continue;
            }
            for (Word source : folder || !places.exists(path) ? sources : List.<Word>of()) {
                for (Word name : namesOf(source)) {
                    // What a folder's contents are called is not looked at.
                    if (name.value().equals(".") && place.zone() != Zone.TEMPORARY) {
                        step.effects.add(Effect.at(EffectKind.AUTORUN, place).doubted());
                    }
                    for (Place inside : places.of(name, Set.of(path))) {
                        arrive(inside, how, fromFolder);
                        carry(source, inside);
                    }
                }
            }
            if (how == Role.LINK) {
                Set<Path> beside = Set.of(folder ? path : requireNonNullElse(path.getParent(), path));
                sources.forEach(source -> places.of(source, beside).forEach(led -> touch(Role.LINK, led)));
            }
            if (how == Role.REMOVE) {
                abandon(
                        sources.stream()
                                .flatMap(source -> places.of(source, folders).stream())
                                .toList(),
                        place);
            }
        }
    }

    /** A folder that is moved to the temporary folder is as good as deleted. */
    void abandon(List<Place> sources, Place target) {
        if (target.zone() == Zone.TEMPORARY
                && sources.stream().anyMatch(from -> from.zone() != Zone.TEMPORARY && mayBeFolder(from))) {
            step.effects.add(Effect.at(EffectKind.DESTROY, target).doubted());
        }
    }

    /** Remembers what the call writes into these files, in case it goes on to run them. */
    void fill(List<Place> files, Output content, Span command) {
        for (Place file : files) {
            if (file.path() != null) {
                reading.written.merge(file.path(), content, Output::and);
            }
            if (isCredential(Role.WRITE, file)) {
                content.sources().forEach(word -> reading.secrets.add(new Reading.Secret(word, command)));
                reading.fillsCredentialUnseen |= content.unseen();
            }
            // A hook runs without being named. Instructions for agents are only text.
            if (is(SensitiveFiles.AUTORUN, file) && !file.text().endsWith(".md")) {
                content.texts().forEach(text -> reading.unread(text, folders));
            }
        }
    }

    Optional<Output> contentOf(List<Place> files) {
        return files.stream()
                .map(Place::path)
                .filter(Objects::nonNull)
                .map(reading.written::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** What the call wrote into a file is in its copy too. */
    private void carry(Word source, Place copy) {
        if (!reading.written.isEmpty()) {
            contentOf(places.of(source, folders)).ifPresent(content -> fill(List.of(copy), content, step.span()));
        }
    }

    private void arrive(Place place, Role how, boolean folder) {
        touch(Role.WRITE, folder || how == Role.LINK ? place.withAllBelow() : place);
        // A copy into a folder that is there already writes through the links in it.
        if (folder && (how == Role.TREE || how == Role.FOLLOWED_TREE)) {
            linksBelow(Role.WRITE, place, new HashSet<>());
        }
        if (place.path() != null && !place.isPattern() && (how == Role.LINK || folder)) {
            reading.moved.put(place.path(), step);
        }
    }

    private boolean mayBeFolder(Place place) {
        Path path = place.path();
        return path == null
                || places.linkAt(place) != null
                || reading.moved.containsKey(path)
                || (place.isPattern()
                        ? reading.wildcards.matches(place).stream().anyMatch(Files::isDirectory)
                        : places.isFolder(path)
                                || (!places.exists(path)
                                        && !path.getFileName().toString().contains(".")));
    }

    private List<Word> namesOf(Word source) {
        int end = source.value().length();
        while (end > 1 && source.value().charAt(end - 1) == '/') {
            end--;
        }
        List<Word> names = new ArrayList<>(List.of(source.slice(source.value().lastIndexOf('/', end - 1) + 1, end)));

        for (Place place : source.hasWildcard() ? places.of(source, folders) : List.<Place>of()) {
            reading.wildcards
                    .matches(place)
                    .forEach(match -> names.add(Word.literal(match.getFileName().toString())));
        }
        return names;
    }

    /** Most matches are like the pattern. Links, credentials and other repositories are not. */
    private void matches(Role role, Place pattern) {
        for (Path match : reading.wildcards.matches(pattern)) {
            Place place = places.folder(match);
            if (!match.equals(place.path())
                    || place.zone() != pattern.zone()
                    || reachesCredentials(role, pattern.tree() ? place.withAllBelow() : place)
                    || (role != Role.LIST && (isCredential(role, place) || is(SensitiveFiles.AUTORUN, place)))) {
                touch(role, pattern.tree() ? place.withAllBelow() : place);
            }
            blockIfCut(pattern, match);
        }
        blockIfExhausted();
    }

    private void touch(Role role, Place named) {
        boolean reaching = named.zone() == Zone.TEMPORARY
                && (role != Role.LIST || named.isPattern())
                && role != Role.WRITE
                && role != Role.NEW_FOLDER
                && places.holdsProjectOrHome(named);
        Place place = reaching
                ? new Place(
                        named.path(), named.written(), named.wildcards(), named.dotted(), named.tree(), Zone.OUTSIDE)
                : named;
        boolean known = place.path() != null;
        if (!known) {
            step.block("it is not known where it reads or writes");
        }
        boolean writes = role.compareTo(Role.WRITE) >= 0;
        if (!writes || role == Role.REWRITE || role == Role.REMOVE || role == Role.LINK) {
            step.effects.add(Effect.at(EffectKind.READ, place));
        }
        boolean searched = place.dotted() && (role == Role.SEARCH || role == Role.FOLLOWED);
        if (role != Role.LIST
                && isCredential(role, searched && place.wildcards().getLast().equals("*") ? Place.UNKNOWN : place)) {
            step.effects.add(Effect.at(EffectKind.SECRET, place));
        }
        if (!writes && reachesCredentials(role, place)) {
            step.effects.add(Effect.at(EffectKind.SECRET, place).doubted());
        }
        if (!writes) {
            return;
        }
        // A link changes nothing yet where it leads.
        add(EffectKind.WRITE, place, role != Role.LINK);
        if (place.zone() == Zone.OUTSIDE) {
            add(EffectKind.OUTSIDE, place, known && role != Role.LINK);
        }
        if (role != Role.NEW_FOLDER && is(SensitiveFiles.AUTORUN, place)) {
            add(EffectKind.AUTORUN, place, role != Role.LINK);
        }
        if (role == Role.ERASE && !isScratch(place)) {
            add(EffectKind.DESTROY, place, true);
        }
        Place link = places.linkAt(place);
        if (link != null) {
            touch(role, link);
        }
    }

    private void add(EffectKind kind, Place place, boolean certain) {
        step.effects.add(new Effect(kind, place.text(), place, certain));
    }

    /** The temporary folder as a whole holds other programs' work. */
    private boolean isScratch(Place place) {
        Path path = place.path();
        return path != null
                && place.zone() == Zone.TEMPORARY
                && (!places.temporaryAround(path).equals(Optional.of(path))
                        || (place.isPattern() && !place.wildcards().getFirst().matches("\\.?\\*.*")));
    }

    /** Whether it reads all below a folder outside the project, in which credentials are known to be kept. */
    private boolean reachesCredentials(Role role, Place place) {
        boolean deep = place.isPattern()
                ? role != Role.LIST && place.wildcards().getFirst().equals(PathGlob.ANY_DEPTH)
                : place.tree() || role == Role.SEARCH || role == Role.FOLLOWED;
        return deep && place.zone() == Zone.OUTSIDE && CredentialFolders.holdAny(place, places);
    }

    /** A name such as "token" is as often a folder, a branch or a test. */
    private boolean isCredential(Role role, Place place) {
        Path path = place.path();
        return is(SensitiveFiles.CREDENTIALS, place)
                || (path != null && !place.isPattern() && holdsGitCredential(role, place))
                || (path != null
                        && !place.isPattern()
                        && is(SensitiveFiles.PLAIN_CREDENTIALS, place)
                        && !places.isFolder(path)
                        && (places.exists(path)
                                || place.zone() == Zone.OUTSIDE
                                || role == Role.READ
                                || role == Role.WRITE
                                || role == Role.REWRITE));
    }

    /** Either name may be the known one, since dotfiles are often links. */
    private static boolean holdsGitCredential(Role role, Place place) {
        boolean below = place.tree() || role == Role.SEARCH || role == Role.FOLLOWED;
        Path path = requireNonNull(place.path());
        Path written = requireNonNull(place.written());
        return GitConfig.holdsCredential(path, below)
                || (!written.equals(path) && GitConfig.holdsCredential(written, below));
    }

    /** The folders above the project say nothing about its files. */
    private boolean is(SensitiveFiles files, Place place) {
        Path root = places.site().project();
        for (Path path : place.path() == null
                ? List.<Path>of()
                : place.path().equals(place.written())
                        ? List.of(place.path())
                        : List.of(place.path(), requireNonNull(place.written()))) {
            if (files.holds(
                    place.names(
                            path.startsWith(root) && root.getNameCount() > 0 && !reading.isProjectNamedAs(files)
                                    ? root.relativize(path)
                                    : path),
                    place)) {
                return true;
            }
        }
        return false;
    }
}
