package countersign.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** Durations, and what is reported of them. */
final class Times {
    private final LongStream.Builder taken = LongStream.builder();
    private long[] sorted;

    synchronized void since(long startNanos) {
        taken.add(System.nanoTime() - startNanos);
    }

    double median() {
        return percentile(50);
    }

    /** In milliseconds. Nothing can be added afterwards. */
    synchronized double percentile(int rank) {
        if (sorted == null) {
            sorted = taken.build().sorted().toArray();
        }
        return sorted[Math.min(sorted.length - 1, (int) ((long) sorted.length * rank / 100))] / 1e6;
    }

    /** The cases take turns, so that a busy moment falls on all alike. The first is the floor. */
    static void compare(String title, int rounds, Map<String, Callable<Boolean>> cases) throws Exception {
        Map<String, Times> times = new LinkedHashMap<>();
        for (int round = -Math.max(1, rounds / 5); round < rounds; round++) {
            for (var next : cases.entrySet()) {
                long start = System.nanoTime();
                if (!next.getValue().call()) {
                    throw new IllegalStateException(next.getKey() + " got the wrong reply");
                }
                if (round >= 0) {
                    times.computeIfAbsent(next.getKey(), _ -> new Times()).since(start);
                }
            }
        }
        double floor = times.values().iterator().next().median();
        System.out.printf("%s (%,d rounds)%n", title, rounds);
        times.forEach((name, one) -> System.out.printf(
                "  %-32s median %8.3f ms   p99 %8.3f ms   %.2fx%n",
                name, one.median(), one.percentile(99), one.median() / floor));
    }
}
