package countersign.ui.reading;

import countersign.shell.Highlight;
import countersign.shell.Script;
import countersign.text.Json;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Colours for commands and for JSON. */
final class Highlighting {
    /** Nobody reads more than this by its colours. */
    private static final int MAX_COLOURED = 1 << 20;

    private Highlighting() {}

    static Listing of(Script script) {
        String text = script.text();
        if (script.highlights().isEmpty()) {
            return Listing.plain(text);
        }
        // Highlights nest with the outer first, so painting them in order leaves each character its innermost.
        var kinds = new Highlight.Kind[text.length()];
        script.highlights()
                .forEach(each ->
                        Arrays.fill(kinds, each.span().start(), each.span().end(), each.kind()));
        List<Listing.Span> spans = new ArrayList<>();
        for (int start = 0, end = 1; end <= kinds.length; end++) {
            if (end == kinds.length || kinds[end] != kinds[start]) {
                if (kinds[start] != null) {
                    spans.add(new Listing.Span(start, end, kinds[start].name().toLowerCase(Locale.ROOT)));
                }
                start = end;
            }
        }
        return new Listing(text, spans, List.of());
    }

    static Listing of(JsonNode input) {
        String text = Json.pretty(input);
        List<Listing.Span> spans = new ArrayList<>();
        for (int start = text.indexOf('"'); start >= 0 && start < MAX_COLOURED; ) {
            int end = start + 1;
            while (text.charAt(end) != '"') {
                end += text.charAt(end) == '\\' ? 2 : 1;
            }
            spans.add(new Listing.Span(start, ++end, text.startsWith(":", end) ? "key" : "string"));
            start = text.indexOf('"', end);
        }
        return new Listing(text, spans, List.of());
    }
}
