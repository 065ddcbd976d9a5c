package countersign.ui.queue.card;

import countersign.effect.Effect;
import countersign.effect.Effects;
import countersign.effect.place.Place;
import countersign.gate.Pending;
import countersign.policy.Policy;
import countersign.project.file.FileStamp;
import countersign.ui.reading.Callout;
import countersign.ui.reading.Reading;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A card's calls, read against the files that they would change as those were at one moment.
 *
 * @param changed whether a file has changed since the card appeared, in a way that shows
 */
record DiskView(Policy policy, List<Pending> calls, Reading reading, Map<Path, FileStamp> files, boolean changed) {
    private static final Callout CHANGED = new Callout(
            Callout.Level.CAUTION,
            "Changed on disk",
            "since this card appeared; the diff is against what is there now",
            Callout.NOWHERE);

    static DiskView of(Policy policy, List<Pending> calls, List<Effects> effects) {
        // The stamps first, so that a change during the reading is found at the next look.
        Map<Path, FileStamp> files = stamps(effects.stream().flatMap(DiskView::edited));
        return new DiskView(policy, calls, Readings.of(calls, effects), files, false);
    }

    /** Costs a {@code stat} for each file while none has been written. */
    DiskView now() {
        if (stamps(files.keySet().stream()).equals(files)) {
            return this;
        }
        DiskView fresh = of(
                policy,
                calls,
                calls.stream().map(call -> policy.effects(call.subject())).toList());
        return readsAs(fresh)
                ? new DiskView(policy, calls, reading, fresh.files, changed)
                : new DiskView(policy, calls, fresh.reading, fresh.files, true);
    }

    boolean readsAs(DiskView other) {
        return reading.equals(other.reading);
    }

    Reading shown() {
        return changed
                ? new Reading(
                        reading.summary(),
                        reading.listing(),
                        Stream.concat(Stream.of(CHANGED), reading.callouts().stream())
                                .sorted(Comparator.comparing(Callout::level))
                                .toList())
                : reading;
    }

    private static Map<Path, FileStamp> stamps(Stream<Path> files) {
        return files.distinct().collect(Collectors.toMap(file -> file, FileStamp::of));
    }

    private static Stream<Path> edited(Effects effects) {
        return effects.subject().call().job().changesFiles()
                ? effects.list().stream()
                        .map(Effect::place)
                        .filter(Objects::nonNull)
                        .map(Place::written)
                        .filter(Objects::nonNull)
                : Stream.empty();
    }
}
