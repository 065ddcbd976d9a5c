package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.grant.regexp.JsRegExp;
import countersign.grant.regexp.JsRegExp.Budget;
import countersign.grant.regexp.JsRegExp.Found;
import countersign.policy.Verdict.Kind;
import countersign.text.BadInput;
import countersign.text.Visible;
import java.util.List;

/** The input is a pattern, an arrow and a tool's name. */
public final class RegexpFuzzer {
    private RegexpFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String[] input = new String(data, UTF_8).split("→", 2);
        String pattern = input[0];
        String name = "t" + (input.length == 2 ? Visible.shorten(input[1], 100) : "");
        Entry entry;
        try {
            entry = Entry.of(Entry.Type.TOOL, Entry.Match.REGEXP, pattern);
        } catch (BadInput refused) {
            return;
        }
        Found found = find(pattern, name);
        if (found == Found.GAVE_UP) {
            return;
        }
        assertThat(find("(?:" + pattern + ")|(?!)", name)).isIn(found, Found.GAVE_UP);
        // The index must not hide a rule, and running out of time must not allow.
        Subject subject = Promises.subject(name, "text", "");
        if (found == Found.YES) {
            assertThat(Promises.decide(subject, List.of(), List.of(entry))).isEqualTo(Kind.DENY);
        } else {
            assertThat(Promises.decide(subject, List.of(entry), List.of())).isEqualTo(Kind.ASK);
        }
    }

    private static Found find(String pattern, String text) {
        return JsRegExp.compile(pattern).find(text, new Budget(2_000_000));
    }
}
