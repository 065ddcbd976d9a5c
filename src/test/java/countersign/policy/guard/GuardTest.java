package countersign.policy.guard;

import static countersign.policy.Samples.*;
import static countersign.policy.ToolAndPathTest.write;
import static countersign.policy.Verdict.Kind.*;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.call.Subject;
import countersign.policy.Policy;
import countersign.policy.Samples;
import countersign.policy.Verdict;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
    static Stream<String> guarded() {
        return commands("""
                cat .countersign/allowlist.json
                echo x > web/.counter"sign"/allowlist.json
                rm -r .counter*
                rm -r .{countersign,x}
                cp x ~/data/console/config.json
                cp x ${HOME}/data/./console
                cp x "$COUNTERSIGN_HOME"
                cp x ../data/con*/config.json
                cd ~/data && rm console/history.db
                cd .claude; echo {} > settings.local.json
                D=.claude; echo {} > $D/settings.json
                mv .codex old
                rm ~/.config/opencode/plugins/countersign.js
                rm -r ~/.config/opencode
                cd ~/.config; cp x opencode/plugin/x.js
                cp x .opencode/tools/x.ts
                echo {} > web/opencode.jsonc
                rm opencode.*
                python3 -c "open('opencode.json', 'w')"
                ls .codex; mv .codex old
                rm console/a; cd ../data; rm console/a
                dd of=../data/console/x
                sh -c 'cd ..; cd data; ls console'
                python3 -c "open('.gemini/settings.json', 'w')"
                curl --unix-socket /home/dev/data/console/console.sock x
                countersign disconnect claude
                env bin/countersign grants revoke 1 --all
                """);
    }

    static Stream<String> free() {
        return commands("""
                ls src/main/java/countersign ../countersign *
                grep -r 'org.countersign' .
                cat .claude/commands/review.md .vscode/settings.json
                ls .claude ~/data ~/data/console2
                cat $FILE
                cat *.json my-opencode.json .opencode/commands/review.md src/opencode/index.ts
                sed "s/.*/$X/" notes
                countersign grants list
                """);
    }

    @ParameterizedTest
    @MethodSource("guarded")
    void noGrantCoversACommandThatNamesSettings(String command) {
        Subject subject = shell(command);
        assertThat(decide(subject, allow(BASH), allow(Proposals.exact(subject))))
                .isEqualTo(ESCALATE);
    }

    @ParameterizedTest
    @MethodSource("free")
    void lookAlikesPass(String command) {
        assertThat(decide(shell(command, Path.of("/home/dev/countersign")), allow(BASH)))
                .isEqualTo(ALLOW);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".countersign/a",
                "src/../.Countersign/a",
                ".claude/settings.local.json",
                ".codex/config.toml",
                "~/data/console/a",
                "../data/console/../console/a",
                "../.claude/settings.json"
            })
    void noGrantCoversAnEditOfSettings(String path) {
        assertThat(decide(write(PROJECT, path), allow(tool("Write")))).isEqualTo(ESCALATE);
        Subject mcp = call("mcp__files__write_file", "{'path':'" + path + "'}");
        assertThat(decide(mcp, allow(Proposals.wholeTool(mcp)))).isEqualTo(ESCALATE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'command':'rm denylist.json','workdir':'.countersign'}",
                "{'command':['rm','-r','.countersign']}"
            })
    void settingsCountInAFieldThatIsNotRead(String input) {
        assertThat(decide(call("bash", input), allow(tool("bash")))).isEqualTo(ESCALATE);
    }

    @ParameterizedTest
    @CsvSource({
        "bin/countersign doctor, ALLOW",
        "./bin/countersign check < calls.jsonl, ALLOW",
        "bin/countersign disconnect claude, ESCALATE",
        "bin/countersign keys > bin/countersign, ESCALATE",
        "cp x bin/countersign, ESCALATE"
    })
    void theProgramMayBeRunButNotChanged(String command, Verdict.Kind expected) {
        var policy = new Policy(List.of(PROJECT.resolve("bin/countersign")), Map.of());
        assertThat(policy.decide(shell(command), Samples.layers(allow(BASH))).kind())
                .isEqualTo(expected);
    }

    @Test
    void linksAreFollowedBothWays(@TempDir Path temp) throws IOException {
        Path project = temp.toRealPath();
        Files.createSymbolicLink(project.resolve("door"), Path.of(".countersign"));
        Files.createSymbolicLink(project.resolve(".claude"), Files.createDirectory(project.resolve("shared")));
        assertThat(decide(write(project, "door/a"), allow(tool("Write")))).isEqualTo(ESCALATE);
        assertThat(decide(shell("touch door/a", project), allow(BASH))).isEqualTo(ESCALATE);
        assertThat(decide(write(project, "shared/settings.json"), allow(tool("Write"))))
                .isEqualTo(ESCALATE);
        assertThat(decide(write(project, "shared/notes.md"), allow(tool("Write"))))
                .isEqualTo(ALLOW);
    }

    @Test
    void theSettingsOfAnotherProfileAreGuardedToo(@TempDir Path temp) throws IOException {
        Path user = temp.toRealPath();
        Home work = Home.of(Map.of("HOME", user.toString(), "CLAUDE_CONFIG_DIR", user + "/work"));
        ConnectPlan.of(Agents.named("claude"), work, List.of("countersign")).apply();
        var policy = new Policy(Home.of(Map.of("HOME", user.toString())).guarded(), Map.of());

        for (String file : List.of("work/settings.json", ".claude-other/settings.json")) {
            assertThat(policy.decide(write(user, file), Samples.layers(allow(tool("Write"))))
                            .kind())
                    .as(file)
                    .isEqualTo(ESCALATE);
        }
    }
}
