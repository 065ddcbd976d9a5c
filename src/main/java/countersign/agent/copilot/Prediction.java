package countersign.agent.copilot;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Checkout;
import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.place.Place;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Copilot CLI would do with a call by itself. In doubt, {@link #cannotStop} and {@link #wouldPrompt} say no, which leaves the call to it. */
final class Prediction {
    /** It runs many commands unasked that have none of these effects. */
    private static final Set<EffectKind> CHANGES = EnumSet.complementOf(
            EnumSet.of(EffectKind.READ, EffectKind.QUERY, EffectKind.FETCH, EffectKind.SECRET, EffectKind.OUTSIDE));

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\"'=<>;|&()`]+");

    private final Launch launch;
    private final Path cwd;
    private final String session;
    private final PermissionModes modes;

    /** Null if they are not to be found on this disk, as over SSH. */
    private final @Nullable CopilotSettings settings;

    private @Nullable Effects lastRead;

    Prediction(Launch launch, Path cwd, String session, PermissionModes modes) {
        this.modes = modes;
        this.launch = launch;
        this.cwd = cwd;
        this.session = session;
        Path folder = launch.folder();
        this.settings = folder != null && Files.isRegularFile(folder.resolve(CopilotCli.HOOK_FILE))
                ? new CopilotSettings(folder, cwd)
                : null;
    }

    /** Whether it is certain that an allow overrules nothing but the plain question whether to run the call. */
    boolean cannotStop(ToolCall call) {
        if (settings == null || !launch.showsAllRules()) {
            return false;
        }
        Effects effects = effects(call);
        return staysInside(effects)
                && Stream.concat(given("--deny-tool", "--deny-url"), settings.denied().stream())
                        .noneMatch(rule -> rule.mayFit(effects));
    }

    boolean wouldPrompt(ToolCall call) {
        // It runs an MCP tool unasked or not by what the tool says of itself, which no payload shows.
        if (settings == null || launch.allowsAll() || !CopilotTools.mayPrompt(call) || CopilotTools.isMcp(call)) {
            return false;
        }
        Path log = settings.eventLog(session);
        Effects effects = effects(call);
        boolean free = call.job() == Tool.Job.FETCH
                ? launch.has("--allow-all-urls")
                : effects.list().stream().noneMatch(effect -> effect.certain() && CHANGES.contains(effect.kind()));
        return !free
                && !isNote(call)
                && Stream.concat(given("--allow-tool", "--allow-url"), settings.allowed().stream())
                        .filter(rule -> !rule.kind().equals("url") || call.job() == Tool.Job.FETCH)
                        .noneMatch(rule -> rule.mayFit(effects))
                && (log == null || !modes.allowsAll(log));
    }

    /** Whether the call only writes in the session's own folder, where the agent keeps its plan. */
    boolean isNote(ToolCall call) {
        Path notes = settings == null || !call.job().changesFiles() ? null : settings.sessionFolder(session);
        return notes != null && places(effects(call)).allMatch(path -> path != null && path.startsWith(notes));
    }

    private Stream<Permission> given(String tools, String urls) {
        return Stream.concat(
                launch.values(tools).stream().flatMap(list -> Permission.parse(list).stream()),
                launch.values(urls).stream()
                        .flatMap(list -> Stream.of(list.split(",", 0)))
                        .map(Permission::url));
    }

    /** Its limit on paths is a question of its own, which an allow would answer too. */
    private boolean staysInside(Effects effects) {
        List<Path> folders = Stream.of(launch.has("--disallow-temp-dir") ? null : launch.temporary(), cwd)
                .filter(Objects::nonNull)
                .map(RealPath::of)
                .filter(Objects::nonNull)
                .toList();
        String command = requireNonNullElse(effects.subject().call().anyCommand(), "");
        return Stream.concat(
                        places(effects), BETWEEN_WORDS.splitAsStream(command).flatMap(this::namedBy))
                .allMatch(path -> path != null
                        && (path.toString().equals("/dev/null")
                                || folders.stream().anyMatch(path::startsWith)));
    }

    /** Null stands for a place that cannot be told. */
    private static Stream<@Nullable Path> places(Effects effects) {
        return effects.list().stream()
                .map(Effect::place)
                .filter(Objects::nonNull)
                .map(Place::path);
    }

    /** It takes any word of any program for a path. One that starts in no real folder is a pattern, as in sed. */
    private Stream<@Nullable Path> namedBy(String word) {
        if (word.startsWith("~") || word.startsWith("$HOME") || word.startsWith("${HOME")) {
            return Stream.of((Path) null);
        }
        Path path = RealPath.parse(word);
        if (path == null
                || (path.getNameCount() > 0 && path.isAbsolute() && !Files.exists(Path.of("/" + path.getName(0))))) {
            return Stream.empty();
        }
        return Stream.of(RealPath.of(cwd.resolve(path)));
    }

    private synchronized Effects effects(ToolCall call) {
        if (lastRead == null || !lastRead.subject().call().equals(call)) {
            lastRead = Effects.of(new Subject(call, Checkout.site(cwd, cwd)), Map.of());
        }
        return lastRead;
    }
}
