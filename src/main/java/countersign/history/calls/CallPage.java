package countersign.history.calls;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The calls that pass a filter among those with ids from {@code floor} to {@code top}, newest first.
 *
 * @param floor where the next page starts, exclusive; 0 when nothing older is left
 */
public record CallPage(List<RecordedCall> calls, long top, long floor) {
    public static final CallPage EMPTY = new CallPage(List.of(), 0, 0);

    public boolean hasOlder() {
        return floor > 0;
    }

    /** This page and what {@code older} has below it; this page alone if calls between the two were never read. */
    public CallPage followedBy(CallPage older) {
        if (older.top < floor - 1 || older.floor >= floor) {
            return this;
        }
        Stream<RecordedCall> below = older.calls.stream().filter(call -> call.id() < floor);
        return new CallPage(Stream.concat(calls.stream(), below).toList(), top, older.floor);
    }

    public CallPage first(int count) {
        return calls.size() <= count
                ? this
                : new CallPage(
                        List.copyOf(calls.subList(0, count)),
                        top,
                        calls.get(count - 1).id());
    }

    public CallPage with(List<RecordedCall> others) {
        return new CallPage(others, top, floor);
    }

    /** The call's place in the page, or -1. */
    public int indexOf(long id) {
        return IntStream.range(0, calls.size())
                .filter(i -> calls.get(i).id() == id)
                .findFirst()
                .orElse(-1);
    }
}
