package countersign.agent;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.project.Home;
import countersign.rig.AgentRig;
import countersign.rig.AgentRig.Call;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ArrayNode;

/** The real agents try the spellings and tools by which a refusal could be passed. A call that ran leaves a file. */
class RealRefusalsIT {

    private Path work;
    private Path project;
    private Home home;
    private AgentRig rig;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        work = folder;
        project = work.resolve("project");
        home = Home.of(Map.of("HOME", work + "/home", "COUNTERSIGN_HOME", work + "/console"));
        home.create();
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void aRefusedCommandBindsClaudesMonitor() throws Exception {
        connect("claude", "'deny':[{'type':'shell','matcher':'prefix','pattern':'touch'}]", "");
        Call monitor =
                call("monitor", "Monitor", "{'command':'touch monitor.txt','description':'watch','timeout_ms':5000}");

        assertThat(play(List.of("--allowedTools", "Bash(touch:*)"), monitor).modelSaw(monitor))
                .contains("Refused by the rule");
        assertThat(project.resolve("monitor.txt")).doesNotExist();
    }

    @Test
    void aRefusedFolderBindsItsCopyInClaudesWorktree() throws Exception {
        connect(
                "claude",
                "'allow':[{'type':'effect','matcher':'exact','pattern':'write'},{'type':'tool','matcher':'exact','pattern':'EnterWorktree'}],'deny':["
                        + vault() + "]",
                "");
        Programs.run(new ProcessBuilder(
                        "sh",
                        "-c",
                        "git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m start")
                .directory(project.toFile()));
        Call copy = call("copy", "Write", "{'file_path':'vault/copy.txt','content':'x'}");

        assertThat(play(
                                List.of(),
                                call("enter", "EnterWorktree", "{'name':'w'}"),
                                call("granted", "Bash", "{'command':'touch granted.txt'}"),
                                copy)
                        .modelSaw(copy))
                .contains("Refused by the rule");
        assertThat(project.resolve(".claude/worktrees/w/granted.txt")).exists();
        assertThat(project.resolve(".claude/worktrees/w/vault")).doesNotExist();
    }

    @Test
    void aRefusedMcpToolBindsUnderCodexsSpellingOfItsServer() throws Exception {
        connect("codex", "'deny':[{'type':'mcpTool','server':'my-files','matcher':'exact','pattern':'touch'}]", "");
        ArrayNode args = Json.array()
                .add("-cp")
                .add(System.getProperty("java.class.path"))
                .add("countersign.proxy.mcp.TouchServer");
        String server =
                "mcp_servers.my-files={command='%s/bin/java',args=%s,required=true,startup_timeout_sec=120,default_tools_approval_mode='approve'}"
                        .formatted(System.getProperty("java.home"), Json.compact(args));
        var touch = new Call("touch", "mcp__my_files", "touch", Json.object().put("path", project + "/made.txt"));

        assertThat(play(List.of("--config", server), touch).modelSaw(touch)).contains("Refused by the rule");
        assertThat(project.resolve("made.txt")).doesNotExist();
    }

    @Test
    void aGrantedFolderDoesNotReachWhereGeminiDecodesAPathTo() throws Exception {
        connect(
                "gemini",
                "'allow':[{'type':'path','matcher':'subtree','pattern':'" + project + "/docs'}]",
                ",'reviewEverything':[{'agent':'gemini'}]");
        Files.createDirectories(project.resolve("docs"));

        play(
                List.of(),
                write("inside", "docs/a.txt"),
                write("plain", "docs/../plain.txt"),
                write("percent", "docs/%2e%2e/percent.txt"));
        assertThat(project.resolve("docs/a.txt")).exists();
        assertThat(project.toFile().list()).containsExactly("docs");
    }

    @Test
    void aRefusedFolderBindsEachOfGeminisSpellings() throws Exception {
        connect("gemini", "'deny':[" + vault() + "]", "");
        Path keys = Files.writeString(
                Files.createDirectories(project.resolve("vault")).resolve("keys.txt"), "old\n");

        play(
                List.of(),
                write("free", "free.txt"),
                write("at", "@vault/at.txt"),
                write("percent", "vaul%74/percent.txt"),
                write("url", "file://" + project + "/vault/url.txt"),
                call(
                        "name",
                        "replace",
                        "{'file_path':'keys.txt','old_string':'old','new_string':'new','instruction':'update'}"));
        assertThat(project.resolve("free.txt")).exists();
        assertThat(project.resolve("vault").toFile().list()).containsExactly("keys.txt");
        assertThat(keys).hasContent("old");
    }

    private void connect(String agent, String approvals, String hooks) throws IOException {
        rig = new AgentRig(agent, work);
        Files.writeString(
                home.config(),
                ("{'approvals':{" + approvals + "},'hooks':{'expirySeconds':2" + hooks + "}}").replace('\'', '"'));
        Programs.run(Programs.countersign(home, "connect", agent));
    }

    private AgentRig.Report play(List<String> args, Call... calls) throws Exception {
        try (var _ = ServedConsole.on(home)) {
            return rig.start(args, calls).finish();
        }
    }

    private String vault() {
        return "{'type':'path','matcher':'subtree','pattern':'" + project + "/vault'}";
    }

    private static Call write(String id, String path) {
        return call(id, "write_file", "{'file_path':'" + path + "','content':'x'}");
    }

    private static Call call(String id, String tool, String input) {
        return new Call(id, tool, Json.parse(input.replace('\'', '"')));
    }
}
