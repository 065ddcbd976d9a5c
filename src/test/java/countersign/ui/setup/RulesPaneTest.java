package countersign.ui.setup;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class RulesPaneTest extends WindowTest {
    private static final String CLAUDE = """
            {"permissions": {
              "allow": ["Bash(npm test:*)", "Bash(python3:*)", "Bash(done)", "Bash(mysql -phunter2secret)", "WebFetch(domain:docs.example.org)"],
              "ask": ["Bash(npm test -- -u:*)"],
              "deny": ["Read(.env)"]}}
            """;

    @Test
    void nothingIsGrantedUntilAcceptedAndUndoTakesItAllBack() throws IOException {
        Path settings = write(".claude/settings.json", CLAUDE);
        write(
                ".codex/rules/default.rules",
                "prefix_rule(pattern=['git','push',['-f','--force']], decision='forbidden', justification='Open a pull request')");
        write("shop/.claude/settings.json", "{\"permissions\":{\"allow\":[\"Bash(./seed:*)\"]}}");
        write("shop/.claude/settings.local.json", "{\"permissions\":{\"allow\":[\"Bash(make lint)\"]}}");
        console().projects().at(project);
        openRules();
        awaitText("Accept 6 rules");
        assertThat(shownText())
                .contains("10 rules · 2 to look at first · 2 skipped", "Commands starting with npm test")
                .doesNotContain("hunter2");
        screenshot("own-rules");
        assertThat(console().userLists().read().isEmpty()).isTrue();

        click("#acceptRules");
        awaitText("Accepted 6 rules: 1 in config.json, 4 for every project, 1 for its project.");
        awaitText("6 already held");
        screenshot("own-rules-accepted");
        assertThat(decided(ask(bash("npm test")))).isEqualTo("allow by user");
        assertThat(decided(ask(bash("make lint")))).isEqualTo("allow by project");
        assertThat(ask(bash("git push -f")).join().toString()).contains("deny", "Open a pull request");
        List.of("python3 a.py", "./seed", "npm test -- -u").forEach(command -> {
            var _ = ask(bash(command));
        });
        served.awaitWaiting(3);
        assertThat(settings).hasContent(CLAUDE);

        click("#undoRules");
        awaitText("Undone");
        assertThat(console().rules().layers(project))
                .allMatch(layer -> layer.read().isEmpty());
    }

    @Test
    void aRuleWithACautionIsTickedOnlyOnItsOwnLine() throws IOException {
        write(".claude/settings.json", "{\"permissions\":{\"allow\":[\"Bash\",\"Bash(ls:*)\"]}}");
        openRules();
        awaitText("Accept 1 rule");
        click("Claude Code, for every project");
        robot.push(KeyCode.SPACE);
        until(() -> robot.lookup("#acceptRules").query().isDisabled());
        robot.push(KeyCode.SPACE);
        awaitText("Accept 1 rule");
        robot.push(KeyCode.DOWN).push(KeyCode.SPACE);
        awaitText("Accept 2 rules");
        click("#acceptRules");
        awaitText("2 already held");
        assertThat(decided(ask(bash("./seed")))).isEqualTo("allow by config");
    }

    @Test
    void noAllowIsKeptWhenItsLimitCannotBeStored() throws IOException {
        write(".claude/settings.json", CLAUDE);
        Files.writeString(home.config(), "{\"approvals\":{\"escalate\":7}}");
        openRules();
        click("#acceptRules");
        awaitText("approvals.escalate cannot be read");
        assertThat(console().userLists().read().isEmpty()).isTrue();
    }

    @Test
    void aThousandRulesMakeOnlyTheRowsInView() throws IOException {
        write(
                ".codex/rules/default.rules",
                IntStream.range(0, 1000)
                        .mapToObj("prefix_rule(pattern=['make', 'part%d'])\n"::formatted)
                        .collect(Collectors.joining()));
        openRules();
        awaitText("Accept 1,000 rules");
        assertThat(onWindow(() -> robot.lookup(".own-rule").queryAll())).hasSizeLessThan(100);
        screenshot("own-rules-crowded");
        click("#acceptRules");
        awaitText("already held");
        assertThat(decided(ask(bash("make part999")))).isEqualTo("allow by user");
    }

    @Test
    void withoutRulesItSaysSo() throws IOException {
        openRules();
        awaitText("No rules found");
        assertThat(isUsable("#acceptRules")).isFalse();
        screenshot("own-rules-empty");
    }

    @Test
    void activityNamesTheRuleThatProbablyLetACallRun() throws IOException {
        Path settings = write(".claude/settings.json", CLAUDE);
        ObjectNode event = Json.object()
                .put("session_id", "first")
                .put("cwd", project.toString())
                .put("tool_name", "Bash")
                .put("tool_use_id", "1");
        event.putObject("tool_input").put("command", "npm test | tail -3");
        post("/v1/hooks/claude", event.put("hook_event_name", "PreToolUse")).join();
        click("#place-activity");
        click("npm test | tail -3");
        awaitText("Bash(npm test:*) in " + settings);
        screenshot("own-rule-in-activity");
    }

    private void openRules() {
        click("#place-setup");
        click("#step-review");
        click("#tab-rules");
    }

    private Path write(String file, String text) throws IOException {
        Path path = home.user().resolve(file);
        Files.createDirectories(path.getParent());
        return Files.writeString(path, text);
    }
}
