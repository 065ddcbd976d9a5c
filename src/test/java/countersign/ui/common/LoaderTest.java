package countersign.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoaderTest {
    private final List<String> heard = new ArrayList<>();
    private final Deque<Runnable> reads = new ArrayDeque<>();
    private final Tasks tasks = new Tasks(reads::add, Runnable::run, Runnable::run, heard::add);

    @Test
    void anErrorIsReportedAndTheNextReadIsShown() {
        Loader<String> loader = tasks.loader(heard::add);

        loader.load(() -> "x".repeat(1 << 16).repeat(1 << 16));
        loader.load(() -> "next");
        finishReads();

        assertThat(heard).hasSize(2).endsWith("next").first().asString().contains("OutOfMemoryError");
    }

    @Test
    void anAbandonedReadIsNeitherShownNorWaitedFor() {
        Loader<String> loader = tasks.loader(heard::add);
        loader.load(() -> "under way");
        loader.load(() -> "queued");

        loader.abandon();
        loader.load(() -> "wanted");

        reads.removeLast().run();
        assertThat(heard).containsExactly("wanted");
        finishReads();
        assertThat(heard).containsExactly("wanted");
    }

    @Test
    void latestShowsNoAnswerThatWasOvertakenOrCancelled() {
        var latest = new Latest(tasks);

        latest.load(() -> "overtaken", heard::add);
        latest.load(() -> "wanted", heard::add);
        finishReads();
        latest.load(() -> "cancelled", heard::add);
        latest.cancel();
        finishReads();

        assertThat(heard).containsExactly("wanted");
    }

    private void finishReads() {
        while (!reads.isEmpty()) {
            reads.remove().run();
        }
    }
}
