package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.policy.Verdict.Kind;
import countersign.shell.Word;
import java.util.List;

/** The input is a command, and after an arrow a pattern to try on it. */
public final class ShellFuzzer {
    private static final List<Entry> WHOLE_TOOL = List.of(Entry.of(Entry.Type.TOOL, Match.EXACT, "Bash"));
    private static final List<Entry> GRANTED = List.of(prefix("echo"), prefix("git"));
    private static final List<Entry> REFUSED = List.of(prefix("git push -f"));

    private ShellFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String[] input = new String(data, UTF_8).split("→", 2);
        String command = input[0];
        Subject subject = shell(command);
        Promises.ofCall(subject);
        assertThat(Promises.shown(subject)).isEqualTo(command);

        if (Promises.decide(subject, GRANTED, List.of()) == Kind.ALLOW) {
            // Only a backslash at the end, or a here-document that never ends, can take in the next line.
            if (!command.contains("\\") && !command.contains("<<")) {
                assertThat(Promises.decide(shell(command + "\nnpm publish"), GRANTED, List.of()))
                        .isNotEqualTo(Kind.ALLOW);
            }
        } else {
            assertThat(Promises.decide(subject, GRANTED, REFUSED)).isNotEqualTo(Kind.ALLOW);
        }
        if (Promises.decide(subject, WHOLE_TOOL, REFUSED) == Kind.DENY) {
            Subject wrapped = shell("sudo sh -c -- " + Word.literal(command).key());
            assertThat(Promises.decide(wrapped, WHOLE_TOOL, REFUSED)).isNotEqualTo(Kind.ALLOW);
        }
        if (input.length == 2 && !input[1].isBlank()) {
            for (Match matcher : List.of(Match.EXACT, Match.PREFIX, Match.GLOB)) {
                Promises.ofEntry(Entry.of(Entry.Type.SHELL, matcher, input[1]), subject);
            }
        }
    }

    private static Subject shell(String command) {
        return Promises.subject("Bash", "command", command);
    }

    private static Entry prefix(String words) {
        return Entry.of(Entry.Type.SHELL, Match.PREFIX, words);
    }
}
