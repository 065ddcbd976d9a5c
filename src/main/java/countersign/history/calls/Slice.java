package countersign.history.calls;

import static java.util.stream.Collectors.joining;

import countersign.call.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The calls behind one figure of an {@link Overview}.
 *
 * @param until exclusive
 * @param danger null unless only dangerous calls are meant
 */
public record Slice(
        Instant from,
        Instant until,
        Set<Outcome.By> deciders,
        @Nullable Danger danger) {
    /** What came of a dangerous call. */
    public enum Danger {
        RAN,
        /** The agent was left to decide, and has not said that it ran. */
        UNSURE;

        /** Its value in a call's row, and its column among the counts. */
        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** As in the schema: calls are counted by the quarter of an hour, on which every time zone's day begins. */
    static final long QUARTER_MILLIS = 900_000;

    /** Both days are included. */
    static Slice of(LocalDate first, LocalDate last, ZoneId zone, Set<Outcome.By> deciders, @Nullable Danger danger) {
        return new Slice(
                first.atStartOfDay(zone).toInstant(),
                last.plusDays(1).atStartOfDay(zone).toInstant(),
                deciders,
                danger);
    }

    long firstQuarter() {
        return from.toEpochMilli() / QUARTER_MILLIS;
    }

    long lastQuarter() {
        return until.toEpochMilli() / QUARTER_MILLIS - 1;
    }

    /** As an SQL list. */
    String deciderKeys() {
        return deciders.stream().map(by -> "'" + by.key() + "'").sorted().collect(joining(", ", "(", ")"));
    }
}
