package countersign.proxy.mcp;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A server of the official SDK, with one tool that makes a file. */
public final class TouchServer {
    private TouchServer() {}

    public static void main(String[] args) {
        McpSchema.Tool touch = McpSchema.Tool.builder("touch", Map.of("type", "object"))
                .annotations(new McpSchema.ToolAnnotations(null, false, false, true, false, null))
                .build();
        McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
                .capabilities(McpSchema.ServerCapabilities.builder().tools(true).build())
                .toolCall(
                        touch,
                        (_, request) ->
                                touch(Path.of((String) request.arguments().get("path"))))
                .build();
    }

    private static McpSchema.CallToolResult touch(Path file) {
        try {
            Files.writeString(file, "");
            return McpSchema.CallToolResult.builder().addTextContent("made").build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
