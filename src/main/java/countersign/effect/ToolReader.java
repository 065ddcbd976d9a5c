package countersign.effect;

import static java.util.Objects.requireNonNull;

import countersign.call.Patch;
import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import countersign.call.ToolCall;
import countersign.effect.place.Place;
import countersign.effect.program.Role;
import countersign.shell.Braces;
import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the call of a tool that runs no command into one step. */
final class ToolReader {

    /** Another field with such a name may say where else an edit goes. */
    private static final Pattern PLACE_FIELD = Pattern.compile("(?i)path|dir|dest|target|cwd");

    /** A tool that is not known has no fixed shape, so names have to do. */
    private static final Pattern MAY_BE_PLACE = Pattern.compile("(?i)path|file|dir|source|dest|target");

    private static final Pattern WRITING =
            Pattern.compile("(?i)write|edit|create|move|rename|copy|delete|patch|append|replace|save");
    private static final Pattern READING = Pattern.compile("(?i)read|view|open|cat|get|grep|search|list|upload");
    private static final Set<String> PATCH_FIELDS = Set.of("command", "input", "patch", "patchText");
    private static final String UNCERTAIN = "it is not certain which files it edits";

    private final Reading reading;
    private final ToolCall call;
    private final JsonNode input;
    private final Path cwd;
    private final Step step;
    private final PathReader paths;

    private ToolReader(Reading reading, Subject subject) {
        this.reading = reading;
        this.call = subject.call();
        this.input = call.input();
        this.cwd = subject.site().cwd();
        this.step = new Step(Step.Kind.TOOL, new Span(0, 0), List.of(Word.literal(call.name())), Set.of(cwd));
        this.paths = new PathReader(reading, step);
    }

    static Step read(Reading reading, Subject subject) {
        var reader = new ToolReader(reading, subject);
        Tool tool = subject.call().tool();
        switch (tool == null ? Job.OTHER : tool.job()) {
            case READ, SEARCH, LIST -> reader.look(requireNonNull(tool));
            case WRITE, EDIT, MAKE_FOLDER, MOVE, DELETE, DELETE_FOLDER -> reader.change(requireNonNull(tool));
            case PATCH -> reader.patch();
            case FETCH -> Addresses.fetch(subject.hosts(), reader.step);
            case SHELL, COMMAND, POWERSHELL, OTHER -> reader.unknown();
        }
        return reader.step;
    }

    static void patch(Patch patch, boolean doubtful, Step step, PathReader paths) {
        for (String path : patch.paths()) {
            Stream.of(path, Patch.trimmed(path)).distinct().forEach(each -> paths.read(Role.WRITE, Word.literal(each)));
        }
        if (doubtful || patch.doubtful() || patch.paths().isEmpty()) {
            uncertain(step);
        }
    }

    /** The paths that the tool may take this one for. Any tool may trim it. */
    static List<String> spellings(@Nullable Tool tool, String written, Path cwd) {
        Set<String> all = new LinkedHashSet<>(List.of(written, Patch.trimmed(written)));
        if (tool != null) {
            tool.spellings().forEach(spelling -> all.addAll(spelling.of(written, cwd)));
        }
        return List.copyOf(all);
    }

    private void look(Tool tool) {
        Role role = tool.job() == Job.READ ? Role.READ : tool.job() == Job.SEARCH ? Role.SEARCH : Role.LIST;
        List<String> named = texts(tool, tool.places());
        List<String> filters = texts(tool, tool.filters());
        List<String> folders = named.isEmpty() && (role != Role.READ || !filters.isEmpty()) ? List.of(".") : named;
        folders.forEach(
                path -> paths.read(filters.isEmpty() || role != Role.READ ? role : Role.LIST, Word.literal(path)));
        for (String filter : filters) {
            if (role == Role.SEARCH) {
                paths.filter(Word.literal(filter));
            }
            if (role != Role.SEARCH || filter.contains("/")) {
                Set<Path> from = folders.stream()
                        .map(RealPath::parse)
                        .filter(Objects::nonNull)
                        .map(cwd::resolve)
                        .collect(Collectors.toSet());
                for (Word pattern : Braces.expand(List.of(Word.of(step.span(), filter, Word.BARE)))) {
                    reading.places
                            .of(
                                    pattern.hasWildcard()
                                            ? pattern.marked(Word.BARE, Word.FOUND)
                                            : pattern.marked(Word.BARE, Word.QUOTED),
                                    from)
                            .forEach(place -> paths.read(role, place));
                }
            }
        }
        if (others(tool) || folders.isEmpty()) {
            step.effects.add(Effect.at(EffectKind.READ, Place.UNKNOWN).doubted());
            step.block("it is not certain which files it reads");
        }
    }

    private void change(Tool tool) {
        List<String> named = texts(tool, tool.places());
        Role role = switch (tool.job()) {
            case MOVE -> Role.REMOVE;
            case MAKE_FOLDER -> Role.NEW_FOLDER;
            case DELETE_FOLDER ->
                input.path("recursive").booleanValue(true) && input.has("recursive") ? Role.ERASE : Role.REMOVE;
            default -> Role.WRITE;
        };
        List<Place> all = named.stream()
                .flatMap(path ->
                        (path.isEmpty() ? List.of(Place.UNKNOWN) : reading.places.of(path, step.folders())).stream())
                .toList();
        all.forEach(place -> paths.read(role, place));
        if (tool.job() == Job.MOVE) {
            all.forEach(target -> paths.abandon(all, target));
        }
        if (others(tool)) {
            guess(
                    Role.WRITE,
                    name -> PLACE_FIELD.matcher(name).find() && !tool.places().contains(name));
            uncertain(step);
        } else if (named.isEmpty()) {
            step.block(UNCERTAIN);
        }
    }

    /** Whether a field that may name a place holds no path, or is not one of the tool's. */
    private boolean others(Tool tool) {
        return input.propertyStream()
                .anyMatch(field -> tool.places().contains(field.getKey())
                        ? !field.getValue().isNull()
                                && !values(field.getValue()).allMatch(JsonNode::isString)
                        : PLACE_FIELD.matcher(field.getKey()).find());
    }

    private void patch() {
        Collection<JsonNode> texts = input.isObject() ? input.values() : List.of(input);
        boolean doubtful = texts.size() != 1 || !PATCH_FIELDS.containsAll(input.propertyNames());
        texts.forEach(text -> patch(Patch.read(text.stringValue("")), doubtful, step, paths));
        if (texts.isEmpty()) {
            uncertain(step);
        }
    }

    private void unknown() {
        step.add(EffectKind.RUN);
        boolean writes = WRITING.matcher(call.name()).find();
        if (writes || READING.matcher(call.name()).find()) {
            guess(writes ? Role.WRITE : Role.SEARCH, MAY_BE_PLACE.asPredicate());
        }
    }

    private void guess(Role role, Predicate<String> field) {
        var scratch = new Step(Step.Kind.TOOL, step.span(), List.of(), step.folders());
        for (String path :
                texts(null, input.propertyNames().stream().filter(field).toList())) {
            if (!path.contains("\n") && RealPath.parse(path) != null) {
                new PathReader(reading, scratch).read(role, Word.literal(path));
            }
        }
        scratch.effects.forEach(effect -> step.effects.add(effect.doubted()));
    }

    private static void uncertain(Step step) {
        step.effects.add(Effect.at(EffectKind.WRITE, Place.UNKNOWN).doubted());
        step.block(UNCERTAIN);
    }

    private List<String> texts(@Nullable Tool tool, List<String> fields) {
        return fields.stream()
                .map(input::path)
                .flatMap(ToolReader::values)
                .filter(JsonNode::isString)
                .flatMap(value -> spellings(tool, value.stringValue(), cwd).stream())
                .distinct()
                .toList();
    }

    private static Stream<JsonNode> values(JsonNode value) {
        return value.isArray() ? value.valueStream() : Stream.of(value);
    }
}
