package countersign.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import countersign.agent.HookAgent;
import countersign.agent.OfflineHook;
import countersign.gate.StoredRules;
import countersign.project.Home;
import countersign.project.file.FileStamp;
import countersign.server.routes.Reply;
import countersign.server.routes.Route;
import countersign.server.routes.Routes;
import countersign.text.Json;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Answers the hooks while no console runs, so that only the first has to start a JVM. It can refuse or hold, and never
 * allow. Whatever it cannot answer gets an error, on which the hook runs the command as if there were no standby.
 */
public final class Standby {
    public static final Duration IDLE = Duration.ofMinutes(5);

    private static final Duration LOOK = Duration.ofSeconds(1);

    private final Home home;
    private final List<FileStamp> files;
    private final List<Path> guarded;
    private final StoredRules rules;
    private volatile long lastCall = System.nanoTime();

    private Standby(Home home) {
        this.home = home;
        this.files = files();
        this.guarded = home.guarded();
        this.rules = new StoredRules(home, _ -> {});
    }

    /** Returns when it is no longer wanted, or at once if the home has another or is gone. */
    public static void run(Home home, Duration idle) throws IOException {
        if (!Files.isDirectory(home.folder())) {
            return;
        }
        var standby = new Standby(home);
        try (FileChannel lock = FileChannel.open(
                home.folder().resolve("standby.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null) {
                try (SocketServer server = SocketServer.start(home.standbySocket(), standby::route)) {
                    while (server.hasItsFile()
                            && standby.isCurrent()
                            && System.nanoTime() - standby.lastCall < idle.toNanos()) {
                        LockSupport.parkNanos(LOOK.toNanos());
                    }
                }
            }
        }
    }

    private Route route(String method, String uri) {
        return body -> {
            lastCall = System.nanoTime();
            Optional<HookAgent> agent = Routes.hookAgent(new QueryStringDecoder(uri).rawPath());
            return completedFuture(
                    agent.isPresent() && method.equals("POST") && isCurrent()
                            ? Reply.ok(OfflineHook.answer(agent.get(), Json.parseUtf8(body), rules, false))
                            : Reply.error(503, "the console is not running"));
        };
    }

    /** False once a console has come or gone, the program was upgraded, or another profile was connected. */
    private boolean isCurrent() {
        return files().equals(files) && home.guarded().equals(guarded);
    }

    private List<FileStamp> files() {
        return Stream.concat(Stream.of(home.socket()), Home.program().stream())
                .map(FileStamp::of)
                .toList();
    }
}
