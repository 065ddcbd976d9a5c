package countersign.cli.history;

import countersign.cli.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "grants",
        description = "List and revoke the grants of conversations.",
        synopsisSubcommandLabel = "COMMAND")
public final class GrantsCommand {
    static final String ID = "A conversation's number, or the agent's own id for it.";

    private GrantsCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new GrantsCommand())
                .addSubcommand(new GrantsListCommand(terminal))
                .addSubcommand(new GrantsRevokeCommand(terminal));
    }
}
