package countersign.cli.proxy;

import countersign.cli.Terminal;
import countersign.proxy.Protocol;
import countersign.proxy.mcp.McpProxy;
import countersign.text.BadInput;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Run a stdio MCP server with its tool calls in the queue.")
public final class McpCommand extends ProxyCommand {
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);
    private static final Duration MAX_TIMEOUT = Duration.ofDays(1);

    @Option(names = "--name", required = true, paramLabel = "SERVER", description = "The server's name in grants.")
    private String name = "";

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Refuse a call that is not answered in this time. Set it just below the client's own limit.")
    private @Nullable Integer seconds;

    public McpCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    Protocol.Factory protocol() {
        if (name.isBlank()) {
            throw new BadInput("--name must not be empty");
        }
        if (seconds != null && (seconds < 1 || seconds > MAX_TIMEOUT.toSeconds())) {
            throw new BadInput("--timeout must be from 1 to " + MAX_TIMEOUT.toSeconds() + " seconds");
        }
        Duration timeout = seconds == null ? null : Duration.ofSeconds(seconds);
        var settings =
                new McpProxy.Settings(name, Path.of("").toAbsolutePath(), HEARTBEAT, timeout, terminal::complain);
        return (client, server, console) -> new McpProxy(settings, client, server, console);
    }
}
