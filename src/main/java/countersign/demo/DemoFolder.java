package countersign.demo;

import static java.util.Objects.requireNonNull;

import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A temporary folder with the console's home and the sample projects. Closing it removes it. */
public final class DemoFolder implements AutoCloseable {
    private final JsonNode script;
    private final Path root;

    public DemoFolder() throws IOException {
        script = script("demo");
        root = Files.createTempDirectory("countersign-demo-").toRealPath();
        for (Map.Entry<String, JsonNode> file : script.path("files").properties()) {
            Path path = root.resolve(file.getKey());
            Files.createDirectories(requireNonNull(path.getParent()));
            JsonNode content = file.getValue();
            Files.writeString(path, content.isString() ? content.stringValue() : Json.pretty(content));
        }
    }

    /** Its user folder is the demo's too, so that nothing in the window can reach the person's own settings. */
    public Home home() {
        return Home.of(Map.of(
                "HOME", root.toString(), "COUNTERSIGN_HOME", resolve("console").toString()));
    }

    static JsonNode script(String name) throws IOException {
        try (InputStream in = requireNonNull(DemoFolder.class.getResourceAsStream("/demo/" + name + ".json"))) {
            return Json.parseFile(in.readAllBytes());
        }
    }

    JsonNode conversations() {
        return script.path("conversations");
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
