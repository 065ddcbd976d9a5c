package countersign.cli.proxy;

import countersign.cli.Terminal;
import countersign.proxy.ConsoleLink;
import countersign.proxy.Protocol;
import countersign.proxy.Relay;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Parameters;

/** A command that stands between its own stdio and a program's. */
abstract class ProxyCommand implements Callable<Integer> {
    final Terminal terminal;

    @Parameters(paramLabel = "CMD", arity = "1..*", description = "The program and its arguments, after --.")
    List<String> command = new ArrayList<>();

    ProxyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    abstract Protocol.Factory protocol();

    @Override
    public Integer call() throws IOException {
        var console = new ConsoleLink(terminal.home(), terminal::complain);
        // The terminal's output is text, and these bytes must pass as they are.
        return new Relay(command, new FileOutputStream(FileDescriptor.out), console, protocol()).run(terminal.in());
    }
}
