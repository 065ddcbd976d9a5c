package countersign.threads;

import java.time.Duration;

/**
 * Keeps the heap near to what it holds. Left to itself, the serial collector grows the old generation to its limit before
 * it collects there, so that the garbage of a day's cards or of one long import would stay resident.
 */
public final class HeapKeeper implements Runnable {
    static final int QUIET_LOOKS = 5;

    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final long QUIET_BYTES = 1 << 20;
    private static final long WORTH_BYTES = 4 << 20;

    /** A heap this large held something unusual, such as a huge call, which may have gone without the heap growing. */
    private static final long LARGE_BYTES = 128 << 20;

    interface Heap {
        long size();

        long used();

        void collect();
    }

    private final Heap heap;
    private long collectedSize;
    private long restingSize;
    private long used;
    private long looks;
    private boolean worked;

    HeapKeeper(Heap heap) {
        this.heap = heap;
        collectedSize = heap.size();
        restingSize = collectedSize;
    }

    public static Repeater start() {
        return new Repeater("memory", PAUSE, PAUSE, new HeapKeeper(new OwnHeap()));
    }

    @Override
    public void run() {
        // A collection stops all work, so a busy process gets one only when its heap has doubled.
        if (heap.size() > 2 * collectedSize) {
            collect();
        }
        if (++looks % QUIET_LOOKS == 0) {
            collectIfQuiet();
        }
    }

    private void collectIfQuiet() {
        if (Math.abs(heap.used() - used) >= QUIET_BYTES) {
            worked = true;
        } else if (worked && heap.size() > Math.min(restingSize + WORTH_BYTES, LARGE_BYTES)) {
            collect();
            restingSize = collectedSize;
            worked = false;
        }
        used = heap.used();
    }

    private void collect() {
        heap.collect();
        collectedSize = heap.size();
    }

    private static final class OwnHeap implements Heap {
        private final Runtime runtime = Runtime.getRuntime();

        @Override
        public long size() {
            return runtime.totalMemory();
        }

        @Override
        public long used() {
            return runtime.totalMemory() - runtime.freeMemory();
        }

        @Override
        public void collect() {
            System.gc();
        }
    }
}
