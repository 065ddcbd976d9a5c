package countersign.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import countersign.rig.Programs;
import countersign.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** One end of a proxy under test: it keeps the lines that it is sent. JSON is written here with single quotes. */
public final class Wire extends OutputStream {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

    public static String json(String quoted) {
        return quoted.replace('\'', '"');
    }

    public static void feed(String quoted, Consumer<Line> proxy) throws IOException {
        var reader = new LineReader(new ByteArrayInputStream(json(quoted + "\n").getBytes(UTF_8)));
        for (Line each = reader.next(); each != null; each = reader.next()) {
            proxy.accept(each);
        }
    }

    @Override
    public synchronized void write(int b) {
        if (b == '\n') {
            lines.add(line.toString(UTF_8));
            line.reset();
        } else {
            line.write(b);
        }
    }

    public String next() throws InterruptedException {
        return requireNonNull(lines.poll(Programs.PATIENCE.toSeconds(), TimeUnit.SECONDS), "no line came");
    }

    public JsonNode nextJson() throws InterruptedException {
        return Json.parse(next());
    }

    public List<String> unread() {
        return List.copyOf(lines);
    }
}
