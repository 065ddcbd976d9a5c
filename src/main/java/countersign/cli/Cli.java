package countersign.cli;

import static java.util.Objects.requireNonNull;

import countersign.cli.agents.ConnectCommand;
import countersign.cli.agents.DisconnectCommand;
import countersign.cli.agents.DoctorCommand;
import countersign.cli.agents.HookCommand;
import countersign.cli.agents.ImportCommand;
import countersign.cli.console.DemoCommand;
import countersign.cli.console.RunningConsole;
import countersign.cli.console.SecondStart;
import countersign.cli.history.ActivityCommand;
import countersign.cli.history.ConversationsCommand;
import countersign.cli.history.GrantsCommand;
import countersign.cli.history.SuggestCommand;
import countersign.cli.proxy.AcpCommand;
import countersign.cli.proxy.McpCommand;
import countersign.grant.StoreFailure;
import countersign.server.HomeLock;
import countersign.server.Version;
import countersign.text.BadInput;
import countersign.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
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
    private static final List<String> SUBCOMMANDS = List.of(
            "demo",
            "connect",
            "disconnect",
            "doctor",
            "hook",
            "activity",
            "suggest",
            "conversations",
            "grants",
            "import",
            "mcp",
            "acp",
            "keys",
            "check");

    private final Terminal terminal;

    private Cli(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the exit status: 0, 1 for a failure, or 2 for a command line that makes no sense. */
    public static int run(Terminal terminal, String... args) {
        // Setting the parser up takes as long as starting JavaFX, and neither the window nor a hook needs it.
        List<String> words = List.of(args);
        boolean hook = args.length > 0
                && args[0].equals("hook")
                && Collections.disjoint(words, List.of("-h", "--help", "-V", "--version"));
        if (args.length == 0 || hook) {
            try {
                return flushed(
                        terminal,
                        hook ? HookCommand.run(terminal, words.subList(1, args.length)) : new Cli(terminal).call());
            } catch (IOException | RuntimeException failure) {
                return fail(terminal, failure);
            }
        }
        CommandLine commands = new CommandLine(new Cli(terminal));
        // Reading a command's annotations is slow too, so one that is named is read alone.
        (SUBCOMMANDS.contains(args[0]) ? List.of(args[0]) : SUBCOMMANDS)
                .forEach(name -> commands.addSubcommand(subcommand(name, terminal)));
        commands.getCommandSpec().version("countersign " + Version.CURRENT);
        int status = commands.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((misuse, _) -> {
                    String command = misuse.getCommandLine().getCommandSpec().qualifiedName();
                    terminal.complain(misuse.getMessage() + " (see " + command + " --help)");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, _, _) -> fail(terminal, failure))
                .execute(args);
        return flushed(terminal, status);
    }

    @Override
    public Integer call() throws IOException {
        try (var running = new RunningConsole(terminal)) {
            running.open(terminal.home()).show();
        } catch (HomeLock.Taken taken) {
            if (!SecondStart.raise(terminal.home())) {
                throw new BadInput(taken.getMessage() + ", but it does not answer", taken);
            }
        }
        return 0;
    }

    public static String describe(Exception failure) {
        return switch (failure) {
            case IOException io -> Words.cause(io);
            case UncheckedIOException wrapped -> describe(requireNonNull(wrapped.getCause()));
            case BadInput _, StoreFailure _ -> String.valueOf(failure.getMessage());
            default -> "unexpected failure: " + failure;
        };
    }

    private static int flushed(Terminal terminal, int status) {
        return terminal.out().checkError() ? CommandLine.ExitCode.SOFTWARE : status;
    }

    private static int fail(Terminal terminal, Exception failure) {
        terminal.complain(describe(failure));
        return CommandLine.ExitCode.SOFTWARE;
    }

    private static Object subcommand(String name, Terminal terminal) {
        return switch (name) {
            case "demo" -> new DemoCommand(terminal);
            case "connect" -> new ConnectCommand(terminal);
            case "disconnect" -> new DisconnectCommand(terminal);
            case "doctor" -> new DoctorCommand(terminal);
            case "hook" -> new HookCommand();
            case "suggest" -> new SuggestCommand(terminal);
            case "activity" -> new ActivityCommand(terminal);
            case "conversations" -> new ConversationsCommand(terminal);
            case "grants" -> GrantsCommand.withSubcommands(terminal);
            case "import" -> new ImportCommand(terminal);
            case "mcp" -> new McpCommand(terminal);
            case "acp" -> new AcpCommand(terminal);
            case "keys" -> new KeysCommand(terminal);
            case "check" -> new CheckCommand(terminal);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
