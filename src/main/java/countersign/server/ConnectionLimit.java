package countersign.server;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.Channel;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;

/**
 * Keeps the connections few enough that descriptors and memory are left for the database, the lists and a newcomer.
 * Every method runs on the event loop.
 */
final class ConnectionLimit {
    /** So few always fit. Asking the system is slow, and is put off until there are more. */
    private static final int FEW = 32;

    private static final int DESCRIPTORS_FOR_FILES = 192;
    private static final int MOST = 16_384;

    private final SequencedSet<Channel> idle = new LinkedHashSet<>();
    private final Set<Channel> owed = new HashSet<>();
    private long limit;

    /** Notes whose move it is. If there are then too many connections, the one that has been idle longest is closed. */
    void place(Channel channel, boolean isIdle) {
        remove(channel);
        (isIdle ? idle : owed).add(channel);
        int count = idle.size() + owed.size();
        if (count > FEW && count > limit() && !idle.isEmpty()) {
            var _ = idle.removeFirst().close();
        }
    }

    void remove(Channel channel) {
        idle.remove(channel);
        owed.remove(channel);
    }

    /** Whether the places that are left must be kept for calls that a rule decides. */
    boolean isNearlyFull() {
        return owed.size() > FEW / 2 && owed.size() > limit() - FEW / 2;
    }

    private long limit() {
        if (limit == 0) {
            long descriptors = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                    ? unix.getMaxFileDescriptorCount() - DESCRIPTORS_FOR_FILES
                    : Long.MAX_VALUE;
            limit = Math.clamp(descriptors, FEW, MOST);
        }
        return limit;
    }
}
