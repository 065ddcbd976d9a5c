package countersign.policy;

import static countersign.policy.Samples.*;
import static countersign.policy.Verdict.Kind.*;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.Hints;
import countersign.call.McpTool;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class ToolAndPathTest {
    @Test
    void aToolEntryReachesShellAndMcpCallsOnlyByItsFullName() {
        Rule any = allow(entry("{'type':'tool','matcher':'glob','pattern':'*'}"));
        assertThat(decide(call("search", "{}"), any)).isEqualTo(ALLOW);
        assertThat(decide(shell("ls"), any)).isEqualTo(ASK);
        assertThat(decide(call("mcp__jira__search", "{}"), any, allow(tool("search"))))
                .isEqualTo(ASK);
        assertThat(decide(call("mcp__jira__search", "{}"), allow(tool("mcp__jira__search"))))
                .isEqualTo(ALLOW);
    }

    @Test
    void mcpEntriesGoByServerAndToolWhateverTheAgentCallsThem() {
        Subject claude = call("mcp__jira__search", "{'q':1}");
        Subject gemini =
                at(PROJECT, new ToolCall("mcp_jira_search", json("{'q':1}"), new McpTool("jira", "search"), null));
        assertThat(decide(gemini, allow(Proposals.wholeTool(claude)))).isEqualTo(ALLOW);
        assertThat(decide(call("mcp__notes__search", "{}"), allow(Proposals.wholeTool(claude))))
                .isEqualTo(ASK);
        assertThat(decide(gemini, allow(Proposals.exact(claude)))).isEqualTo(ASK);
        assertThat(decide(gemini, deny(Proposals.exact(claude)))).isEqualTo(DENY);
    }

    @Test
    void keysAreTyped() {
        Subject real = call("read", "{}");
        assertThat(decide(call("read:{}", "{}"), allow(Proposals.exact(real)))).isEqualTo(ASK);
        assertThat(decide(real, allow(tool("read:{}")))).isEqualTo(ASK);
    }

    @Test
    void missingHintsAreCautious() {
        Rule readOnly = allow(entry("{'type':'tool','matcher':'hint','pattern':{'readOnlyHint':true}}"));
        assertThat(decide(call("read", "{}"), readOnly)).isEqualTo(ASK);
        assertThat(decide(annotated("{'readOnlyHint':true}"), readOnly)).isEqualTo(ALLOW);
    }

    @Test
    void weakerAnnotationsEndAGrant() {
        Subject before = annotated("{'readOnlyHint':true}");
        List<Rule> rules = Stream.of(Proposals.exact(before), Proposals.wholeTool(before), tool("other"))
                .map(entry -> Rule.of(
                        Origin.CONVERSATION,
                        Side.ALLOW,
                        Proposals.grant(entry, before, Side.ALLOW, Scope.SESSION, Instant.EPOCH)))
                .toList();
        List<RuleSet> layers = List.of(RuleSet.of(rules));
        assertThat(POLICY.decide(before, layers).kind()).isEqualTo(ALLOW);
        assertThat(POLICY.weakened(before, layers)).isEmpty();
        assertThat(POLICY.decide(annotated("{}"), layers).kind()).isEqualTo(ASK);
        assertThat(POLICY.weakened(annotated("{}"), layers)).containsExactlyInAnyOrderElementsOf(rules.subList(0, 2));
    }

    @Test
    void anAllowNeedsEveryHostAndARefusalOne() {
        Entry docs = entry("{'type':'tool','matcher':'exact','pattern':'fetch','host':'Docs.example.com'}");
        Subject two = call("fetch", "{'urls':['https://docs.example.com/','https://b.example.net/']}");
        assertThat(decide(call("fetch", "{'url':'https://DOCS.example.com:8443/a'}"), allow(docs)))
                .isEqualTo(ALLOW);
        assertThat(decide(call("fetch", "{}"), allow(docs))).isEqualTo(ASK);
        Subject dots = call("fetch", "{'url':'docs.example.com../a'}");
        assertThat(decide(dots, allow(docs))).isEqualTo(ASK);
        assertThat(decide(dots, deny(docs))).isEqualTo(DENY);
        assertThat(decide(two, allow(docs))).isEqualTo(ASK);
        assertThat(decide(two, deny(docs))).isEqualTo(DENY);
        assertThat(decide(call("fetch", "{'url':{'host':'x'}}"), allow(tool("fetch")), deny(docs)))
                .isEqualTo(ESCALATE);
    }

    @Test
    void aSubtreeFollowsLinksAsTheKernelDoes(@TempDir Path temp) throws IOException {
        Path project = temp.toRealPath();
        Path src = Files.createDirectory(project.resolve("src"));
        Path other = Files.createDirectories(project.resolve("other/deep"));
        Files.createSymbolicLink(src.resolve("out"), other);
        Files.createSymbolicLink(src.resolve("dangling"), Path.of("../missing"));
        Files.createSymbolicLink(src.resolve("loop"), Path.of("loop"));
        Files.createSymbolicLink(project.resolve("in"), src);
        for (String path : List.of("src/new/a", "src/new/../a", "in/a", src + "/a")) {
            assertThat(decide(write(project, path), allow(subtree(src))))
                    .as(path)
                    .isEqualTo(ALLOW);
            assertThat(decide(write(project, path), deny(subtree(project.resolve("in")))))
                    .as(path)
                    .isEqualTo(DENY);
        }
        for (String path : List.of(
                "src2/a",
                "src/../a",
                "src/out/a",
                "src/out/../a",
                "src/new/../out/a",
                "src/dangling",
                "src/loop",
                "src/\0")) {
            assertThat(decide(write(project, path), allow(subtree(src))))
                    .as(path)
                    .isIn(ASK, ESCALATE);
        }
        assertThat(decide(write(project, "src/out/a"), allow(subtree(src.resolve("out")))))
                .isEqualTo(ASK);
        assertThat(decide(write(project, "~/a"), allow(subtree(project)))).isEqualTo(ASK);
        var linked = new Subject(write(project, "a").call(), new Site(project.resolve("in"), List.of(src)));
        assertThat(decide(linked, allow(subtree(project.resolve("in"))))).isEqualTo(ALLOW);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *** Update File: src/a⏎*** Move to: src/b⏎@@⏎-a⏎+*** Add File: b | ALLOW
            *** Update File: src/a⏎*** Move to: b                            | ASK
            *** Add File: src/a⏎+x⏎  *** Delete File: b                      | ASK
            *** Add File: src/a⏎+x⏎*** Copy File: b                          | ASK
            nothing                                                          | ASK
            """)
    void everyFileOfAPatchCounts(String body, Verdict.Kind expected) {
        String patch = "*** Begin Patch\n" + body.replace('⏎', '\n') + "\n*** End Patch";
        for (String text : List.of(patch, patch.replace("\n", "\r\n"))) {
            Subject subject =
                    at(PROJECT, new ToolCall("apply_patch", Json.object().put("command", text)));
            assertThat(decide(subject, allow(subtree(PROJECT.resolve("src"))))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            write | {'path':'src/a','content':''}          | ALLOW    | DENY
            edit  | {'filePath':'src/a','oldString':'a'}   | ALLOW    | DENY
            edit  | {'path':'docs/a'}                      | ASK      | ASK
            edit  | {'path':'docs/a','newPath':'src/a'}    | ASK      | ESCALATE
            edit  | {'path':'src/a','dest':'.countersign'} | ESCALATE | DENY
            Write | {'file_path':'src/a','path':1}         | ASK      | DENY
            """)
    void aFolderEntryKnowsPlainlyNamedFileTools(String tool, String input, Verdict.Kind granted, Verdict.Kind refused) {
        Entry sources = subtree(PROJECT.resolve("src"));
        assertThat(decide(call(tool, input), allow(sources))).isEqualTo(granted);
        assertThat(decide(call(tool, input), deny(sources))).isEqualTo(refused);
    }

    public static Subject write(Path project, String path) {
        return at(project, new ToolCall("Write", Json.object().put("file_path", path)));
    }

    private static Subject annotated(String hints) {
        return at(PROJECT, new ToolCall("read", Json.object(), null, Hints.read(json(hints))));
    }
}
