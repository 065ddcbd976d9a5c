package countersign.policy;

import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.shell.Command;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The other forms in which a refusal knows a shell call. Each is worked out when first needed. */
final class Disguises {
    private final Subject subject;
    private @Nullable Set<String> spellings;
    private @Nullable List<ToolCall> inEveryShell;

    Disguises(Subject subject) {
        this.subject = subject;
    }

    /** Of the whole, of each piece and of each command within. */
    Set<String> spellings() {
        if (spellings == null) {
            Set<String> all = new LinkedHashSet<>();
            for (Script script : subject.reach().scripts()) {
                // An invocation has its braces expanded, and a rule may spell them out.
                script.commands().stream()
                        .map(Command::words)
                        .filter(words -> words.stream().anyMatch(Word::hasWildcard))
                        .forEach(words -> all.addAll(Spelling.loose(words)));
                if (script.text().length() <= Script.MAX_LENGTH) {
                    String normal = NormalForm.of(script.text());
                    all.add(normal);
                    NormalForm.pieces(normal).forEach(all::add);
                }
            }
            subject.reach().invocations().forEach(invocation -> all.addAll(Spelling.loose(invocation.words())));
            spellings = all;
        }
        return spellings;
    }

    /** The bare command, as each shell tool would be given it. */
    List<ToolCall> inEveryShell() {
        if (inEveryShell == null) {
            JsonNode bare = Json.object().put("command", subject.call().command());
            inEveryShell = ToolCall.shellTools().stream()
                    .map(name -> new ToolCall(name, bare))
                    .toList();
        }
        return inEveryShell;
    }
}
