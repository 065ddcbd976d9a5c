package countersign.ui.reading;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Patch;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A Codex patch, every line of it, with each hunk placed in the file on disk. */
final class PatchListing {
    /** Each file costs a read from the disk. */
    private static final int MAX_FILES = 50;

    /** Comparisons of lines, in the worst case. No other card can be shown while this one is worked out. */
    private static final long MAX_COMPARISONS = 50_000_000;

    private final OnDisk.Folder folder;
    private final DiffWriter out = new DiffWriter();
    private final List<String> hunk = new ArrayList<>();
    private List<String> file = List.of();
    private boolean adding;
    private boolean compared = true;
    private int position;
    private int shift;
    private int files;
    private long comparisons;

    private PatchListing(OnDisk.Folder folder) {
        this.folder = folder;
    }

    static Listing of(OnDisk.Folder folder, String patch, Callouts findings) {
        if (!OnDisk.isComparable(patch)) {
            return Listing.plain(patch);
        }
        List<Patch.Line> lines = Patch.read(patch).lines();
        for (Patch.Line line : lines) {
            if (line.indented()) {
                findings.caution(
                        "Unclear patch", "an indented *** line may or may not start another file", line.offset());
                return Listing.plain(patch);
            }
        }
        var listing = new PatchListing(folder);
        lines.forEach(listing::read);
        listing.endHunk(false);
        return listing.out.listing();
    }

    private void read(Patch.Line line) {
        String text = line.text();
        if (line.kind() != Patch.Kind.CHANGE) {
            endHunk(line.kind() == Patch.Kind.END_OF_FILE);
        }
        switch (line.kind()) {
            case CHANGE -> hunk.add(text.isEmpty() ? " " : text);
            case ADD -> begin("Add", text);
            case UPDATE -> begin("Update", text);
            case DELETE -> begin("Delete", text);
            case MOVE -> {
                OnDisk disk = onDisk(text);
                out.heading(disk.heading(folder, disk.exists() ? "Move over" : "Move to", text));
            }
            case END_OF_FILE, OTHER -> {
                // A bare @@ only parts one hunk from the next.
                if (!text.strip().equals("@@") || !out.endsWithHeading()) {
                    out.remark(text);
                }
                if (text.startsWith("@@ ") && !text.substring(2).isBlank()) {
                    seek(text.substring(2).strip());
                }
            }
            case FRAME -> {}
        }
    }

    private OnDisk onDisk(String path) {
        compared = ++files <= MAX_FILES && out.hasRoom();
        return compared ? folder.read(path) : new OnDisk(null, false, "not compared");
    }

    /** The hunk is looked for only below the line that its {@code @@} names. */
    private void seek(String anchor) {
        position = !canSearchFor(1)
                ? file.size()
                : IntStream.range(position, file.size())
                                .filter(i -> file.get(i).strip().equals(anchor))
                                .findFirst()
                                .orElse(file.size() - 1)
                        + 1;
    }

    private boolean canSearchFor(int lines) {
        comparisons += (long) lines * (file.size() - position);
        return comparisons <= MAX_COMPARISONS;
    }

    private void begin(String action, String path) {
        OnDisk disk = onDisk(path);
        adding = action.equals("Add");
        file = DiffWriter.lines(requireNonNullElse(disk.text(), "").replace("\r\n", "\n"));
        position = shift = 0;
        out.heading(disk.heading(folder, adding && disk.exists() ? "Overwrite" : action, path));
        if (!action.equals("Update")) {
            IntStream.range(0, file.size()).forEach(i -> out.line('-', file.get(i), i + 1));
        }
    }

    private void endHunk(boolean atEnd) {
        if (hunk.isEmpty()) {
            return;
        }
        List<String> expected = hunk.stream()
                .filter(line -> line.charAt(0) != '+')
                .map(line -> line.substring(1))
                .toList();
        int from = adding ? 0 : atEnd ? Math.max(position, file.size() - expected.size()) : position;
        int found = adding
                ? 0
                : expected.isEmpty() || !canSearchFor(expected.size())
                        ? -1
                        : Collections.indexOfSubList(file.subList(from, file.size()), expected);
        if (found < 0 && folder.compared()) {
            out.remark(
                    expected.isEmpty()
                            ? "Added at the end of the file."
                            : comparisons > MAX_COMPARISONS || !compared
                                    ? "Not compared with the file on disk."
                                    : "These lines are not in the file on disk as written.");
        }
        int at = from + found;
        for (String line : hunk) {
            char sign = line.charAt(0);
            out.line(sign, line.substring(1), found < 0 ? 0 : at + 1 + (sign == '+' ? shift : 0));
            at += sign == '+' ? 0 : 1;
            shift += sign == '+' ? 1 : sign == '-' ? -1 : 0;
        }
        position = found < 0 || adding ? position : at;
        hunk.clear();
    }
}
