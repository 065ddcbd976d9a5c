package countersign.server;

import java.nio.ByteBuffer;

/** A request's body as it arrives, in memory that is taken from the {@link MemoryBudget}. */
final class Body {
    private final MemoryBudget memory;
    private final int assured;
    private final int expected;
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    /** The first {@code assured} bytes are taken however little is left. No more than {@code expected} will come. */
    Body(MemoryBudget memory, int assured, int expected) {
        this.memory = memory;
        this.assured = assured;
        this.expected = expected;
    }

    int size() {
        return bytes.position();
    }

    /** False if there is no room. */
    boolean append(ByteBuffer part) {
        if (part.remaining() > bytes.remaining()) {
            // Doubled, so that copying stays linear.
            int capacity = Math.max(size() + part.remaining(), Math.min(2 * bytes.capacity(), expected));
            if (capacity <= assured) {
                memory.take(capacity - bytes.capacity());
            } else if (!memory.tryTake(capacity - bytes.capacity(), capacity)) {
                return false;
            }
            bytes = ByteBuffer.allocate(capacity).put(bytes.flip());
        }
        bytes.put(part);
        return true;
    }

    ByteBuffer read() {
        return bytes.slice(0, size());
    }

    void drop() {
        memory.giveBack(bytes.capacity());
        bytes = ByteBuffer.allocate(0);
    }
}
