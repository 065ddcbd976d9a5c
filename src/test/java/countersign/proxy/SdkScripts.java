package countersign.proxy;

import countersign.Main;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Programs made with the official TypeScript SDKs, which {@code .ci/run} installs. */
public record SdkScripts(Path folder) {
    public static SdkScripts copiedTo(Path folder) throws IOException {
        // Node looks for packages beside the script.
        Files.createSymbolicLink(
                folder.resolve("node_modules"),
                Path.of(".cache/sdks/node_modules").toRealPath());
        try (Stream<Path> scripts = Files.list(Path.of("src/test/resources/sdks"))) {
            for (Path script : scripts.toList()) {
                Files.copy(script, folder.resolve(script.getFileName()));
            }
        }
        return new SdkScripts(folder);
    }

    public List<String> proxiedServer() {
        return Programs.java(Main.class, "mcp", "--name", "files", "--", "node", folder + "/mcp-server.mjs");
    }

    public List<String> proxiedAgent() {
        return Programs.java(Main.class, "acp", "--", "node", folder + "/acp-agent.mjs");
    }
}
