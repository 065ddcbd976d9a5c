package countersign.policy.guard;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Agent;
import countersign.call.AgentSettings;
import countersign.call.KnownAgents;
import countersign.call.RealPath;
import countersign.call.Site;
import countersign.effect.place.Places;
import countersign.shell.Word;
import countersign.text.Glob;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The paths that no grant may touch. Case is ignored, as some file systems ignore it. */
final class GuardedPaths {
    private static final String LISTS = ".countersign";
    /** Guarded in any folder, since every project can have its own. */
    private static final Map<String, List<String>> SETTINGS = new HashMap<>();

    /** The same for the folders in {@code .config}. */
    private static final Map<String, List<String>> XDG_SETTINGS = new HashMap<>();

    private static final List<String> LOOSE_FILES = new ArrayList<>();

    private static final List<String> SPELLINGS =
            new ArrayList<>(List.of(LISTS, "$countersign_home", ".local/share/countersign"));

    static {
        for (AgentSettings agent : KnownAgents.settings()) {
            SETTINGS.put(agent.folder(), agent.guarded());
            LOOSE_FILES.addAll(agent.anywhere());
            SPELLINGS.addAll(agent.anywhere());
            String xdgName = agent.xdgName();
            if (xdgName != null) {
                XDG_SETTINGS.put(xdgName, agent.guarded());
                agent.guarded().forEach(file -> SPELLINGS.add(xdgName + "/" + Glob.head(file)));
            }
            for (String file : agent.guarded()) {
                SPELLINGS.add(agent.folder() + "/" + Glob.head(file));
                SPELLINGS.add(lower("$" + agent.variable() + "/" + Glob.head(file)));
            }
        }
        for (Agent agent : KnownAgents.all()) {
            SETTINGS.putAll(agent.guardedInProjects());
            agent.guardedInProjects()
                    .forEach((folder, files) -> files.forEach(
                            file -> SPELLINGS.add(folder + "/" + segments(file).getFirst())));
        }
    }

    private static final Pattern VARIABLE = Pattern.compile("(?:~[\\w.-]*+|\\$\\{?(\\w++)}?)(?=/|$)");

    private final Map<String, String> environment;
    private final List<Path> given;
    private final List<List<String>> segments;
    private final List<String> spellings = new ArrayList<>(SPELLINGS);

    GuardedPaths(List<Path> guarded, Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
        this.given =
                guarded.stream().map(path -> path.toAbsolutePath().normalize()).toList();
        List<String> all = Stream.concat(given.stream(), resolved(given).stream())
                .map(path -> lower(path.toString()))
                .distinct()
                .toList();
        this.segments = all.stream().map(GuardedPaths::segments).toList();
        String home = lower(environment.getOrDefault("HOME", ""));
        for (String path : all) {
            spellings.add(path);
            if (!home.isEmpty() && path.startsWith(home + "/")) {
                spellings.add("~" + path.substring(home.length()));
                spellings.add("$home" + path.substring(home.length()));
            }
        }
    }

    /** The word with a leading tilde or known variable filled in. */
    String expanded(Word word, boolean wild) {
        Matcher variable = VARIABLE.matcher(word.value());
        if (variable.lookingAt()) {
            String name = requireNonNullElse(variable.group(1), "HOME");
            String value = name.equals("PWD")
                    ? "."
                    : name.endsWith("HOME") || name.endsWith("_DIR") ? environment.get(name) : null;
            if (value != null) {
                Word rest = word.slice(variable.end(), word.value().length());
                return value + (wild ? rest.outline('_') : rest.value());
            }
        }
        return wild ? word.outline('_') : word.value();
    }

    /** Where the guarded paths lead at this moment, with those of the project: any of them may be a link. */
    List<Path> resolvedNow(Site site, Places places) {
        List<Path> all = new ArrayList<>(given);
        for (Path root : site.roots()) {
            all.add(root.resolve(LISTS));
            LOOSE_FILES.forEach(file -> all.add(root.resolve(file)));
            SETTINGS.forEach((folder, files) -> {
                if (places.exists(root.resolve(folder))) {
                    files.stream()
                            .filter(file -> !file.contains("*"))
                            .forEach(file -> all.add(root.resolve(folder, file)));
                }
            });
        }
        return all.stream()
                .map(path -> requireNonNullElse(places.real(path), path))
                .toList();
    }

    /**
     * @param wild whether a star in the path is a wildcard
     * @param orItsFolder whether the folder around a settings file counts too
     */
    boolean holds(String path, boolean wild, boolean orItsFolder) {
        List<String> names = segments(lower(path));
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).startsWith(".") && holdsAnywhere(names, i, wild, orItsFolder)) {
                return true;
            }
        }
        // A wildcard such as *.json is in too many commands that mean no settings.
        if (!names.isEmpty()
                && !names.getLast().startsWith("*")
                && LOOSE_FILES.stream().anyMatch(file -> fits(names.getLast(), file, wild))) {
            return true;
        }
        for (List<String> guarded : segments) {
            int same = 0;
            while (same < Math.min(names.size(), guarded.size()) && fits(names.get(same), guarded.get(same), wild)) {
                same++;
            }
            if (same == guarded.size()) {
                return true;
            }
        }
        return false;
    }

    /** Whether any text in a command spells one of them, be it a word, a here-document or another language's code. */
    boolean areSpelledIn(String command) {
        var bare = new StringBuilder(command.length());
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (c != '"' && c != '\'' && c != '\\' && c != '{' && c != '}') {
                bare.append(c);
            }
        }
        String text = lower(bare.toString());
        for (String spelling : spellings) {
            for (int at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
                if ((spelling.startsWith("$") || !continuesName(text, at - 1))
                        && !continuesName(text, at + spelling.length())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean holdsAnywhere(List<String> names, int at, boolean wild, boolean orItsFolder) {
        if (fits(names.get(at), LISTS, wild)) {
            return true;
        }
        return holdsSettings(SETTINGS, names, at, wild, orItsFolder)
                || (at + 1 < names.size()
                        && fits(names.get(at), ".config", wild)
                        && holdsSettings(XDG_SETTINGS, names, at + 1, wild, orItsFolder));
    }

    private static boolean holdsSettings(
            Map<String, List<String>> folders, List<String> names, int at, boolean wild, boolean orItsFolder) {
        return folders.entrySet().stream()
                .filter(settings ->
                        fits(names.get(at), settings.getKey(), wild) || isProfileOf(settings.getKey(), names.get(at)))
                .anyMatch(settings -> at == names.size() - 1
                        ? orItsFolder && fits(names.get(at), settings.getKey(), wild)
                        : settings.getValue().stream()
                                .anyMatch(file -> leadsTo(
                                        names.subList(at + 1, names.size()), segments(file), wild, orItsFolder)));
    }

    private static boolean leadsTo(List<String> names, List<String> file, boolean wild, boolean orItsFolder) {
        return (orItsFolder || names.size() >= file.size())
                && IntStream.range(0, Math.min(names.size(), file.size()))
                        .allMatch(
                                i -> Glob.matches(file.get(i), names.get(i)) || fits(names.get(i), file.get(i), wild));
    }

    /** As in bash, a wildcard does not match a leading dot. */
    private static boolean fits(String name, String guarded, boolean wild) {
        return wild
                ? Glob.matches(name, guarded) && (name.startsWith(".") || !guarded.startsWith("."))
                : name.equals(guarded);
    }

    private static boolean continuesName(String text, int at) {
        return at >= 0
                && at < text.length()
                && (Character.isLetterOrDigit(text.charAt(at)) || "_-".indexOf(text.charAt(at)) >= 0);
    }

    private static List<String> segments(String path) {
        return List.of(path.replace(File.separatorChar, '/').split("/", 0));
    }

    private static List<Path> resolved(List<Path> paths) {
        return paths.stream()
                .map(path -> requireNonNullElse(RealPath.of(path), path))
                .toList();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** A second profile is usually kept in a folder such as {@code .claude-work}. */
    private static boolean isProfileOf(String folder, String name) {
        return name.startsWith(folder + "-") || name.startsWith(folder + "_");
    }
}
