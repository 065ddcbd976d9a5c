package countersign.advice;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Checkout;
import countersign.effect.EffectKind;
import countersign.effect.place.PathGlob;
import countersign.effect.place.Place;
import countersign.effect.place.Places;
import countersign.effect.program.NameList;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Which folder to offer for a place outside the project: its own, but never the home, a system folder or one of settings. */
final class Folders {

    private static final List<Path> SYSTEM =
            NameList.items("system folders").stream().map(Path::of).toList();
    private static final List<PathGlob> LIBRARIES = NameList.items("libraries").stream()
            .map(name -> PathGlob.of("**/" + name))
            .toList();

    private final Places places;

    Folders(Places places) {
        this.places = places;
    }

    /** The folder in which the project's grants would have to apply. */
    Optional<Path> toJoin(Place folder) {
        return Optional.ofNullable(folder.path()).map(this::widened).filter(path -> isFit(path, false));
    }

    /** The glob for an effect entry. A file whose folder is not fit to be read is offered alone. */
    Optional<String> globFor(Place place, EffectKind kind) {
        Path path = place.path();
        if (path == null) {
            return Optional.empty();
        }
        boolean reads = kind == EffectKind.READ;
        boolean isFolder = place.isPattern()
                || places.isFolder(path)
                || (!places.exists(path)
                        && (reads || place.tree())
                        && !String.valueOf(path.getFileName()).matches(".*\\.[A-Za-z]\\w*"));
        Path own = isFolder ? path : requireNonNullElse(path.getParent(), path);
        Optional<Path> library = reads ? library(own) : Optional.empty();
        Optional<String> glob = library.or(() -> Optional.of(widened(own)).filter(folder -> isFit(folder, reads)))
                .map(folder -> folder + "/**");
        boolean alone = reads
                && (place.isPattern()
                        ? !place.wildcards().getFirst().startsWith("*")
                        : !places.isFolder(path) && path.getNameCount() > 1)
                && !places.holdsProjectOrHome(place)
                && !isSettings(path, true, 1);
        return glob.or(() -> Optional.of(place.text()).filter(_ -> alone))
                .filter(_ -> !path.toString().contains("*"));
    }

    /** Another repository is one place. */
    private Path widened(Path folder) {
        return places.checkoutOf(folder)
                .map(Checkout::top)
                .filter(top -> isFit(top, false))
                .orElse(folder);
    }

    private Optional<Path> library(Path folder) {
        Path outermost = null;
        for (Path each = folder; each != null; each = each.getParent()) {
            List<String> names = Place.UNKNOWN.names(each);
            outermost = LIBRARIES.stream().anyMatch(glob -> glob.holds(names)) ? each : outermost;
        }
        return Optional.ofNullable(outermost);
    }

    private boolean isFit(Path folder, boolean toRead) {
        boolean temporary = places.temporaryAround(folder)
                .filter(root -> !root.equals(folder))
                .isPresent();
        boolean system = !temporary
                && SYSTEM.stream()
                        .anyMatch(root -> folder.startsWith(root)
                                && !(toRead
                                        && folder.getNameCount() > 2
                                        && !folder.startsWith("/etc")
                                        && !folder.startsWith("/proc")));
        boolean someHome = folder.getNameCount() < 2
                || folder.toString().matches("/(home|Users)/[^/]+")
                || places.temporaryAround(folder).equals(Optional.of(folder));
        return !system
                && !someHome
                && !places.holdsProjectOrHome(places.folder(folder))
                && !isSettings(folder, toRead, 2);
    }

    /** The hidden folders of the home hold settings. Deep inside most are only data, which is fit to be read. */
    private boolean isSettings(Path path, boolean toRead, int depth) {
        Path home = places.realHome();
        if (home == null || !path.startsWith(home)) {
            return false;
        }
        Path inside = home.relativize(path);
        String first = inside.getName(0).toString();
        boolean hidden = first.startsWith(".") || first.equals("Library") || first.equals("bin");
        return hidden && (!toRead || inside.getNameCount() <= depth || (first.equals(".config") && depth > 1));
    }
}
