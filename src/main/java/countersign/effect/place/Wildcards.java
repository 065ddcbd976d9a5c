package countersign.effect.place;

import countersign.call.RealPath;
import countersign.text.Glob;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Looks on the disk for the files that a pattern matches. One reading looks at a limited number. */
public final class Wildcards {

    private static final int MAX_FILES = 20_000;

    private int left = MAX_FILES;

    /** Whether files were left unseen. */
    public boolean isExhausted() {
        return left < 0;
    }

    /** Case is ignored, so this may find more than a shell would. */
    public List<Path> matches(Place pattern) {
        Set<Path> found = new LinkedHashSet<>();
        if (pattern.path() != null) {
            walk(pattern.path(), pattern.wildcards(), pattern.dotted(), found);
        }
        return List.copyOf(found);
    }

    private void walk(Path folder, List<String> names, boolean dotted, Set<Path> found) {
        if (names.isEmpty()) {
            found.add(folder);
            return;
        }
        String glob = names.getFirst().toLowerCase(Locale.ROOT);
        List<String> rest = names.subList(1, names.size());
        boolean deep = glob.equals(PathGlob.ANY_DEPTH);
        if (deep) {
            walk(folder, rest, dotted, found);
        }
        String[] children = left < 0 ? null : folder.toFile().list();
        for (String child : children == null ? new String[0] : children) {
            Path name = RealPath.parse(child);
            left = name == null ? -1 : left - 1;
            if (name != null
                    && left >= 0
                    && Glob.matches(glob, child.toLowerCase(Locale.ROOT))
                    && (dotted || glob.startsWith(".") || !child.startsWith("."))) {
                Path next = folder.resolve(name);
                walk(next, deep && Files.isDirectory(next, LinkOption.NOFOLLOW_LINKS) ? names : rest, dotted, found);
            }
        }
    }
}
