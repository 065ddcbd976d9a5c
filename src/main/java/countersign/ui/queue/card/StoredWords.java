package countersign.ui.queue.card;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.text.Visible;
import countersign.ui.common.GrantLabel;
import java.util.LinkedHashMap;
import java.util.List;

/** The entries of an answer in words that are safe to show. */
final class StoredWords {
    private static final int MAX_SENTENCE = 400;
    private static final int MAX_BRIEF_SUBJECT = 60;
    private static final int MAX_LISTED = 8;

    private StoredWords() {}

    /** For an allow, a line for each entry, which says where it stops. */
    static String whole(List<Entry> entries, Side side) {
        boolean allows = side == Side.ALLOW;
        return entries.stream()
                        .limit(MAX_LISTED)
                        .map(entry -> {
                            String meaning = allows ? EntryText.meaning(entry, Side.ALLOW) : "";
                            return (allows && entries.size() > 1 ? "• " : "")
                                    + Visible.line(meaning.isEmpty() ? EntryText.of(entry) : meaning, MAX_SENTENCE);
                        })
                        .collect(joining(allows ? "\n" : "; "))
                + unlisted(entries);
    }

    /** "Calls that read files, commit; commands starting with “git push”". */
    static String brief(List<Entry> entries) {
        return entries.stream()
                        .limit(MAX_LISTED)
                        .collect(groupingBy(
                                entry -> entry.type() == Entry.Type.EFFECT ? "Calls that" : EntryText.kind(entry),
                                LinkedHashMap::new,
                                mapping(StoredWords::fewWords, joining(", "))))
                        .entrySet()
                        .stream()
                        .map(kind -> kind.getKey() + " " + kind.getValue())
                        .reduce((text, next) -> text + "; " + GrantLabel.lowerFirst(next))
                        .orElse("")
                + unlisted(entries);
    }

    private static String fewWords(Entry entry) {
        return entry.type() == Entry.Type.EFFECT
                ? Visible.line(EntryText.may(entry.effect()) + EntryText.bounds(entry), MAX_SENTENCE)
                : "“" + Visible.line(EntryText.subject(entry), MAX_BRIEF_SUBJECT) + "”";
    }

    private static String unlisted(List<Entry> entries) {
        return entries.size() > MAX_LISTED ? " and " + (entries.size() - MAX_LISTED) + " more" : "";
    }
}
