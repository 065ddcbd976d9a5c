package countersign.effect.place;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder, or all that a wildcard may match.
 *
 * @param path with its links resolved, up to the first wildcard; null if it cannot be told
 * @param written the same before links were resolved
 * @param wildcards the rest of the path, in which {@code *} is any name and {@code **} any depth
 * @param dotted whether these match a leading dot too
 * @param tree whether all below it is meant as well
 */
public record Place(
        @Nullable Path path, @Nullable Path written, List<String> wildcards, boolean dotted, boolean tree, Zone zone) {

    public static final Place UNKNOWN = new Place(null, null, List.of(), false, false, Zone.OUTSIDE);

    public enum Zone {
        PROJECT,
        TEMPORARY,
        OUTSIDE
    }

    public boolean isPattern() {
        return !wildcards.isEmpty();
    }

    public String text() {
        return path == null
                ? "an unknown place"
                : isPattern() ? path + "/" + String.join("/", wildcards) : path.toString();
    }

    /** The names that lead to it from one of its paths, or from a relative form of one. */
    public List<String> names(Path start) {
        List<String> names = new ArrayList<>();
        for (Path name : start) {
            if (!name.toString().isEmpty()) {
                names.add(name.toString());
            }
        }
        names.addAll(wildcards);
        return names;
    }

    public Place withAllBelow() {
        return new Place(path, written, wildcards, dotted, true, zone);
    }
}
