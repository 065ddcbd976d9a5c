package countersign.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import countersign.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A script that runs in its own folder, and that a test talks to in lines. */
public final class NodeScript implements AutoCloseable {
    private final Process process;
    private final BufferedReader out;

    public NodeScript(Path script, List<String> args, Map<String, String> environment) throws IOException {
        var builder = new ProcessBuilder("node", script.toString())
                .directory(script.getParent().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().addAll(args);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(environment);
        process = builder.start();
        out = process.inputReader(UTF_8);
    }

    public void send(JsonNode line) throws IOException {
        process.outputWriter(UTF_8).append(Json.compact(line)).append('\n').flush();
    }

    public String next() throws IOException {
        await("a line from the script").atMost(Programs.PATIENCE).until(out::ready);
        return out.readLine();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
