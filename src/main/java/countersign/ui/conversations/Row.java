package countersign.ui.conversations;

import countersign.text.Words;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A conversation of either source, as the list shows it. Its texts are safe to show; {@code doing} is empty unless it is live. */
record Row(
        long number,
        String label,
        String origin,
        @Nullable Instant activeAt,
        State state,
        String doing,
        int allows,
        int denies) {
    enum State {
        LIVE,
        ENDED,
        /** Gaunt Sloth does not tell the console what is running. */
        UNKNOWN,
        /** Its grants cannot be read. */
        DAMAGED
    }

    boolean isInPlaceOf(Row other) {
        return number == other.number && Objects.equals(activeAt, other.activeAt);
    }

    String when() {
        return activeAt == null ? "" : Words.ago(activeAt, Instant.now());
    }

    String spoken() {
        return "%s, %s, %s%s, %s, %s"
                .formatted(
                        label,
                        origin,
                        state == State.LIVE ? "live, " + (doing.isEmpty() ? "" : doing + ", ") : "",
                        when(),
                        Words.count(allows, "grant"),
                        Words.count(denies, "refusal"));
    }
}
