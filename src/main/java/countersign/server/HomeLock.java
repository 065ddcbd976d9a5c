package countersign.server;

import countersign.project.Home;
import countersign.project.file.FileStamp;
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

    private final Home home;
    private final Path file;
    private FileChannel channel;
    private FileStamp locked;

    private HomeLock(Home home, Path file) throws IOException {
        this.home = home;
        this.file = file;
        this.channel = lock(home, file);
        this.locked = FileStamp.of(file);
    }

    /** Creates the home if need be. Take it before opening a console there. */
    public static HomeLock take(Home home) throws IOException {
        home.create();
        Path file = home.folder().toRealPath().resolve("console.lock");
        if (!HELD.add(file)) {
            throw new Taken(home);
        }
        try {
            return new HomeLock(home, file);
        } catch (IOException e) {
            HELD.remove(file);
            throw e;
        }
    }

    /**
     * A lock belongs to a file and not to its name, so it guards nothing once the file or the home has been removed.
     *
     * @return whether it had to be taken again
     * @throws Taken if another console came first
     */
    synchronized boolean renew() throws IOException {
        if (FileStamp.of(file).isSameFile(locked)) {
            return false;
        }
        home.create();
        FileChannel lost = channel;
        channel = lock(home, file);
        locked = FileStamp.of(file);
        lost.close();
        return true;
    }

    @Override
    public synchronized void close() throws IOException {
        channel.close();
        HELD.remove(file);
    }

    private static FileChannel lock(Home home, Path file) throws IOException {
        FileChannel opened = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (opened.tryLock() == null) {
            opened.close();
            throw new Taken(home);
        }
        return opened;
    }
}
