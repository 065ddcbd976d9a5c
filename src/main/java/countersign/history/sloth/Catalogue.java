package countersign.history.sloth;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conversations of a store as far as a list or a search has read them. It stands in for an index, which may not be added there. */
final class Catalogue {
    private static final int BATCH = 200;

    private final StoreFiles files;
    private final RecordFiles records;
    private final List<Line> lines = new ArrayList<>();
    private @Nullable Iterator<Listing.Row> unread;

    Catalogue(StoreFiles files, RecordFiles records) {
        this.files = files;
        this.records = records;
    }

    /** {@code words} are those of {@link SearchText#words}. */
    synchronized List<SlothConversation> page(
            List<String> words, @Nullable String project, boolean withGrantsOnly, long highest, int limit) {
        List<SlothConversation> found = new ArrayList<>();
        for (int i = 0; found.size() < limit && (i < lines.size() || readAnother()); i++) {
            Line line = lines.get(i);
            if (line.row.index().id() <= highest && (project == null || project.equals(line.row.project()))) {
                SlothConversation conversation = line.current();
                if ((!withGrantsOnly || conversation.mayHoldGrants()) && line.mentions(conversation, words)) {
                    found.add(conversation);
                }
            }
        }
        return found;
    }

    private boolean readAnother() {
        Iterator<Listing.Row> rows = unread != null
                ? unread
                : new Listing(
                                files,
                                lines.isEmpty()
                                        ? Long.MAX_VALUE
                                        : lines.getLast().row.index().id() - 1,
                                BATCH)
                        .rows()
                        .iterator();
        // A pass that fails cannot be taken up again, so the next attempt starts a new one.
        unread = null;
        boolean more = rows.hasNext() && lines.add(new Line(rows.next()));
        unread = rows;
        return more;
    }

    private final class Line {
        private final Listing.Row row;
        private @Nullable Copies copies;
        private @Nullable String text;

        Line(Listing.Row row) {
            this.row = row;
        }

        /** A record file can change while the index does not. */
        SlothConversation current() {
            Copies now = records.readCached(row.index());
            if (copies == null || !copies.sameAs(now)) {
                copies = now;
                text = null;
            }
            return row.with(now);
        }

        boolean mentions(SlothConversation conversation, List<String> words) {
            if (words.isEmpty()) {
                return true;
            }
            if (text == null) {
                text = conversation.searchText();
            }
            return words.stream().allMatch(text::contains);
        }
    }
}
