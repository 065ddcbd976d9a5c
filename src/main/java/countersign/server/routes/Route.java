package countersign.server.routes;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** What answers one method and path. */
public interface Route {
    interface Finder {
        Route find(String method, String uri);
    }

    interface Refuser {
        Reply refuse(int status, String cause);
    }

    /** May touch the disk, and throw {@link BadInput}. Cancelling the result withdraws the request. */
    CompletableFuture<Reply> answer(ByteBuffer body);

    /** How to turn this request down, given as much of its body as has arrived. */
    default Refuser refuser(ByteBuffer body) {
        return Reply::error;
    }
}
