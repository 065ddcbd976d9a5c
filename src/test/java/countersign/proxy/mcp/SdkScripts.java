package countersign.proxy.mcp;

import countersign.Main;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A client and a server of the official TypeScript SDKs, which {@code .ci/run} installs. */
record SdkScripts(Path client, Path server) {
    static SdkScripts copiedTo(Path folder) throws IOException {
        // Node looks for packages beside the script.
        Files.createSymbolicLink(
                folder.resolve("node_modules"),
                Path.of(".cache/sdks/node_modules").toRealPath());
        return new SdkScripts(copy("mcp-client.mjs", folder), copy("mcp-server.mjs", folder));
    }

    /** The command that starts the server behind the proxy. */
    List<String> proxiedServer() {
        return Programs.java(Main.class, "mcp", "--name", "files", "--", "node", server.toString());
    }

    private static Path copy(String script, Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/sdks", script), folder.resolve(script));
    }
}
