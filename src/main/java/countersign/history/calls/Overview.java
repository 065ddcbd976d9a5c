package countersign.history.calls;

import countersign.call.Outcome;
import countersign.history.db.Database;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The calls of some days in figures. They come from counts that the database keeps, so their cost does not grow with
 * the number of calls.
 *
 * @param days oldest first, none left out
 * @param dangers how many dangerous calls ran unasked
 * @param unsure how many more may have
 * @param unclassed how many unasked calls have no recorded effects, so that they may be dangerous too
 */
public record Overview(ZoneId zone, List<Day> days, long dangers, long unsure, long unclassed) {
    public static final Set<Outcome.By> ANYONE = Set.of(Outcome.By.values());

    /** What ends a call that was put to the person, whether or not they answered. */
    public static final Set<Outcome.By> ASKED =
            Set.of(Outcome.By.HUMAN, Outcome.By.TERMINAL, Outcome.By.EXPIRED, Outcome.By.CLOSED, Outcome.By.WITHDRAWN);

    private static final Set<Outcome.By> UNASKED = ANYONE.stream()
            .filter(by -> !ASKED.contains(by) && by != Outcome.By.UNKNOWN)
            .collect(Collectors.toUnmodifiableSet());

    public record Day(LocalDate date, Map<Outcome.By, Long> counts) {
        public long calls(Set<Outcome.By> deciders) {
            return deciders.stream()
                    .mapToLong(by -> counts.getOrDefault(by, 0L))
                    .sum();
        }
    }

    private record Count(Outcome.By by, long calls, long dangers, long unsure, long unclassed) {}

    /** Of {@code length} days that end with {@code last}. Throws {@link countersign.grant.StoreFailure} on failure. */
    public static Overview read(Database database, LocalDate last, int length, ZoneId zone) {
        List<Day> days = new ArrayList<>();
        long dangers = 0;
        long unsure = 0;
        long unclassed = 0;
        for (LocalDate date = last.minusDays(length - 1L); !date.isAfter(last); date = date.plusDays(1)) {
            Map<Outcome.By, Long> counts = new EnumMap<>(Outcome.By.class);
            for (Count count : counts(database, Slice.of(date, date, zone, ANYONE, null))) {
                counts.put(count.by(), count.calls());
                if (UNASKED.contains(count.by())) {
                    dangers += count.dangers();
                    unsure += count.unsure();
                    unclassed += count.unclassed();
                }
            }
            days.add(new Day(date, counts));
        }
        return new Overview(zone, days, dangers, unsure, unclassed);
    }

    public long calls(Set<Outcome.By> deciders) {
        return days.stream().mapToLong(day -> day.calls(deciders)).sum();
    }

    public Slice slice(Set<Outcome.By> deciders) {
        return Slice.of(days.getFirst().date(), days.getLast().date(), zone, deciders, null);
    }

    public Slice slice(Day day, Set<Outcome.By> deciders) {
        return Slice.of(day.date(), day.date(), zone, deciders, null);
    }

    /** The calls that {@link #dangers} or {@link #unsure} counts. */
    public Slice unasked(Slice.Danger danger) {
        return Slice.of(days.getFirst().date(), days.getLast().date(), zone, UNASKED, danger);
    }

    private static List<Count> counts(Database database, Slice day) {
        return database.browser()
                .list(
                        "SELECT decided_by, sum(calls), sum(ran), sum(unsure), sum(unclassed) FROM call_counts"
                                + " WHERE quarter BETWEEN ? AND ? GROUP BY decided_by",
                        row -> new Count(
                                Outcome.By.valueOf(row.getString(1).toUpperCase(Locale.ROOT)),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5)),
                        day.firstQuarter(),
                        day.lastQuarter());
    }
}
