package countersign.effect.place;

import countersign.call.AgentSettings;
import countersign.call.KnownAgents;
import countersign.effect.program.NameList;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Files known by their names, wherever they lie. Each pattern is a run of names, and holds for all below it. */
public final class SensitiveFiles {

    public static final SensitiveFiles CREDENTIALS =
            new SensitiveFiles("credentials", "no credentials", AgentSettings::credentials);
    public static final SensitiveFiles PLAIN_CREDENTIALS =
            new SensitiveFiles("credentials if they are files", "no credentials", _ -> List.of());
    public static final SensitiveFiles AUTORUN = new SensitiveFiles("autorun", "no autorun", AgentSettings::obeyed);

    /** Ends a pattern that names a file, so that a folder of the same name is none. */
    private static final String FILE = "$";

    private final Map<String, List<List<String>>> byFirst = new HashMap<>();
    private final List<List<String>> starred = new ArrayList<>();
    private final NameList exceptions;

    private SensitiveFiles(String section, String exceptions, Function<AgentSettings, List<String>> ofAgent) {
        this.exceptions = new NameList(exceptions);
        NameList.items(section).forEach(this::add);
        for (AgentSettings agent : KnownAgents.settings()) {
            ofAgent.apply(agent).forEach(name -> add(agent.folder() + "/" + name));
        }
    }

    /** Whether the place is such a file, or its wildcards aim at one. */
    public boolean holds(List<String> path, Place place) {
        List<String> names = new ArrayList<>(path.size());
        path.forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
        if (names.isEmpty() || (!place.isPattern() && isExcepted(names))) {
            return false;
        }
        for (int at = 0; at < names.size(); at++) {
            String name = names.get(at);
            for (List<List<String>> patterns :
                    name.contains("*") ? byFirst.values() : List.of(byFirst.getOrDefault(name, List.of()))) {
                if (anyStartsAt(patterns, names, at, place)) {
                    return true;
                }
            }
            if (anyStartsAt(starred, names, at, place)) {
                return true;
            }
        }
        return false;
    }

    /**
     * For each pattern that leads through this folder, the names that must exist below it for the pattern to count. There
     * are none where the pattern spells the folder out, without a wildcard.
     */
    Stream<List<String>> below(List<String> names) {
        return byFirst.getOrDefault(names.getFirst(), List.of()).stream()
                .filter(pattern -> pattern.size() > names.size()
                        && !pattern.get(names.size()).equals(FILE))
                .filter(pattern ->
                        IntStream.range(0, names.size()).allMatch(at -> Glob.matches(pattern.get(at), names.get(at))))
                .map(pattern -> pattern.subList(0, names.size()).equals(names)
                        ? List.<String>of()
                        : pattern.subList(names.size(), pattern.size()));
    }

    private boolean isExcepted(List<String> names) {
        return exceptions.has(names.getLast())
                || (names.size() > 1 && exceptions.has(names.get(names.size() - 2) + "/" + names.getLast()));
    }

    private void add(String text) {
        List<String> pattern = PathGlob.of(text.toLowerCase(Locale.ROOT).replace(FILE, "/" + FILE))
                .names();
        (pattern.getFirst().contains("*")
                        ? starred
                        : byFirst.computeIfAbsent(pattern.getFirst(), _ -> new ArrayList<>()))
                .add(pattern);
    }

    private static boolean anyStartsAt(List<List<String>> patterns, List<String> names, int at, Place place) {
        for (List<String> pattern : patterns) {
            int same = 0;
            while (same < pattern.size()
                    && at + same < names.size()
                    && fits(pattern, same, names.get(at + same), place)) {
                same++;
            }
            if (same == pattern.size()
                    || (same > 0
                            && at + same == names.size()
                            && (place.tree() || pattern.get(same).equals(FILE)))) {
                return true;
            }
        }
        return false;
    }

    /** A wildcard such as {@code *.json} could match nearly any name, so the disk has to tell. */
    private static boolean fits(List<String> pattern, int at, String name, Place place) {
        String known = pattern.get(at);
        if (known.equals(FILE) || name.equals(PathGlob.ANY_DEPTH)) {
            return false;
        }
        boolean aimed = at > 0
                || !name.startsWith("*")
                || (place.dotted() && known.startsWith(".") && pattern.getLast().equals(FILE));
        return Glob.matches(known, name) || (aimed && name.contains("*") && Glob.matches(name, known));
    }
}
