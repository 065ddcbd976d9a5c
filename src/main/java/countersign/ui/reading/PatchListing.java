package countersign.ui.reading;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Subject;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A Codex patch, every line of it, with each hunk placed in the file on disk. */
final class PatchListing {
    /** Each is read from the disk. */
    private static final int MAX_FILES = 50;

    private static final Pattern HEADER =
            Pattern.compile("\\*\\*\\* (Add|Update|Delete) File:\\s?(.*)", Pattern.DOTALL);

    private final Subject subject;
    private final DiffWriter out = new DiffWriter();
    private final List<String> hunk = new ArrayList<>();
    private List<String> file = List.of();
    private boolean adding;
    private int position;
    private int shift;
    private int files;

    private PatchListing(Subject subject) {
        this.subject = subject;
    }

    static Listing of(Subject subject, String patch) {
        if (patch.length() > OnDisk.MAX_BYTES) {
            return Listing.plain(patch);
        }
        var listing = new PatchListing(subject);
        DiffWriter.lines(patch).forEach(listing::read);
        listing.endHunk();
        return listing.out.listing();
    }

    private void read(String line) {
        Matcher header = HEADER.matcher(line.strip());
        if (!header.matches() && (line.isEmpty() || " +-".indexOf(line.charAt(0)) >= 0)) {
            hunk.add(line.isEmpty() ? " " : line);
            return;
        }
        endHunk();
        if (header.matches()) {
            begin(header.group(1), header.group(2));
        } else if (line.startsWith("*** Move to:")) {
            out.heading(line.substring("*** ".length()));
        } else if (!line.equals("*** Begin Patch") && !line.equals("*** End Patch")) {
            out.remark(line);
        }
    }

    private void begin(String action, String path) {
        OnDisk disk = ++files > MAX_FILES ? new OnDisk(null, "not compared") : OnDisk.read(subject, path);
        adding = action.equals("Add");
        file = DiffWriter.lines(requireNonNullElse(disk.text(), "").replace("\r\n", "\n"));
        position = shift = 0;
        out.heading(disk.heading(subject, adding && disk.text() != null ? "Overwrite" : action, path));
        if (!action.equals("Update")) {
            IntStream.range(0, file.size()).forEach(i -> out.line('-', file.get(i), i + 1));
        }
    }

    private void endHunk() {
        List<String> expected = hunk.stream()
                .filter(line -> line.charAt(0) != '+')
                .map(line -> line.substring(1))
                .toList();
        int found = adding
                ? 0
                : expected.isEmpty() ? -1 : Collections.indexOfSubList(file.subList(position, file.size()), expected);
        if (found < 0 && !expected.isEmpty()) {
            out.remark("These lines are not in the file on disk as written.");
        }
        int at = position + found;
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
