package countersign.cli.proxy;

import countersign.cli.Terminal;
import countersign.proxy.Protocol;
import countersign.proxy.acp.AcpProxy;
import java.io.File;
import picocli.CommandLine.Command;

@Command(name = "acp", description = "Run an ACP agent with its requests for permission in the queue.")
public final class AcpCommand extends ProxyCommand {
    public AcpCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    Protocol.Factory protocol() {
        String program = new File(command.getFirst()).getName();
        return (editor, agent, console) -> new AcpProxy(program, editor, agent, console);
    }
}
