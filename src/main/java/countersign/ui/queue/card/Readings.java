package countersign.ui.queue.card;

import countersign.call.Subject;
import countersign.effect.Effects;
import countersign.gate.Pending;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.ui.code.Listing;
import countersign.ui.reading.Callout;
import countersign.ui.reading.Reading;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the calls of one card within a bound on memory. A call that cannot be laid out is still shown, whole. */
final class Readings {
    private static final System.Logger LOG = System.getLogger(Readings.class.getName());

    /** Of all the calls together. A diff can be far longer than its call. */
    private static final int MAX_LINES = 400_000;

    private static final int MAX_CHARACTERS = 16 << 20;

    private long lines;
    private long characters;

    private Readings() {}

    static Reading of(List<Pending> calls, List<Effects> effects) {
        var readings = new Readings();
        List<Reading> each = effects.stream().map(readings::next).toList();
        return each.size() == 1
                ? each.getFirst()
                : Reading.joined(
                        IntStream.range(0, calls.size())
                                .mapToObj(i -> heading(i + 1, calls.get(i)))
                                .toList(),
                        each);
    }

    private static String heading(int number, Pending call) {
        return Visible.line(
                "#%d %s · %s in %s"
                        .formatted(
                                number,
                                call.call().name(),
                                call.conversation().id().agentName(),
                                call.request().cwd()),
                400);
    }

    private Reading next(Effects effects) {
        Subject subject = effects.subject();
        if (lines > MAX_LINES || characters > MAX_CHARACTERS) {
            return asItCame(subject, List.of(), "too much is selected to examine it; look at it by itself");
        }
        try {
            Reading reading = Reading.of(effects);
            Listing listing = reading.listing();
            int count = listing.lineAt(listing.text().length());
            if (count > MAX_LINES) {
                return asItCame(subject, reading.callouts(), "it has too many lines to lay out");
            }
            lines += count;
            characters += listing.text().length();
            return reading;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            LOG.log(System.Logger.Level.ERROR, "A call could not be laid out", e);
            return asItCame(
                    subject,
                    List.of(),
                    "it could not be examined (" + e.getClass().getSimpleName() + ")");
        }
    }

    private static Reading asItCame(Subject subject, List<Callout> found, String why) {
        return new Reading(
                "",
                Listing.plain(Json.compact(subject.call().input())),
                Stream.concat(
                                Stream.of(new Callout(Callout.Level.CAUTION, "Shown as it came", why, Callout.NOWHERE)),
                                found.stream()
                                        .map(each -> new Callout(
                                                each.level(), each.label(), each.detail(), Callout.NOWHERE)))
                        .sorted(Comparator.comparing(Callout::level))
                        .toList());
    }
}
