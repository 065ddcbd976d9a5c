package countersign.cli;

import countersign.proxy.Protocol;
import countersign.proxy.mcp.McpProxy;
import countersign.text.BadInput;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Run a stdio MCP server with its tool calls in the queue.")
final class McpCommand extends ProxyCommand {
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);

    @Option(names = "--name", required = true, paramLabel = "SERVER", description = "The server's name in grants.")
    private String name = "";

    McpCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    Protocol.Factory protocol() {
        if (name.isBlank()) {
            throw new BadInput("--name must not be empty");
        }
        var settings = new McpProxy.Settings(name, Path.of("").toAbsolutePath(), HEARTBEAT, terminal::complain);
        return (client, server, console) -> new McpProxy(settings, client, server, console);
    }
}
