package countersign.server;

import countersign.project.Home;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second console off a home. The system drops the lock with its process, so a crash leaves nothing to clear. */
public final class HomeLock implements AutoCloseable {
    /** Closing any channel to a file drops all the process's locks on it, so a held lock's file is not opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    /** Another console has the home. */
    public static final class Taken extends IOException {
        private Taken(Home home) {
            super("a console is already running on " + home.folder());
        }
    }

    private final Path file;
    private final FileChannel channel;

    private HomeLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Creates the home if need be. Take it before opening a console there. */
    public static HomeLock take(Home home) throws IOException {
        home.create();
        Path file = home.folder().toRealPath().resolve("console.lock");
        if (!HELD.add(file)) {
            throw new Taken(home);
        }
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw new Taken(home);
            }
            return new HomeLock(file, channel);
        } catch (IOException e) {
            HELD.remove(file);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        HELD.remove(file);
    }
}
