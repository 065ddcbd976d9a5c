package countersign.ui.reading;

import static java.util.Objects.requireNonNullElse;

import countersign.call.FileEdit;
import countersign.call.FileEdit.Replace;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An edit as a diff: against the file on disk where it can be placed there, else on its own. */
final class EditListing {
    /** Each edit costs a pass over the whole file. */
    private static final int MAX_EDITS = 500;

    /** Comparisons of characters, in the worst case. No other card can be shown while this one is worked out. */
    private static final long MAX_COMPARISONS = 2_000_000_000;

    private final OnDisk.Folder folder;
    private final Callouts findings;
    private long comparisons;

    private EditListing(OnDisk.Folder folder, Callouts findings) {
        this.folder = folder;
        this.findings = findings;
    }

    static Listing of(FileEdit edit, OnDisk.Folder folder, Callouts findings) {
        List<FileEdit.Change> changes = edit.changes();
        var listing = new EditListing(
                new OnDisk.Folder(folder.path(), folder.compared() && changes.size() <= MAX_EDITS), findings);
        List<Listing> parts = new ArrayList<>();
        long size = 0;
        for (int i = 0; i < changes.size(); i++) {
            Listing part = switch (changes.get(i)) {
                case FileEdit.Patched(String text) -> PatchListing.of(folder, text, findings);
                case FileEdit.Write write -> listing.write(write);
                case FileEdit.Insert insert -> listing.insert(insert);
                case FileEdit.Cell cell -> listing.cell(cell);
                case Replace first -> {
                    List<Replace> run = new ArrayList<>(List.of(first));
                    while (i + 1 < changes.size()
                            && changes.get(i + 1) instanceof Replace next
                            && next.path().equals(first.path())) {
                        run.add(next);
                        i++;
                    }
                    yield listing.replace(first.path(), run);
                }
            };
            parts.add(part);
            size += part.text().length();
            // Each further file could bring in all that it holds.
            if (size > OnDisk.MAX_BYTES / 16) {
                listing = new EditListing(new OnDisk.Folder(folder.path(), false), findings);
            }
        }
        return parts.size() == 1 ? parts.getFirst() : Listing.concat(parts);
    }

    private Listing write(FileEdit.Write write) {
        OnDisk disk = folder.read(write.path());
        String heading = disk.heading(folder, disk.exists() ? "Overwrite" : "Write", write.path());
        if (!OnDisk.isComparable(write.content())) {
            return tooLarge(heading, write.content());
        }
        var out = new DiffWriter();
        out.heading(heading);
        if (disk.text() == null && write.content().isEmpty()) {
            out.remark("An empty file.");
        } else {
            out.diff(requireNonNullElse(disk.text(), ""), write.content());
        }
        return out.listing();
    }

    private Listing insert(FileEdit.Insert insert) {
        OnDisk disk = folder.read(insert.path());
        String heading = disk.heading(folder, "Edit", insert.path());
        if (!OnDisk.isComparable(insert.text())) {
            return tooLarge(heading, insert.text());
        }
        var out = new DiffWriter();
        out.heading(heading);
        out.remark(
                insert.afterLine() == Integer.MAX_VALUE
                        ? "Added at the end of the file."
                        : insert.afterLine() == 0
                                ? "Added at the start of the file."
                                : "Added after line " + insert.afterLine() + ".");
        out.alone("", insert.text());
        return out.listing();
    }

    private Listing cell(FileEdit.Cell cell) {
        String heading = "Edit a cell of " + OnDisk.shortened(cell.path(), folder.path());
        if (!OnDisk.isComparable(cell.text())) {
            return tooLarge(heading, cell.text());
        }
        var out = new DiffWriter();
        out.heading(heading);
        out.remark("What the cell holds now is not shown.");
        out.alone("", cell.text());
        return out.listing();
    }

    private Listing replace(String path, List<Replace> edits) {
        OnDisk disk = folder.read(path);
        String heading = disk.heading(folder, "Edit", path);
        var all = new StringBuilder();
        edits.forEach(edit -> all.append(edit.everywhere() ? "Replace every:\n" : "Replace:\n")
                .append(edit.old())
                .append("\nWith:\n")
                .append(edit.text())
                .append('\n'));
        if (!OnDisk.isComparable(all.toString())) {
            return tooLarge(heading, all.toString());
        }
        var out = new DiffWriter();
        out.heading(heading);
        // The agents match against LF and keep the file's own line ends.
        String before = disk.text() == null ? null : disk.text().replace("\r\n", "\n");
        String after = before;
        for (int i = 0; i < edits.size() && after != null; i++) {
            comparisons += (long) after.length() * edits.get(i).old().length();
            after = comparisons > MAX_COMPARISONS ? null : replaced(after, edits.get(i));
        }
        if (before != null && after != null && OnDisk.hasFewLines(after)) {
            out.diff(before, after);
            return out.listing();
        }
        if (folder.compared()) {
            out.remark("This cannot be placed in the file, so it is shown on its own.");
        }
        for (int i = 0; i < edits.size(); i++) {
            if (i > 0) {
                out.remark("⋯");
            }
            out.alone(edits.get(i).old(), edits.get(i).text());
            if (edits.get(i).everywhere()) {
                out.remark("Everywhere that it occurs.");
            }
        }
        return out.listing();
    }

    private Listing tooLarge(String heading, String text) {
        findings.add(Callout.Level.NOTE, "Too large for a diff", heading, Callout.NOWHERE);
        return Listing.plain(text);
    }

    /** Every occurrence, which is the most that any of the tools would change; null if there is none, or too many. */
    private static @Nullable String replaced(String text, Replace edit) {
        String old = edit.old();
        long occurrences =
                old.isEmpty() ? 0 : (text.length() - text.replace(old, "").length()) / old.length();
        return occurrences == 0 || text.length() + occurrences * edit.text().length() > 2L * OnDisk.MAX_BYTES
                ? null
                : text.replace(old, edit.text());
    }
}
