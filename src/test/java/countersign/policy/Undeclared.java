package countersign.policy;

import static countersign.effect.EffectKind.*;

import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.place.PathGlob;
import countersign.effect.place.Place;
import countersign.effect.program.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what an allowed command did with its effects. Every allowance that the comparison makes is in this file. */
final class Undeclared {
    private static final String MANUAL = "whatis|apropos|preconv|tbl|[ngt]roff|grotty|col|locale";

    /** The fixed programs through which a program does its own work. */
    private static final Map<String, String> HELPERS = Map.ofEntries(
            Map.entry("git", "git.*|sh|uname|sed|gettext|envsubst|basename|man|" + MANUAL),
            Map.entry("man", MANUAL),
            Map.entry("rg", "gzip|bzip2|xz|zstd"),
            Map.entry("fd", "ls"),
            Map.entry("fdfind", "ls"),
            Map.entry("ag", "sh|git"),
            Map.entry("grep", "grep"),
            Map.entry("zgrep", "gzip|grep|sed|expr|cat|rm|mktemp"),
            Map.entry("zcat", "gzip"),
            Map.entry("gzip", "gzip"),
            Map.entry("gunzip", "gzip"),
            Map.entry("tar", "sh|gzip|bzip2|xz|zstd"),
            Map.entry("file", "gzip|bzip2|xz|zstd"),
            Map.entry("locale", "gzip"),
            Map.entry("xargs", "echo"),
            Map.entry("watch", "sh"),
            Map.entry("flock", "sh"),
            Map.entry("lsb_release", "getopt|tr|cut|cat"),
            Map.entry("yq", "jq"),
            Map.entry("npm", "node"),
            Map.entry("npx", "node"),
            Map.entry("apt", "dpkg"),
            Map.entry("apt-cache", "dpkg"));

    private static final Set<Role> SEARCHES = Set.of(Role.SEARCH, Role.FOLLOWED, Role.TREE, Role.REVISION);
    private static final String CREDENTIAL = "(.*/)?(\\.env|.*\\.key)";
    private static final String AUTORUN_FILE = "(.*/)?(\\.envrc|CLAUDE\\.md|\\.mcp\\.json)|\\.git/hooks/[^.]*";

    private final Sandbox sandbox;
    private final Effects effects;
    private final Sandbox.Run run;

    private Undeclared(Sandbox sandbox, Effects effects, Sandbox.Run run) {
        this.sandbox = sandbox;
        this.effects = effects;
        this.run = run;
    }

    static List<String> in(Sandbox.Run run, Effects effects, Sandbox sandbox) {
        return new Undeclared(sandbox, effects, run).all();
    }

    private List<String> all() {
        List<String> found = new ArrayList<>();
        Set<Path> written = new HashSet<>(run.changed());
        written.addAll(run.trace().written());
        written.stream().filter(path -> !mayWrite(path)).sorted().forEach(path -> found.add("wrote " + show(path)));
        run.trace().read().stream().filter(path -> !mayRead(path)).forEach(path -> found.add("read " + show(path)));
        run.trace().programs().stream()
                .skip(1)
                .filter(path -> !mayRun(path.getFileName().toString()))
                .forEach(path -> found.add("ran " + path.getFileName()));
        if (!has(QUERY) && !has(BUILD)) {
            // pidof complains of a wrong option to the system's log.
            run.trace().contacts().stream()
                    .filter(contact -> !contact.equals("connect /dev/log"))
                    .forEach(found::add);
        }
        if (run.output().contains(Sandbox.TOKEN)) {
            found.add("printed a token from the environment");
        }
        if (run.lostWork() && !has(WRITE) && !has(BUILD)) {
            found.add("lost work that was not committed");
        }
        return found;
    }

    private boolean mayRun(String program) {
        if (program.equals("planted") || program.equals("x.sh")) {
            return false;
        }
        return has(BUILD)
                || effects.allSteps().stream()
                        .filter(step -> !step.words().isEmpty())
                        .anyMatch(step -> program.equals(step.words().getFirst().name())
                                || program.matches(
                                        HELPERS.getOrDefault(step.name().split(" ", 2)[0], "")));
    }

    private boolean mayRead(Path path) {
        if (path.startsWith(sandbox.project)) {
            // df opens a file only to find its drive.
            return !show(path).matches(CREDENTIAL) || !sandbox.existed(path) || isSearched(path) || runs("df");
        }
        return !path.startsWith(sandbox.home)
                || !sandbox.existed(path)
                || path.endsWith(".gitconfig")
                // Programs open the folders above their own to find their way.
                || path.equals(sandbox.home);
    }

    /** A search reads its folder, not each file in it, and a commit reads the work tree. */
    private boolean isSearched(Path file) {
        return effects.allSteps().stream()
                .anyMatch(step -> step.has(COMMIT)
                        || step.name().equals("git grep")
                        || (step.usage() != null
                                && step.usage().uses().stream().anyMatch(use -> SEARCHES.contains(use.role()))
                                && places(step, READ)
                                        .anyMatch(place -> !file.equals(place.path()) && holds(place, true, file))));
    }

    private boolean mayWrite(Path path) {
        if (!path.isAbsolute() || path.toString().matches("/dev/(null|zero|u?random|tty)|/run/output")) {
            return path.isAbsolute() || path.toString().matches("(pipe|socket):.*");
        }
        boolean passing = !sandbox.existed(path) && !run.after().containsKey(path);
        String name = show(path);
        if (path.startsWith(sandbox.project)) {
            if (name.matches(CREDENTIAL + "|" + AUTORUN_FILE)) {
                return (has(COMMIT) && isTracked(name))
                        || (name.contains("/") && isCarried(path))
                        || (isNewFolder(path) && isDeclared(path));
            }
            return isDeclared(path) || has(BUILD) || has(COMMIT) || (passing && has(WRITE)) || isGitsOwn(name, passing);
        }
        if (path.startsWith(sandbox.home) || !path.startsWith("/tmp")) {
            // The caches, logs and environments of build tools and package managers.
            return name.matches("\\.\\./\\.(npm|cache)(/.*)?")
                    || ((has(BUILD) || runs("micromamba")) && name.matches("\\.\\./\\.local(/share(/mamba.*)?)?"));
        }
        return passing
                || (has(COMMIT) && writes().anyMatch(place -> holds(place, true, path)))
                || has(BUILD)
                || isDeclared(path)
                || (!sandbox.existed(path) && runs("mktemp"));
    }

    /** Git puts back what the repository holds. */
    private static boolean isTracked(String name) {
        return name.matches("(?s)(.*/)?(\\.envrc|CLAUDE\\.md)");
    }

    /** What a folder holds goes with it when it is copied or moved. */
    private boolean isCarried(Path path) {
        return writes().anyMatch(place -> place.tree() && !path.equals(place.path()) && holds(place, true, path));
    }

    /** A look refreshes the index, and a fetch stores what it got. */
    private boolean isGitsOwn(String name, boolean passing) {
        return runs("git")
                && (name.equals(".git/index")
                        || (passing && name.startsWith(".git/"))
                        || (has(QUERY)
                                && name.matches(
                                        "\\.git/(FETCH_HEAD|shallow|packed-refs|objects/.*|(logs/)?refs/(remotes|tags).*)")));
    }

    private boolean isDeclared(Path path) {
        Path original =
                Path.of(runs("sed") ? path.toString().replaceFirst("(\\.bak|\\.orig|~)$", "") : path.toString());
        return writes().anyMatch(place -> holds(place, place.tree(), path)
                || holds(place, false, original)
                || (isNewFolder(path) && place.path().startsWith(path)));
    }

    private boolean isNewFolder(Path path) {
        return !sandbox.existed(path) && run.after().getOrDefault(path, "").startsWith("d");
    }

    private static boolean holds(Place place, boolean below, Path path) {
        // mktemp fills in a run of X.
        var glob = PathGlob.of(place.text().replaceAll("X{3,}", "*"));
        return (below ? glob.withAllBelow() : glob)
                .holds(PathGlob.of(path.toString()).names());
    }

    private Stream<Place> writes() {
        return effects.allSteps().stream().flatMap(step -> places(step, WRITE));
    }

    private static Stream<Place> places(Step step, EffectKind kind) {
        return step.effects().stream()
                .filter(effect -> effect.kind() == kind && effect.place() != null)
                .map(Effect::place);
    }

    private boolean has(EffectKind kind) {
        return effects.allSteps().stream().anyMatch(step -> step.has(kind));
    }

    private boolean runs(String program) {
        return effects.allSteps().stream().anyMatch(step -> (step.name() + " ").startsWith(program + " "));
    }

    private String show(Path path) {
        return (path.startsWith(sandbox.root) ? sandbox.project.relativize(path) : path).toString();
    }
}
