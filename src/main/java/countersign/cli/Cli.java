package countersign.cli;

import static java.util.Objects.requireNonNull;

import countersign.grant.StoreFailure;
import countersign.server.HomeLock;
import countersign.server.Version;
import countersign.text.BadInput;
import countersign.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code countersign} command, which opens the window, and the list of its subcommands. */
@Command(
        name = "countersign",
        description = "Answer the tool calls of your AI agents. With no command, opens the window.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Cli implements Callable<Integer> {
    private final Terminal terminal;

    private Cli(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the exit status: 0, 1 for a failure, or 2 for a command line that makes no sense. */
    public static int run(Terminal terminal, String... args) {
        CommandLine commands = new CommandLine(new Cli(terminal))
                .addSubcommand(new DemoCommand(terminal))
                .addSubcommand(new ConnectCommand(terminal))
                .addSubcommand(new DisconnectCommand(terminal))
                .addSubcommand(new DoctorCommand(terminal))
                .addSubcommand(new HookCommand(terminal))
                .addSubcommand(new ConversationsCommand(terminal))
                .addSubcommand(GrantsCommand.withSubcommands(terminal))
                .addSubcommand(new McpCommand(terminal))
                .addSubcommand(new AcpCommand(terminal))
                .addSubcommand(new KeysCommand(terminal))
                .addSubcommand(new CheckCommand(terminal));
        commands.getCommandSpec().version("countersign " + Version.CURRENT);
        int status = commands.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((misuse, _) -> {
                    String command = misuse.getCommandLine().getCommandSpec().qualifiedName();
                    terminal.complain(misuse.getMessage() + " (see " + command + " --help)");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, _, _) -> {
                    terminal.complain(describe(failure));
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .execute(args);
        // This also flushes.
        return terminal.out().checkError() ? CommandLine.ExitCode.SOFTWARE : status;
    }

    @Override
    public Integer call() throws IOException {
        try (var running = new RunningConsole(terminal)) {
            running.show(running.open(terminal.home()));
        } catch (HomeLock.Taken taken) {
            if (!SecondStart.raise(terminal.home())) {
                throw new BadInput(taken.getMessage() + ", but it does not answer", taken);
            }
        }
        return 0;
    }

    static String describe(Exception failure) {
        return switch (failure) {
            case IOException io -> Words.cause(io);
            case UncheckedIOException wrapped -> describe(requireNonNull(wrapped.getCause()));
            case BadInput _, StoreFailure _ -> String.valueOf(failure.getMessage());
            default -> "unexpected failure: " + failure;
        };
    }
}
