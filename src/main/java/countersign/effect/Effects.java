package countersign.effect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.place.Place;
import countersign.effect.place.Places;
import countersign.effect.program.Programs;
import countersign.shell.Script;
import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that a call can be seen to do, as the disk stands at one moment. For one thread. */
public final class Effects {

    /**
     * The call's own command, or one that it hands to a shell.
     *
     * @param text the stretches that are known to be only text
     */
    public record Source(Script script, List<Span> text) {

        /** With nothing in the place of those. */
        public String withoutText() {
            if (text.isEmpty()) {
                return script.text();
            }
            var left = new StringBuilder();
            int from = 0;
            for (Span span :
                    text.stream().sorted(Comparator.comparingInt(Span::start)).toList()) {
                if (span.start() >= from) {
                    left.append(script.text(), from, span.start()).append(BLANK);
                }
                from = Math.max(from, span.end());
            }
            return left.append(script.text(), from, script.text().length()).toString();
        }
    }

    public static final String BLANK = "…";

    private static final Set<String> SANDBOX_FIELDS = Set.of("dangerouslyDisableSandbox");

    /** Past this, paths are no longer compared with each moved folder. */
    private static final int MAX_MOVED = 64;

    private final Subject subject;
    private final Reading reading;
    private final List<Step> steps = new ArrayList<>();
    private final List<Step> all = new ArrayList<>();
    private final Set<Path> start = new LinkedHashSet<>();
    private final Map<String, Effects> prefixes = new HashMap<>();
    private final List<Effect> list;
    private final @Nullable String obstacle;
    private final boolean runsCommand;

    private Effects(Subject subject, Map<String, String> environment, Programs table, boolean open) {
        this.subject = subject;
        this.reading = new Reading(new Places(subject.site(), environment), table, open);
        this.runsCommand = subject.call().anyCommand() != null;
        if (runsCommand) {
            readCommand();
        }
        if (!subject.isShell()) {
            steps.add(ToolReader.read(reading, subject));
        }
        steps.forEach(step -> all.addAll(step.withInner()));
        Set<Step> movers = Set.copyOf(reading.moved.values());
        all.stream()
                .filter(step -> movers.size() > (movers.contains(step) ? 1 : 0))
                .forEach(this::checkMoved);
        if (subject.isShell() && !steps.isEmpty() && all.stream().allMatch(step -> step.effects.isEmpty())) {
            steps.getFirst().add(EffectKind.READ);
        }
        Set<Effect> distinct = new LinkedHashSet<>();
        all.forEach(step -> distinct.addAll(step.effects));
        this.list = List.copyOf(distinct);
        this.obstacle = findObstacle();
    }

    /** {@code environment} gives {@code ~} and the temporary folder a meaning. */
    public static Effects of(Subject subject, Map<String, String> environment) {
        return of(subject, environment, Programs.standard());
    }

    public static Effects of(Subject subject, Map<String, String> environment, Programs table) {
        return new Effects(subject, environment, table, false);
    }

    /** What the first words of a command do by themselves, whatever follows them. It depends on the disk, so it is kept only for this call. */
    public Effects ofPrefix(String words) {
        return prefixes.computeIfAbsent(
                words,
                _ -> new Effects(
                        new Subject(ToolCall.ofCommand(words), subject.site()),
                        reading.places.environment(),
                        reading.table,
                        true));
    }

    public static Effects ofPrefix(String words, Site site, Map<String, String> environment) {
        return new Effects(new Subject(ToolCall.ofCommand(words), site), environment, Programs.standard(), true);
    }

    /** Why a script with this flaw is an obstacle, as the end of a sentence. */
    public static String describe(Script.Flaw flaw) {
        return switch (flaw) {
            case SYNTAX -> "the command cannot be read with certainty";
            case TOO_LARGE -> "the command is too large or deep to read";
        };
    }

    public static boolean isSubcommand(Word word) {
        return Verbs.isSubcommand(word);
    }

    public Subject subject() {
        return subject;
    }

    public Places places() {
        return reading.places;
    }

    /** The outermost steps, in the order in which they run. */
    public List<Step> steps() {
        return steps;
    }

    /** With those inside them. */
    public List<Step> allSteps() {
        return all;
    }

    /** Every step that the call only may run. */
    public List<Step> guesses() {
        List<Step> guesses = new ArrayList<>();
        all.forEach(step -> step.guesses.forEach(guess -> guesses.addAll(guess.withInner())));
        for (int i = 0; i < guesses.size(); i++) {
            guesses.get(i).guesses.forEach(guess -> guesses.addAll(guess.withInner()));
        }
        return guesses;
    }

    public List<Effect> list() {
        return list;
    }

    /** Whether it has a command: a shell's, or the {@code command} of any other built-in tool. */
    public boolean runsCommand() {
        return runsCommand;
    }

    /** Each folder that a command may start in; empty when that cannot be told. */
    public Set<Path> start() {
        return start;
    }

    /** Every folder that the call works in, or reads or changes a file in, links resolved. */
    public Set<Path> folders() {
        Set<Path> folders = new LinkedHashSet<>();
        reading.folders.stream()
                .map(reading.places::real)
                .filter(Objects::nonNull)
                .forEach(folders::add);
        for (Effect effect : list()) {
            Path path = effect.place() == null ? null : effect.place().path();
            if (path != null) {
                folders.add(reading.places.isFolder(path) ? path : requireNonNullElse(path.getParent(), path));
            }
        }
        return folders;
    }

    /** Why only the exact call or the whole tool covers it, as the end of a sentence; null if its steps decide. */
    public @Nullable String obstacle() {
        return obstacle;
    }

    /** Whether it also runs code of which nothing can be seen. */
    public boolean isOpaque() {
        return reading.opaque || reading.pastLimit;
    }

    public boolean isPastLimit() {
        return reading.pastLimit;
    }

    public List<Source> sources() {
        return reading.sources;
    }

    /** What programs that are not known are given, and code that cannot be read. */
    public Mentions mentions() {
        return new Mentions(List.copyOf(reading.unread), reading.places);
    }

    /** Whether a command asks for more than its text says, as by leaving a sandbox. An unknown field may. */
    public boolean isWidened() {
        Tool tool = subject.call().tool();
        for (Map.Entry<String, JsonNode> field : subject.call().effectiveInput().properties()) {
            String name = field.getKey();
            boolean harmless = name.equals("command")
                    || (tool != null
                            && (tool.places().contains(name)
                                    || (tool.harmless().contains(name)
                                            && field.getValue().isValueNode())))
                    || (SANDBOX_FIELDS.contains(name) && !field.getValue().booleanValue(true));
            if (!harmless) {
                return true;
            }
        }
        return false;
    }

    List<Word> secrets() {
        return Stream.concat(
                        reading.secrets.stream().map(Reading.Secret::word), CredentialText.in(this, reading).stream())
                .toList();
    }

    private void readCommand() {
        Path cwd = subject.site().cwd();
        Tool tool = subject.call().tool();
        JsonNode input = subject.call().input();
        List<String> declared = tool == null ? List.of() : tool.places();
        List<String> fields = Stream.concat(Stream.of("dir_path"), declared.stream())
                .distinct()
                .filter(input::hasNonNull)
                .toList();
        // A tool that does not declare the field may well ignore it.
        boolean mayStayInCwd = fields.stream().noneMatch(declared::contains);
        List<Place> places = Stream.concat(
                        mayStayInCwd ? Stream.of("") : Stream.empty(),
                        fields.stream()
                                .flatMap(field ->
                                        ToolReader.spellings(
                                                tool, input.path(field).stringValue(""), cwd)
                                                .stream()))
                .flatMap(text -> reading.places.of(text, Set.of(cwd)).stream())
                .toList();
        // Agents that share a tool's name each heed only their own field, so with two the folder is not known.
        if (!places.contains(Place.UNKNOWN)
                && fields.size() < 2
                && fields.stream().allMatch(field -> input.path(field).isString())) {
            places.forEach(place -> start.add(requireNonNull(place.path())));
        }
        Set<Path> folders = new LinkedHashSet<>(start);
        // cd takes ".." out of the folder as the shell knows it, which may be through a link.
        if (mayStayInCwd && !start.isEmpty()) {
            folders.add(cwd.normalize());
        }
        reading.folders.addAll(folders);
        steps.addAll(
                ScriptReader.read(reading, subject.script(), new Context(new Span(0, 0), folders, null, false, 0)));
        if (!subject.isBash()) {
            reading.unread(Word.literal(subject.script().text()), folders);
        }
    }

    /** The disk cannot say where a path leads once the call has made a link or moved a folder on the way. */
    private void checkMoved(Step step) {
        boolean anywhere = reading.moved.size() > MAX_MOVED
                || step.words().stream().anyMatch(word -> word.value().contains("/.."));
        for (Effect effect : List.copyOf(step.effects)) {
            Place place = effect.place();
            Path path = place == null ? null : place.path();

            if (place != null
                    && path != null
                    && reading.moved.entrySet().stream()
                            .anyMatch(moved -> !moved.getValue().equals(step)
                                    && (anywhere
                                            || path.startsWith(moved.getKey())
                                            || (place.isPattern()
                                                    && moved.getKey().startsWith(path))))) {
                step.block("it uses a link or a folder that the same call puts in place");
                step.effects.add(Effect.at(effect.kind(), Place.UNKNOWN).doubted());
            }
        }
    }

    private @Nullable String findObstacle() {
        if (!subject.isShell()) {
            return runsCommand ? "it is not known how this tool runs its command" : null;
        }
        if (!subject.isBash()) {
            return "it may run in PowerShell or cmd, which read it differently";
        }
        if (isWidened()) {
            return "the call has a field that may change how it runs";
        }
        Script.Flaw flaw =
                reading.pastLimit ? Script.Flaw.TOO_LARGE : subject.script().flaw();
        return flaw == null ? null : describe(flaw);
    }
}
