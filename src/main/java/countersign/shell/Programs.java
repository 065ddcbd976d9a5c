package countersign.shell;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Kinds of program that run other commands, besides each {@link Wrapper}. Names are without a folder. */
public final class Programs {
    private static final Set<String> SHELLS = names("sh bash dash zsh ksh mksh ash rbash fish csh tcsh");
    private static final Pattern INTERPRETER = Pattern.compile(
            "(python|pypy|perl|ruby|php|lua)[\\d.]*|node(js)?|deno|bun|tsx|ts-node|[gmn]?awk|osascript|rscript|pwsh|powershell|expect");

    /** These run a command here or elsewhere, after options that are too many to follow. */
    private static final Set<String> LAUNCHERS =
            Set.of(("npx,bunx,pnpx,uvx,ssh,parallel,tmux,screen,entr,at,systemd-run,"
                            + "nsenter,bwrap,firejail,valgrind,gdb,hyperfine,nodemon,concurrently,dotenv,nix-shell,cmd,wsl,"
                            + "npm exec,npm x,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x,bundle exec,uv run,uv tool run,pipx run,"
                            + "poetry run,pipenv run,pdm run,hatch run,conda run,mise exec,direnv exec,rustup run,nix run,"
                            + "docker run,docker exec,docker container run,docker container exec,docker compose run,"
                            + "docker compose exec,docker-compose run,docker-compose exec,podman run,podman exec,"
                            + "kubectl exec,kubectl run,git -c,git config,git rebase,git bisect run,git submodule foreach")
                    .split(","));

    private static final Map<String, Set<String>> LAUNCHING_VERBS = LAUNCHERS.stream()
            .map(launcher -> List.of(launcher.split(" ")))
            .filter(words -> words.size() > 1)
            .collect(Collectors.groupingBy(List::getFirst, Collectors.mapping(List::getLast, Collectors.toSet())));

    private Programs() {}

    public static boolean isShell(String name) {
        return SHELLS.contains(name);
    }

    public static boolean isInterpreter(String name) {
        return INTERPRETER.matcher(name).matches();
    }

    /** How many of the words name a launcher, such as 2 for {@code docker exec db psql}; 0 when they name none. */
    public static int launcherLength(List<Word> words) {
        var name = new StringBuilder();
        for (int i = 0; i < Math.min(3, words.size()); i++) {
            name.append(i == 0 ? words.getFirst().name() : " " + words.get(i).value());
            if (LAUNCHERS.contains(name.toString())) {
                return i + 1;
            }
        }
        return 0;
    }

    /** As {@link #launcherLength}, but also with options in between, as in {@code kubectl -n web exec}. */
    static int launchedAt(List<Word> words) {
        int plain = launcherLength(words);
        Set<String> verbs = LAUNCHING_VERBS.getOrDefault(words.getFirst().name(), Set.of());
        for (int i = 1; plain == 0 && i < words.size() && !verbs.isEmpty(); i++) {
            if (verbs.contains(words.get(i).value())) {
                return i + 1;
            }
        }
        return plain;
    }

    /** A set written as its members with spaces between. */
    public static Set<String> names(String names) {
        return Set.of(names.strip().split("\\s+"));
    }
}
