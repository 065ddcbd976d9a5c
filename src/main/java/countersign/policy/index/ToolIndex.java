package countersign.policy.index;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Hints;
import countersign.call.Hosts;
import countersign.call.McpTool;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code tool} and {@code mcpTool} rules of one side, filed by server and host. */
public final class ToolIndex {
    private static final String NONE = "";
    /** No host has this name. Every host-bound refusal is also filed under it. */
    private static final String SOME_HOST = " ";

    private final Side side;
    private final Map<Place, Shelf> shelves = new HashMap<>();
    private boolean hasHosts;

    private record Place(String server, String host) {}

    private record Shelf(TextIndex names, List<Rule> hints) {}

    ToolIndex(Side side) {
        this.side = side;
    }

    void add(Rule rule) {
        String host = rule.entry().host();
        if (host == null) {
            add(rule, NONE);
            return;
        }
        hasHosts = true;
        add(rule, requireNonNullElse(Hosts.canonical(host), host));
        if (side != Side.ALLOW) {
            add(rule, SOME_HOST);
        }
    }

    /** An allow needs every URL of the call on its host, and a command can reach hosts that it does not name. */
    public @Nullable Rule find(Subject subject, Search search) {
        Rule found = find(subject, NONE, search);
        if (found != null || !hasHosts) {
            return found;
        }
        Hosts hosts = subject.hosts();
        if (side == Side.ALLOW
                && (subject.isShell() || hosts.doubtful() || hosts.names().size() > 1)) {
            return null;
        }
        for (String host : hosts.names()) {
            found = found != null ? found : find(subject, host, search);
        }
        return found;
    }

    /** A host-bound refusal of this tool, if the call's hosts cannot all be read. */
    public @Nullable Rule suspect(Subject subject, Search search) {
        Rule found = hasHosts ? find(subject, SOME_HOST, search) : null;
        return found != null && subject.hosts().doubtful() ? found : null;
    }

    private void add(Rule rule, String host) {
        Entry entry = rule.entry();
        Shelf shelf = shelves.computeIfAbsent(
                new Place(server(requireNonNullElse(entry.server(), NONE)), host),
                place -> new Shelf(new TextIndex(), new ArrayList<>()));
        if (entry.matcher() == Match.HINT) {
            shelf.hints.add(rule);
        } else {
            shelf.names.add(rule, entry.matcher(), entry.pattern());
            String underscored = McpTool.underscored(entry.pattern());
            if (side != Side.ALLOW
                    && entry.matcher() != Match.REGEXP
                    && (entry.server() != null || underscored.startsWith("mcp_"))
                    && !underscored.equals(entry.pattern())) {
                shelf.names.add(rule, entry.matcher(), underscored);
            }
        }
    }

    private @Nullable Rule find(Subject subject, String host, Search search) {
        ToolCall call = subject.call();
        McpTool mcp = call.mcp();
        Shelf own = shelves.get(new Place(NONE, host));
        if (side == Side.ALLOW) {
            if (mcp == null) {
                return call.job().runsCommands()
                        ? named(own, call.name(), search)
                        : matching(own, call.name(), call, search);
            }
            Rule found = onServer(mcp, host, call, search);
            return found != null ? found : named(own, call.name(), search);
        }
        Rule found = mcp != null || call.job() == Tool.Job.SHELL ? null : matching(own, call.name(), call, search);
        found = found != null || own == null
                ? found
                : RuleSet.first(SameCalls.names(call), name -> named(own, name, search));
        return found != null
                ? found
                : RuleSet.first(
                        call.mcpReadings(),
                        tool -> RuleSet.first(
                                List.of(
                                        tool,
                                        tool.underscored(),
                                        new McpTool(tool.server(), tool.tool().replace('_', '-'))),
                                each -> onServer(each, host, call, search)));
    }

    private @Nullable Rule onServer(McpTool tool, String host, ToolCall call, Search search) {
        Rule found = matching(shelves.get(new Place(server(tool.server()), host)), tool.tool(), call, search);
        return found != null
                ? found
                : matching(shelves.get(new Place(Entry.ANY_SERVER, host)), tool.tool(), call, search);
    }

    /** Agents spell a server's name differently, and a refusal binds them all. */
    private String server(String name) {
        return side == Side.ALLOW ? name : McpTool.underscored(name);
    }

    private static @Nullable Rule named(@Nullable Shelf shelf, String name, Search search) {
        return shelf == null
                ? null
                : shelf.names.find(
                        name,
                        search,
                        filed -> filed.rule.entry().matcher() == Match.EXACT && filed.pattern.equals(name));
    }

    private static @Nullable Rule matching(@Nullable Shelf shelf, String name, ToolCall call, Search search) {
        if (shelf == null) {
            return null;
        }
        Rule found = shelf.names.find(name, search);
        Hints hints = requireNonNullElse(call.annotations(), Hints.CAUTIOUS);
        for (Rule rule : shelf.hints) {
            if (found == null
                    && rule.entry().hints().entrySet().stream()
                            .allMatch(hint -> hints.get(hint.getKey()) == hint.getValue())
                    && search.wants(rule)) {
                found = rule;
            }
        }
        return found;
    }
}
