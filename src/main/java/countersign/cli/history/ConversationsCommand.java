package countersign.cli.history;

import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.grant.Side;
import countersign.text.Json;
import countersign.text.Visible;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(name = "conversations", description = "List the conversations, newest first.")
public final class ConversationsCommand implements Runnable {
    private static final int MAX_TITLE = 60;

    private final Terminal terminal;

    @Mixin
    private final HistoryOptions options = new HistoryOptions();

    public ConversationsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (History history = options.open(terminal)) {
            Stream<ListedConversation> all =
                    history.all().peek(found -> found.remarks().forEach(terminal::complain));
            if (options.json()) {
                new Printer(terminal).json(all.map(ConversationsCommand::json));
            } else {
                new Printer(terminal)
                        .table(
                                List.of("ID", "AGENT", "ACTIVE", "ALLOW", "DENY", "PROJECT", "TITLE"),
                                all.map(ConversationsCommand::row),
                                "No conversations.");
            }
        }
    }

    private static JsonNode json(ListedConversation found) {
        return Json.object()
                .put("conversation", found.number())
                .put("agent", found.agent())
                .put("session", found.session())
                .put("title", found.title())
                .put("project", found.project())
                .put("activeAt", Objects.toString(found.activeAt(), null))
                .put("allowCount", count(found, Side.ALLOW))
                .put("denyCount", count(found, Side.DENY));
    }

    private static List<String> row(ListedConversation found) {
        String title = Objects.requireNonNullElse(found.title(), Objects.requireNonNullElse(found.session(), "-"));
        return List.of(
                Long.toString(found.number()),
                found.agent(),
                Printer.time(found.activeAt()),
                found.problem() == null ? Integer.toString(count(found, Side.ALLOW)) : "?",
                found.problem() == null ? Integer.toString(count(found, Side.DENY)) : "?",
                Objects.requireNonNullElse(found.project(), "-"),
                Visible.shorten(title, MAX_TITLE));
    }

    private static int count(ListedConversation found, Side side) {
        return found.document().grants().on(side).size();
    }
}
