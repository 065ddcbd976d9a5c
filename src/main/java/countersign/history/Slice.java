package countersign.history;

import static java.util.stream.Collectors.joining;

import countersign.call.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Set;

/**
 * The calls behind one figure of an {@link Overview}.
 *
 * @param until exclusive
 * @param dangers whether only dangerous calls that ran are meant
 */
public record Slice(Instant from, Instant until, Set<Outcome.By> deciders, boolean dangers) {
    /** As in the schema: calls are counted by the quarter of an hour, on which every time zone's day begins. */
    private static final long QUARTER_MILLIS = 900_000;

    /** Both days are included. */
    static Slice of(LocalDate first, LocalDate last, ZoneId zone, Set<Outcome.By> deciders, boolean dangers) {
        return new Slice(
                first.atStartOfDay(zone).toInstant(),
                last.plusDays(1).atStartOfDay(zone).toInstant(),
                deciders,
                dangers);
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
