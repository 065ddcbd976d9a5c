package countersign.ui.reading;

import countersign.shell.Highlight;
import countersign.shell.Script;
import countersign.text.Json;
import countersign.ui.code.Listing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Colours for commands and for JSON. */
final class Highlighting {
    /** Nobody reads more than this by its colours. */
    private static final int MAX_COLOURED = 1 << 20;

    private static final Map<Highlight.Kind, String> STYLES = Stream.of(Highlight.Kind.values())
            .collect(Collectors.toMap(kind -> kind, kind -> kind.name().toLowerCase(Locale.ROOT)));

    private Highlighting() {}

    /** A command with a danger is marked up to the end of its first line, so that a long script in it stays readable. */
    static Listing of(Script script, List<Danger> dangers) {
        String text = script.text();
        if (script.highlights().isEmpty() && dangers.isEmpty()) {
            return Listing.plain(text);
        }
        // Highlights nest with the outer first, so painting them in order leaves each character its innermost.
        var styles = new String[text.length()];
        script.highlights()
                .forEach(each ->
                        Arrays.fill(styles, each.span().start(), each.span().end(), STYLES.get(each.kind())));
        dangers.stream()
                .flatMap(danger -> danger.occurrences().stream())
                .map(each -> each.step().span())
                .distinct()
                .forEach(span -> {
                    for (int at = span.start(); at < span.end() && text.charAt(at) != '\n'; at++) {
                        styles[at] = Listing.DANGER;
                    }
                });
        List<Listing.Span> spans = new ArrayList<>();
        for (int start = 0, end = 1; end <= styles.length; end++) {
            if (end == styles.length || !Objects.equals(styles[end], styles[start])) {
                if (styles[start] != null) {
                    spans.add(new Listing.Span(start, end, styles[start]));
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
