package countersign.ui.conversations;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows from the top of a list, and the way to those behind them; {@code next} is null at the end. */
record Page(List<Row> rows, @Nullable Supplier<Page> next) {
    static final int SIZE = 100;
    static final Page EMPTY = new Page(List.of(), null);

    /** {@code fetch} is given the last item of the page before, and a limit. */
    static <T> Page of(
            BiFunction<@Nullable T, Integer, List<T>> fetch, Function<T, Row> row, @Nullable T after, int limit) {
        List<T> found = fetch.apply(after, limit);
        T last = found.size() < limit ? null : found.getLast();
        return new Page(found.stream().map(row).toList(), last == null ? null : () -> of(fetch, row, last, SIZE));
    }

    Page followedBy(Page later) {
        Set<Long> listed = rows.stream().map(Row::number).collect(Collectors.toSet());
        return new Page(
                Stream.concat(rows.stream(), later.rows.stream().filter(row -> !listed.contains(row.number())))
                        .toList(),
                later.next);
    }

    /** With its top read anew. The rest is kept if the new top ends on a row that has not moved, so no gap can open. */
    Page withTop(Page top) {
        int seam = top.next == null ? -1 : indexOf(top.rows.getLast().number());
        return seam >= 0 && rows.get(seam).isInPlaceOf(top.rows.getLast())
                ? top.followedBy(new Page(rows.subList(seam + 1, rows.size()), next))
                : top;
    }

    /** With a newer reading of one row, unless that has moved. */
    Page with(Row newer) {
        return new Page(
                rows.stream().map(row -> row.isInPlaceOf(newer) ? newer : row).toList(), next);
    }

    Page without(long number) {
        return new Page(rows.stream().filter(row -> row.number() != number).toList(), next);
    }

    int indexOf(@Nullable Long number) {
        return number == null
                ? -1
                : IntStream.range(0, rows.size())
                        .filter(index -> rows.get(index).number() == number)
                        .findFirst()
                        .orElse(-1);
    }
}
