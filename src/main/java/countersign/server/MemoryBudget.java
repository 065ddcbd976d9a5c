package countersign.server;

/** The memory for bodies that have not been read yet and replies that have not been sent, over all connections. */
final class MemoryBudget {
    private long free = 8L * SocketServer.MAX_BODY;

    /** Lets a body grow by {@code more} to {@code total} only if that leaves room for a smaller one. */
    synchronized boolean tryTake(int more, int total) {
        if (free - more < total / 4) {
            return false;
        }
        take(more);
        return true;
    }

    /** For what cannot be refused. */
    synchronized void take(int bytes) {
        free -= bytes;
    }

    synchronized void giveBack(int bytes) {
        free += bytes;
    }
}
