package countersign.cli.history;

import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.text.Json;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "list", description = "List the grants of one conversation, or of all.")
final class GrantsListCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "ID", arity = "0..1", description = GrantsCommand.ID)
    private @Nullable String id;

    @Mixin
    private final HistoryOptions options = new HistoryOptions();

    GrantsListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (History history = options.open(terminal)) {
            Stream<ListedConversation> chosen = (id == null ? history.all() : Stream.of(history.find(id)))
                    .peek(found -> found.remarks().forEach(terminal::complain));
            if (options.json()) {
                new Printer(terminal).json(chosen.map(GrantsListCommand::json));
            } else {
                new Printer(terminal)
                        .table(
                                List.of("ID", "LIST", "INDEX", "GRANTED", "COVERS"),
                                chosen.flatMap(GrantsListCommand::rows),
                                "No grants.");
            }
        }
    }

    private static JsonNode json(ListedConversation found) {
        ObjectNode line = Json.object().put("conversation", found.number());
        for (Side side : Side.granted()) {
            line.set(side.key(), Member.writeAll(List.copyOf(found.document().loaded(side))));
        }
        return line;
    }

    /** Only allow grants have an index, because only they can be revoked by it. */
    private static Stream<List<String>> rows(ListedConversation found) {
        return Side.granted().stream().flatMap(side -> {
            List<Grant> grants = found.document().grants().on(side);
            return IntStream.range(0, grants.size())
                    .mapToObj(i -> List.of(
                            Long.toString(found.number()),
                            side.key(),
                            side == Side.ALLOW ? Integer.toString(i + 1) : "-",
                            Printer.time(grants.get(i).grantedAt()),
                            EntryText.of(grants.get(i))));
        });
    }
}
