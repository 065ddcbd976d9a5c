package countersign.ui.reading;

import countersign.call.FileEdit;
import countersign.call.Patch;
import countersign.call.ToolCall;
import countersign.text.Json;
import countersign.ui.code.Listing;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Any agent's edit or patch, as a diff or in a few words. Only the card's diff touches the disk. */
public final class Edits {
    private Edits() {}

    /** The change by itself, for a call whose files have moved on since. Empty if the call is no edit of a known shape. */
    public static Optional<Listing> diff(ToolCall call, Path cwd) {
        return FileEdit.of(call).map(edit -> {
            Listing diff = EditListing.of(edit, new OnDisk.Folder(cwd, false), new Callouts());
            return withOtherFields(diff, call.input(), edit.fields());
        });
    }

    /** "src/cart.js +2 −1"; for a call that is no edit, its own gist. Not escaped or cut. */
    public static String gist(ToolCall call, Path cwd) {
        return FileEdit.of(call)
                .map(edit -> edit.changes().stream()
                                .flatMap(Edits::paths)
                                .distinct()
                                .map(path -> OnDisk.shortened(path, cwd))
                                .collect(Collectors.joining(", "))
                        + size(EditListing.of(edit, new OnDisk.Folder(cwd, false), new Callouts())))
                .orElseGet(() -> call.command() == null ? OnDisk.shortened(call.gist(), cwd) : call.gist());
    }

    /** The listing, and below it what it leaves out of the input. */
    static Listing withOtherFields(Listing listing, JsonNode input, Set<String> shown) {
        JsonNode rest =
                input instanceof ObjectNode all ? Json.object().setAll(all).without(shown) : Json.object();
        return rest.isEmpty() ? listing : listing.followedBy("With these fields", Highlighting.of(rest));
    }

    private static Stream<String> paths(FileEdit.Change change) {
        return switch (change) {
            case FileEdit.Write write -> Stream.of(write.path());
            case FileEdit.Replace replace -> Stream.of(replace.path());
            case FileEdit.Insert insert -> Stream.of(insert.path());
            case FileEdit.Cell cell -> Stream.of(cell.path());
            case FileEdit.Patched(String text) ->
                OnDisk.isComparable(text) ? Patch.read(text).paths().stream() : Stream.of("a very large patch");
        };
    }

    private static String size(Listing diff) {
        List<String> styles = diff.margins().stream().map(Listing.Margin::style).toList();
        long added = styles.stream().filter(Listing.ADDED::equals).count();
        long removed = styles.stream().filter(Listing.REMOVED::equals).count();
        return (added == 0 ? "" : " +" + added) + (removed == 0 ? "" : " −" + removed);
    }
}
