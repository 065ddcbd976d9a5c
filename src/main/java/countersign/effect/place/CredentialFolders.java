package countersign.effect.place;

import countersign.effect.program.NameList;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The folders above the places where programs keep credentials: the homes, {@code ~/.config}, {@code /etc} and their like. */
public final class CredentialFolders {

    private static final List<PathGlob> LISTED = NameList.items("folders above credentials").stream()
            .map(PathGlob::of)
            .toList();

    private CredentialFolders() {}

    public static boolean holdAny(Place place, Places places) {
        Path path = place.path();
        Path written = place.written();
        Path home = places.realHome();
        if (path == null || written == null) {
            return false;
        }
        // A link may be the known name, as /etc is on macOS and ~/.config is among managed dotfiles.
        return path.getParent() == null
                || (home != null && home.startsWith(path))
                || Stream.of(path, written)
                        .distinct()
                        .anyMatch(each -> Stream.of(each.getRoot(), home, places.home())
                                .anyMatch(top -> top != null
                                        && each.startsWith(top)
                                        && !each.equals(top)
                                        && isAbove(top, each, places)));
    }

    private static boolean isAbove(Path top, Path folder, Places places) {
        List<String> names = PathGlob.of(top.relativize(folder).toString().toLowerCase(Locale.ROOT))
                .names();
        List<String> anchored = Stream.concat(Stream.of(top.getParent() == null ? "root" : "home"), names.stream())
                .toList();
        return LISTED.stream().anyMatch(glob -> glob.names().size() == anchored.size() && glob.holds(anchored))
                // Any program's folder could have an auth.json, so there the disk has to tell.
                || SensitiveFiles.CREDENTIALS
                        .below(names)
                        .anyMatch(rest -> rest.isEmpty() || places.exists(folder.resolve(String.join("/", rest))));
    }
}
