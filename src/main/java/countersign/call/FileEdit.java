package countersign.call;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * The text that a call would put into files, whichever agent's tool it is of. It is for showing, and decides nothing.
 *
 * @param fields those of the input that the changes stand for in full
 */
public record FileEdit(List<Change> changes, Set<String> fields) {
    /** What agents call the field that makes a replacement apply to every match. */
    public static final List<String> EVERYWHERE = List.of("replace_all", "replaceAll");

    /** An item of a list of replacements may name a file of its own, as ACP's do. */
    private static final String OWN_PATH = "path";

    public sealed interface Change {}

    public record Write(String path, String content) implements Change {}

    public record Replace(String path, String old, String text, boolean everywhere) implements Change {}

    /** {@code afterLine} is {@link Integer#MAX_VALUE} for the end of the file. */
    public record Insert(String path, int afterLine, String text) implements Change {}

    public record Cell(String path, String text) implements Change {}

    /** In the format of {@link Patch}. */
    public record Patched(String text) implements Change {}

    /** Empty unless the input has exactly one of the shapes that its tool declares, so no other field can pose as the change. */
    public static Optional<FileEdit> of(ToolCall call) {
        Tool tool = call.tool();
        JsonNode input = call.effectiveInput();
        if (tool == null) {
            return Optional.empty();
        }
        if (tool.job() == Tool.Job.PATCH) {
            JsonNode text = input.isObject() && input.size() == 1
                    ? input.values().iterator().next()
                    : input;
            return text.isString()
                    ? Optional.of(
                            new FileEdit(List.of(new Patched(text.stringValue())), Set.copyOf(input.propertyNames())))
                    : Optional.empty();
        }
        List<String> places = tool.places().stream().filter(input::has).toList();
        String path = places.size() == 1 ? input.path(places.getFirst()).stringValue("") : "";
        if (path.isEmpty()) {
            return Optional.empty();
        }
        if (tool.job() == Tool.Job.WRITE && input.path("content").isString()) {
            return Optional.of(new FileEdit(
                    List.of(new Write(path, input.path("content").stringValue())),
                    Set.of(places.getFirst(), "content")));
        }
        List<FileEdit> fitting = tool.edits().stream()
                .flatMap(shape -> read(shape, input, places.getFirst()).stream())
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.getFirst()) : Optional.empty();
    }

    private static Optional<FileEdit> read(EditFields shape, JsonNode input, String pathField) {
        String path = input.path(pathField).stringValue();
        Set<String> fields = new HashSet<>(List.of(shape.text(), pathField));
        if (shape.place() != null) {
            fields.add(shape.place());
        }
        if (shape.kind() == EditFields.Kind.REPLACE) {
            fields.addAll(EVERYWHERE);
        }
        if (shape.list() == null) {
            return change(shape, input, path).map(change -> new FileEdit(List.of(change), fields));
        }
        JsonNode items = input.path(shape.list());
        List<Change> changes = new ArrayList<>();
        for (JsonNode item : items.isArray() ? items.values() : List.<JsonNode>of()) {
            boolean ownFile = item.path("type").stringValue("").equals("diff")
                    && item.path(OWN_PATH).isString();
            boolean known = item.propertyNames().stream()
                    .allMatch(name -> (ownFile && (name.equals("type") || name.equals(OWN_PATH)))
                            || (fields.contains(name) && !name.equals(pathField)));
            Optional<Change> change = ownFile
                            && !item.hasNonNull(shape.place())
                            && item.path(shape.text()).isString()
                    ? Optional.of(new Write(
                            item.path(OWN_PATH).stringValue(),
                            item.path(shape.text()).stringValue()))
                    : change(shape, item, ownFile ? item.path(OWN_PATH).stringValue() : path);
            if (!known || change.isEmpty()) {
                return Optional.empty();
            }
            changes.add(change.get());
        }
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(new FileEdit(changes, Set.of(pathField, shape.list())));
    }

    private static Optional<Change> change(EditFields shape, JsonNode input, String path) {
        if (!input.path(shape.text()).isString()) {
            return Optional.empty();
        }
        String text = input.path(shape.text()).stringValue();
        if (shape.kind() == EditFields.Kind.CELL) {
            return Optional.of(new Cell(path, text));
        }
        JsonNode place = input.path(requireNonNull(shape.place()));
        if (shape.kind() == EditFields.Kind.REPLACE) {
            return place.isString()
                    ? Optional.of(new Replace(
                            path,
                            place.stringValue(),
                            text,
                            EVERYWHERE.stream()
                                    .anyMatch(field -> input.path(field).booleanValue(false))))
                    : Optional.empty();
        }
        int line = place.stringValue("").equals("end") ? Integer.MAX_VALUE : place.isInt() ? place.intValue() : -1;
        return line < 0 ? Optional.empty() : Optional.of(new Insert(path, line, text));
    }
}
