package countersign.policy;

import static countersign.policy.RuleSet.first;

import countersign.call.FileEdit;
import countersign.call.McpTool;
import countersign.call.Subject;
import countersign.call.ToolCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through a call for what the deny rules or the escalate rules are about. */
final class Refusals {
    private final Subject subject;
    private final Disguises disguises;
    private final List<SideIndex> indexes;
    private final Search search;

    Refusals(Subject subject, Disguises disguises, List<SideIndex> indexes, Search search) {
        this.subject = subject;
        this.disguises = disguises;
        this.indexes = indexes;
        this.search = search;
    }

    /** A rule that the call certainly falls under. */
    @Nullable
    Rule caught() {
        Rule found = first(indexes, index -> index.tools.find(subject, search));
        found = found != null ? found : first(indexes, this::sameCall);
        if (found != null) {
            return found;
        }
        if (subject.isShell()) {
            return anyCommand() == null ? null : first(disguises.spellings(), this::command);
        }
        return anyFolder() == null ? null : first(subject.edit().paths(), this::file);
    }

    /** A rule that a part of the call which cannot be read may fall under. */
    @Nullable
    Rule suspected() {
        Rule found = first(indexes, index -> index.tools.suspect(subject, search));
        if (found != null) {
            return found;
        }
        if (subject.hasUnreadCommand()) {
            return anyCommand();
        }
        if (!subject.isShell()) {
            Rule folder = anyFolder();
            FileEdit edit = subject.edit();
            return folder != null
                            && (edit.doubtful()
                                    || (!edit.paths().isEmpty()
                                            && edit.places(subject.site().cwd()).isEmpty()))
                    ? folder
                    : null;
        }
        Rule any = anyCommand();
        if (any == null || subject.reach().opaque()) {
            return any;
        }
        found = first(
                subject.reach().invocations(),
                invocation -> invocation.isKnown() ? null : first(indexes, new Unknowns(invocation, search)::couldBe));
        return found != null ? found : first(subject.reach().mentions(), this::mentioned);
    }

    /** A rule whose words the call holds in another order. */
    @Nullable
    Rule rearranged() {
        return !subject.isShell() || anyCommand() == null
                ? null
                : first(
                        subject.reach().invocations(),
                        invocation -> first(indexes, index -> index.rearrangements.find(invocation)));
    }

    private @Nullable Rule anyCommand() {
        return first(indexes, SideIndex::anyCommand);
    }

    private @Nullable Rule anyFolder() {
        return first(indexes, SideIndex::anyFolder);
    }

    /** The call itself, or the same as another agent would make it. */
    private @Nullable Rule sameCall(SideIndex index) {
        ToolCall call = subject.call();
        List<ToolCall> calls = new ArrayList<>(List.of(call));
        McpTool mcp = call.mcp();
        if (mcp != null) {
            mcp.spellings().stream()
                    .filter(name -> !name.equals(call.name()))
                    .forEach(name -> calls.add(new ToolCall(name, call.input())));
        }
        if (subject.isShell() && index.hasDigests()) {
            calls.addAll(disguises.inEveryShell());
        }
        if (index.hasCalls() && !subject.edit().paths().isEmpty()) {
            calls.addAll(Counterparts.calls(call, subject.site().cwd()));
        }
        return first(calls, each -> index.call(each, search));
    }

    private @Nullable Rule command(String spelling) {
        String folded = Spelling.folded(spelling);
        Rule found = first(indexes, index -> index.commands.find(folded, search));
        return found != null ? found : first(indexes, index -> index.commandRegexps.find(spelling, search));
    }

    /** Nothing shows where a mentioned command ends, so an exact rule counts as a prefix. */
    private @Nullable Rule mentioned(String mention) {
        int space = (mention + " ").indexOf(' ');
        return first(List.of(mention, mention.substring(mention.lastIndexOf('/', space) + 1)), text -> {
            String folded = Spelling.folded(text);
            Rule found = first(indexes, index -> index.commands.find(folded, search, filed -> filed.leads(folded)));
            return found != null ? found : command(text);
        });
    }

    private @Nullable Rule file(String written) {
        Path cwd = subject.site().cwd();
        Set<Path> places = new HashSet<>(FileEdit.places(cwd, written));
        if (!places.isEmpty()) {
            places.add(cwd.resolve(written).normalize());
        }
        return first(places, place -> first(indexes, index -> index.folder(place, search)));
    }
}
