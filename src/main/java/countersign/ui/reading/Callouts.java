package countersign.ui.reading;

import static java.util.stream.Collectors.joining;

import countersign.call.Hosts;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Gathers findings into one callout for each kind, so that no number of them can crowd out the call itself. */
final class Callouts {
    private static final int MAX_NAMED = 3;
    private static final int MAX_DETAIL = 70;
    /** What one line of the narrowest card holds. */
    private static final int MAX_WHOLE = 52;

    private static final int MAX_FIELDS = 4;
    private static final int MAX_LABEL = 40;

    private record Kind(Callout.Level level, String label) {}

    /** For each kind, what was found and where it first occurs. */
    private final Map<Kind, SequencedMap<String, Integer>> found = new LinkedHashMap<>();

    void add(Callout.Level level, String label, String what, int offset) {
        found.computeIfAbsent(new Kind(level, label), _ -> new LinkedHashMap<>())
                .putIfAbsent(what, offset);
    }

    void caution(String label, String what, int offset) {
        add(Callout.Level.CAUTION, label, what, offset);
    }

    /** Names the fields of the input that the listing does not show, and returns whether they all fit whole. */
    boolean fields(JsonNode input, Set<String> shown, Callout.Level level) {
        List<Map.Entry<String, JsonNode>> rest = input.propertyStream()
                .filter(field -> !shown.contains(field.getKey()))
                .toList();
        for (Map.Entry<String, JsonNode> field : rest) {
            if (rest.size() <= MAX_FIELDS) {
                add(level, field.getKey(), Json.compact(field.getValue()), Callout.NOWHERE);
            } else {
                caution("Further fields", field.getKey() + ": " + Json.compact(field.getValue()), Callout.NOWHERE);
            }
        }
        return rest.size() <= MAX_FIELDS
                && rest.stream()
                        .allMatch(field -> field.getKey().length() <= MAX_LABEL
                                && field.getKey().length()
                                                + Json.compact(field.getValue()).length()
                                        <= MAX_WHOLE);
    }

    /** Takes what the caller wants the person to know, and returns whether it fits whole. */
    boolean agentCautions(List<String> cautions) {
        cautions.forEach(text -> caution("From the agent", text, Callout.NOWHERE));
        return cautions.isEmpty()
                || (cautions.size() == 1 && cautions.getFirst().length() <= MAX_WHOLE);
    }

    /** An ordinary host that the summary names needs no note. */
    void hosts(String text, String summary) {
        List<String> named = List.of(summary.split("[ ,]+"));
        for (Hosts.Found host : Hosts.find(text)) {
            String canonical = host.canonical();
            if (canonical == null) {
                caution("Unclear address", host.written(), host.start());
            } else if (canonical.contains("xn--") || !canonical.equalsIgnoreCase(host.written())) {
                caution("Host is not what it seems", canonical, host.start());
            } else if (!named.contains(canonical)) {
                add(Callout.Level.NOTE, "Host", canonical, host.start());
            }
        }
    }

    void hiddenCharacters(String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int c = text.codePointAt(at);
            if (c != '\n' && c != '\t' && Visible.isHidden(c)) {
                caution("Hidden characters", Visible.escapeOf(c), at);
            }
        }
    }

    /** Dangers first, then cautions. Lines are named only where there is more than one. */
    List<Callout> in(Listing listing) {
        boolean numbered = listing.text().contains("\n");
        List<Callout> callouts = new ArrayList<>();
        found.forEach((kind, all) -> {
            String named = all.entrySet().stream()
                    .limit(MAX_NAMED)
                    .map(one -> Visible.line(one.getKey(), all.size() == 1 ? MAX_NAMED * MAX_DETAIL : MAX_DETAIL)
                            + (numbered ? line(listing, one.getValue()) : ""))
                    .collect(joining(", "));
            String more = all.size() > MAX_NAMED ? " and " + (all.size() - MAX_NAMED) + " more" : "";
            callouts.add(new Callout(
                    kind.level(),
                    Visible.line(kind.label(), MAX_LABEL),
                    named + more,
                    all.firstEntry().getValue()));
        });
        callouts.sort(Comparator.comparing(Callout::level));
        return callouts;
    }

    private static String line(Listing listing, int offset) {
        String label = offset == Callout.NOWHERE ? "" : listing.labelAt(offset);
        return label.isEmpty() ? "" : " (line " + label + ")";
    }
}
