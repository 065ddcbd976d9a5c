package countersign.agent.install;

import countersign.agent.InstalledHook;
import countersign.agent.OwnFileAgent;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A file that holds nothing but Countersign's hooks, and so is written and deleted whole. */
record OwnFile(OwnFileAgent agent, HookScript script) implements HookFile {
    @Override
    public String connected(@Nullable String text) {
        return agent.fileText(script::command);
    }

    /** Somebody else's file of that name stays, or comes back if connecting replaced it. */
    @Override
    public @Nullable String disconnected(Path file, @Nullable String text) {
        return isOurs(text)
                ? new Backups(file)
                        .texts()
                        .filter(old -> !isOurs(old))
                        .findFirst()
                        .orElse(null)
                : text;
    }

    /** The file is not parsed: it counts for every event, and any edit makes it out of date. */
    @Override
    public List<InstalledHook> hooksIn(@Nullable String text) {
        if (text == null || !isOurs(text)) {
            return List.of();
        }
        String literal = Json.compact(Json.object().stringNode(script.command("")));
        boolean here = text.contains(literal.substring(1, literal.length() - 1));
        return Stream.concat(agent.callEvents().values().stream().sorted(), agent.newsEvents().stream())
                .map(event -> {
                    JsonNode handler = Json.object().put("command", here ? script.command(event) : "");
                    return new InstalledHook(event, 0, 0, MissingNode.getInstance(), handler);
                })
                .toList();
    }

    @Override
    public boolean isCurrent(@Nullable String text) {
        return connected(text).equals(text);
    }

    private boolean isOurs(@Nullable String text) {
        return text != null && text.contains("/" + script.fileName() + "'");
    }
}
