package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.policy.Verdict.Kind;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The input is a Codex patch for a project that holds src/a.txt. */
public final class PatchFuzzer {
    private static final Path PROJECT = Scratch.folder();
    private static final Path SOURCES = Scratch.write(
                    PROJECT.resolve("src/a.txt"), "one\ntwo\n\nthree\n".getBytes(UTF_8))
            .getParent();
    private static final List<Entry> FOLDER =
            List.of(Entry.of(Entry.Type.PATH, Entry.Match.SUBTREE, SOURCES.toString()));
    private static final Pattern HEADER =
            Pattern.compile("(?mdU)^\\s*\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): (.*\\S)");

    /** The card reads the files that a patch names, and must be shown none but the project's. */
    private static final Pattern LEAVES = Pattern.compile("(?U)\\.\\.|:[\\s\\p{Cntrl}]*[/~]");

    private PatchFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String patch = new String(data, UTF_8);
        var subject = new Subject(
                new ToolCall("apply_patch", Json.object().put("command", patch)), new Site(PROJECT, List.of(PROJECT)));
        Promises.ofCall(subject);
        Promises.ofEntry(FOLDER.getFirst(), subject);
        if (Promises.decide(subject, FOLDER, List.of()) == Kind.ALLOW) {
            HEADER.matcher(patch)
                    .results()
                    .forEach(header -> assertThat(
                                    PROJECT.resolve(header.group(1)).normalize())
                            .startsWithRaw(SOURCES));
        }
        if (!LEAVES.matcher(patch).find()) {
            String shown = Promises.shown(subject);
            for (String line : patch.split("\n", -1)) {
                if (line.matches("[+-][a-z ]+")) {
                    assertThat(shown).as("every changed line is shown").contains(line.substring(1));
                }
            }
        }
    }
}
