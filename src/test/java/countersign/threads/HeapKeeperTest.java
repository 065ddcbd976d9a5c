package countersign.threads;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapKeeperTest {
    private static final long MIB = 1 << 20;

    private final GrowingHeap heap = new GrowingHeap();
    private final HeapKeeper keeper = new HeapKeeper(heap);

    @Test
    void theGarbageOfWorkThatNeverPausesIsBounded() {
        long largest = 0;
        for (int i = 0; i < 1000; i++) {
            heap.garbage += 10 * MIB;
            largest = Math.max(largest, heap.size());
            keeper.run();
        }
        assertThat(largest).isEqualTo(2 * heap.live + 10 * MIB);
    }

    @Test
    void aHeapThatReallyGrowsIsCollectedOnlyAsItDoubles() {
        while (heap.live < 1000 * MIB) {
            heap.live += 10 * MIB;
            keeper.run();
        }
        assertThat(heap.collections).isEqualTo(4);
    }

    @Test
    void aLittleGarbageWaitsForQuietAndIsCollectedOnce() {
        heap.garbage = 10 * MIB;
        look(HeapKeeper.QUIET_LOOKS);
        assertThat(heap.collections).isZero();
        look(100);
        assertThat(heap.collections).isOne();
    }

    @Test
    void whatAHugeCallHeldWhileItWaitedIsGivenBackOnceItIsAnswered() {
        heap.live += 200 * MIB;
        look(100);
        int whileItWaited = heap.collections;
        look(100);
        assertThat(heap.collections).isEqualTo(whileItWaited);

        heap.live -= 200 * MIB;
        heap.garbage += 202 * MIB;
        look(100);
        assertThat(heap.garbage).isZero();
    }

    private void look(int times) {
        for (int i = 0; i < times; i++) {
            keeper.run();
        }
    }

    private static final class GrowingHeap implements HeapKeeper.Heap {
        long live = 50 * MIB;
        long garbage;
        int collections;

        @Override
        public long size() {
            return used();
        }

        @Override
        public long used() {
            return live + garbage;
        }

        @Override
        public void collect() {
            garbage = 0;
            collections++;
        }
    }
}
