package countersign.policy.index;

import static countersign.policy.Samples.*;
import static countersign.policy.Verdict.Kind.*;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.Subject;
import countersign.policy.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class SameCallsTest {
    @Test
    void aRefusedToolIsRefusedUnderEachAgentsName() {
        List<String> writers = List.of("Write", "write_file", "apply_patch");
        for (String refused : writers) {
            for (String used : writers) {
                assertThat(decide(call(used, "{}"), deny(tool(refused)))).isEqualTo(DENY);
                assertThat(decide(call(used, "{}"), allow(tool(refused))))
                        .isEqualTo(used.equals(refused) ? ALLOW : ASK);
            }
        }
        assertThat(decide(call("replace", "{}"), escalate(tool("Edit")))).isEqualTo(ESCALATE);
        assertThat(decide(call("Edit", "{}"), deny(tool("Write")))).isEqualTo(ASK);
        assertThat(decide(call("mcp__files__write_file", "{}"), deny(tool("Write"))))
                .isEqualTo(ASK);
    }

    @Test
    void aRefusedHostIsRefusedInEachFetchTool() {
        Rule rule = deny(entry("{'type':'tool','matcher':'exact','pattern':'WebFetch','host':'a.example'}"));
        assertThat(decide(call("web_fetch", "{'prompt':'Read https://a.example/x'}"), rule))
                .isEqualTo(DENY);
        assertThat(decide(call("web_fetch", "{'prompt':'Read https://b.example/x'}"), rule))
                .isEqualTo(ASK);
    }

    @Test
    void aRefusedWriteIsRefusedHoweverItIsMade() {
        assertSameCall(writes("a.txt", "one"), writes("a.txt", "two"));
        assertSameCall(writes("a.txt", "x".repeat(5000)), writes("b.txt", "x".repeat(5000)));
    }

    @Test
    void aRefusedEditIsRefusedInEitherEditTool() {
        assertSameCall(edits("b"), edits("c"));
    }

    private static void assertSameCall(List<Subject> same, List<Subject> others) {
        for (Subject answered : same) {
            Rule refusal = deny(Proposals.exact(answered));
            for (Subject made : same) {
                assertThat(decide(made, refusal)).isEqualTo(DENY);
                assertThat(decide(made, allow(Proposals.exact(answered))))
                        .isEqualTo(made.equals(answered) ? ALLOW : ASK);
            }
            others.forEach(other -> assertThat(decide(other, refusal)).isEqualTo(ASK));
        }
    }

    private static List<Subject> writes(String file, String line) {
        String content = "','content':'" + line + "\\n+\\n'}";
        return List.of(
                call("Write", "{'file_path':'/home/dev/shop/" + file + content),
                call("write_file", "{'file_path':'" + file + content),
                call("write", "{'filePath':'" + file + content),
                call("write", "{'path':'" + file + content),
                call(
                        "patch",
                        "{'patchText':'*** Begin Patch\\n*** Add File: " + file + "\\n+" + line
                                + "\\n++\\n*** End Patch'}"),
                call(
                        "apply_patch",
                        "{'command':'*** Begin Patch\\n*** Add File: " + file + "\\n+" + line
                                + "\\n++\\n*** End Patch'}"));
    }

    private static List<Subject> edits(String text) {
        String change = "a.txt','old_string':'a','new_string':'" + text;
        return List.of(
                call("Edit", "{'file_path':'/home/dev/shop/" + change + "','replace_all':false}"),
                call("edit", "{'filePath':'a.txt','oldString':'a','newString':'" + text + "'}"),
                call("edit", "{'path':'a.txt','oldString':'a','newString':'" + text + "','replaceAll':false}"),
                call("replace", "{'file_path':'" + change + "','instruction':'Change it'}"));
    }
}
