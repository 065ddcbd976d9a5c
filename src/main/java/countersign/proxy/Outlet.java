package countersign.proxy;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Where whole lines go, from any thread. Once the reader has gone, they are dropped. */
public final class Outlet {
    private final OutputStream out;
    private final CompletableFuture<Boolean> broken = new CompletableFuture<>();
    private boolean midLine;

    public Outlet(OutputStream out) {
        this.out = out;
    }

    public void send(JsonNode message) {
        send(Line.of(message));
    }

    public synchronized void send(Line line) {
        try {
            if (midLine) {
                out.write('\n');
            }
            midLine = line.writeTo(out);
            out.flush();
        } catch (IOException e) {
            broken.complete(true);
        }
    }

    synchronized void close() {
        try {
            out.close();
        } catch (IOException e) {
            broken.complete(true);
        }
    }

    CompletableFuture<?> broken() {
        return broken;
    }
}
