package countersign.history.calls;

import countersign.grant.StoreFailure;
import countersign.project.file.AtomicFile;
import countersign.text.Json;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes recorded calls as JSON Lines. */
public final class CallExport {

    private CallExport() {}

    /**
     * The file appears only once it is complete, and only its owner can read it.
     *
     * @return how many calls it holds
     * @throws StoreFailure if the history cannot be read or the file cannot be written
     */
    public static long write(CallQueries queries, CallFilter filter, Path file) {
        var count = new AtomicLong();
        try {
            AtomicFile.writePrivate(file, out -> {
                for (Iterator<CallDetail> calls = queries.details(filter).iterator(); calls.hasNext(); ) {
                    out.write(Json.compact(line(calls.next())) + "\n");
                    count.incrementAndGet();
                }
            });
        } catch (IOException e) {
            throw new StoreFailure(file + " cannot be written: " + Words.cause(e) + ".", e);
        }
        return count.get();
    }

    public static ObjectNode line(CallDetail detail) {
        RecordedCall call = detail.call();
        ArrayNode rules = Json.array();
        call.rules()
                .forEach(rule -> rules.addObject()
                        .put("origin", rule.origin().key())
                        .put("side", rule.side().key())
                        .put("text", rule.text())
                        .put("made", rule.made()));
        return Json.object()
                .put("id", call.id())
                .put("at", call.at().toString())
                .put("agent", call.conversation().agent())
                .put("conversation", call.conversation().session())
                .put("title", call.title())
                .put("subagent", detail.subagent())
                .put("project", call.project().toString())
                .put("cwd", detail.cwd())
                .set("call", Json.object().put("name", call.tool()).set("input", detail.input()))
                .put("whole", detail.whole())
                .put("decision", call.decision().key())
                .put("by", call.by().key())
                .put("ran", call.ran())
                .put("imported", call.imported())
                .put("answer", call.answer())
                .put("reason", detail.reason())
                .set("rules", rules);
    }
}
