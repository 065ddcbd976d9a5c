package countersign.cli.history;

import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Words;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "revoke",
        description = "Revoke allow grants of a conversation. Refusals are lifted only in the window.")
final class GrantsRevokeCommand implements Runnable {
    static final class Which {
        @Option(
                names = "--index",
                paramLabel = "N",
                description = "The allow grant with this index in \"grants list\", from 1.")
        private int index;

        @Option(names = "--all", description = "Every allow grant.")
        private boolean all;
    }

    private final Terminal terminal;

    @Parameters(paramLabel = "ID", description = GrantsCommand.ID)
    private String id = "";

    @ArgGroup(multiplicity = "1")
    private Which which = new Which();

    @Mixin
    private final HistoryOptions options = new HistoryOptions();

    GrantsRevokeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (History history = options.open(terminal)) {
            History.Revoked revoked = history.revoke(id, this::choose);
            if (options.json()) {
                new Printer(terminal)
                        .json(Stream.of(Json.object()
                                .put("conversation", revoked.conversation())
                                .set("revoked", Member.writeAll(List.copyOf(revoked.grants())))));
            } else if (revoked.grants().isEmpty()) {
                terminal.say("Conversation " + revoked.conversation() + " had nothing to revoke.");
            } else {
                revoked.grants().forEach(grant -> terminal.say("Revoked: " + EntryText.of(grant)));
            }
            terminal.out().flush();
            revoked.warnings().forEach(terminal::complain);
        }
    }

    private List<Grant> choose(List<Grant> allowed) {
        if (which.all) {
            return allowed;
        }
        if (which.index < 1 || which.index > allowed.size()) {
            throw new BadInput("conversation " + id + " has " + Words.count(allowed.size(), "allow grant")
                    + ", so there is no index " + which.index + " (the first is 1)");
        }
        return List.of(allowed.get(which.index - 1));
    }
}
