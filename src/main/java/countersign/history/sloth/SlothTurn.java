package countersign.history.sloth;

import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Visible;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One prompt and its answer, each cut to {@value #MAX_TEXT} characters and otherwise as stored.
 *
 * @param at null when the stored text is not a time
 * @param tools the names of the tools that were called
 */
public record SlothTurn(@Nullable Instant at, String prompt, String response, List<String> tools) {
    public static final int MAX_TURNS = 200;
    public static final int MAX_TEXT = 20_000;

    static List<SlothTurn> latest(Tables tables, long conversation) {
        return tables.sql()
                .list(
                        "SELECT ts, substr(prompt, 1, ?1), substr(response, 1, ?1), tools FROM " + tables.turns()
                                + " WHERE conversation_id = ?2 ORDER BY id DESC LIMIT ?3",
                        row -> new SlothTurn(
                                Tables.time(row.getString(1)),
                                cut(row.getString(2)),
                                cut(row.getString(3)),
                                names(row.getString(4))),
                        MAX_TEXT + 1,
                        conversation,
                        MAX_TURNS)
                .reversed();
    }

    private static String cut(@Nullable String text) {
        return text == null ? "" : Visible.shorten(text, MAX_TEXT);
    }

    private static List<String> names(@Nullable String stored) {
        try {
            return stored == null
                    ? List.of()
                    : Json.parseLastKeyWins(stored)
                            .valueStream()
                            .filter(JsonNode::isString)
                            .map(name -> name.stringValue())
                            .toList();
        } catch (BadInput e) {
            // The names are only context, and the turn is worth showing without them.
            return List.of();
        }
    }
}
