package countersign.effect.place;

import countersign.text.Glob;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The names of a path, in which {@code *} stands for any text within a name and {@code **} for any number of names. */
public record PathGlob(List<String> names) {

    public static final String ANY_DEPTH = "**";

    public static PathGlob of(String text) {
        return new PathGlob(Stream.of(text.split("/"))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList());
    }

    /** The names before the first wildcard. */
    public List<String> base() {
        return names.stream().takeWhile(name -> !name.contains("*")).toList();
    }

    public PathGlob withAllBelow() {
        return !names.isEmpty() && names.getLast().equals(ANY_DEPTH)
                ? this
                : new PathGlob(
                        Stream.concat(names.stream(), Stream.of(ANY_DEPTH)).toList());
    }

    /** Whether it matches the path, and so all that the path's own wildcards could. */
    public boolean holds(List<String> path) {
        return meets(path, false, (glob, name) -> !name.equals(ANY_DEPTH) && Glob.matches(glob, name));
    }

    /** Whether some path could match both, on a disk that ignores case. */
    public boolean overlaps(List<String> other, boolean dotted) {
        return meets(
                other,
                true,
                (glob, name) -> overlap(glob.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT), dotted));
    }

    private static boolean overlap(String glob, String name, boolean dotted) {
        if (!name.contains("*")) {
            return Glob.matches(glob, name);
        }
        return (dotted || name.startsWith(".") || !glob.startsWith("."))
                && (glob.contains("*") ? Glob.overlap(glob, name) : Glob.matches(name, glob));
    }

    /** Follows how many of this glob's names the path's names can have used up so far. */
    private boolean meets(List<String> path, boolean pathIsGlob, BiPredicate<String, String> fits) {
        var reached = new BitSet();
        reached.set(0);
        for (String name : path) {
            skipEmpty(reached);
            var next = new BitSet();
            for (int at = reached.nextSetBit(0); at >= 0; at = reached.nextSetBit(at + 1)) {
                if (pathIsGlob && name.equals(ANY_DEPTH)) {
                    next.set(at, names.size() + 1);
                } else if (at < names.size() && names.get(at).equals(ANY_DEPTH)) {
                    next.set(at);
                } else if (at < names.size() && fits.test(names.get(at), name)) {
                    next.set(at + 1);
                }
            }
            reached = next;
        }
        skipEmpty(reached);
        return reached.get(names.size());
    }

    private void skipEmpty(BitSet reached) {
        for (int at = 0; at < names.size(); at++) {
            if (reached.get(at) && names.get(at).equals(ANY_DEPTH)) {
                reached.set(at + 1);
            }
        }
    }
}
