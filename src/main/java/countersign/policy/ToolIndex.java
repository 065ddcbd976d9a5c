package countersign.policy;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Hints;
import countersign.call.Hosts;
import countersign.call.McpTool;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code tool} and {@code mcpTool} rules of one side, filed by server and host. */
final class ToolIndex {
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
    @Nullable
    Rule find(Subject subject, Search search) {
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
    @Nullable
    Rule suspect(Subject subject, Search search) {
        Rule found = hasHosts ? find(subject, SOME_HOST, search) : null;
        return found != null && subject.hosts().doubtful() ? found : null;
    }

    private void add(Rule rule, String host) {
        Entry entry = rule.entry();
        Shelf shelf = shelves.computeIfAbsent(
                new Place(requireNonNullElse(entry.server(), NONE), host),
                place -> new Shelf(new TextIndex(), new ArrayList<>()));
        if (entry.matcher() == Match.HINT) {
            shelf.hints.add(rule);
        } else {
            shelf.names.add(rule, entry.matcher(), entry.pattern());
        }
    }

    private @Nullable Rule find(Subject subject, String host, Search search) {
        ToolCall call = subject.call();
        McpTool mcp = call.mcp();
        Shelf own = shelves.get(new Place(NONE, host));
        if (subject.isShell() || ToolCall.isShellTool(call.name())) {
            Rule found = null;
            for (String name : side == Side.ALLOW ? Set.of(call.name()) : ToolCall.shellTools()) {
                found = found != null ? found : named(own, name, search);
            }
            return found;
        }
        if (mcp == null) {
            Rule found = matching(own, call.name(), call, search);
            return found != null || own == null || side == Side.ALLOW
                    ? found
                    : RuleSet.first(Counterparts.names(call.name()), name -> named(own, name, search));
        }
        Rule found = matching(shelves.get(new Place(mcp.server(), host)), mcp.tool(), call, search);
        found = found != null
                ? found
                : matching(shelves.get(new Place(Entry.ANY_SERVER, host)), mcp.tool(), call, search);
        return found != null ? found : named(own, call.name(), search);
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
