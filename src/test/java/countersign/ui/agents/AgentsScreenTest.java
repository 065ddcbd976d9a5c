package countersign.ui.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.agent.HookAgent;
import countersign.agent.claude.ClaudeCode;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.project.config.Level;
import countersign.text.Secrets;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentsScreenTest extends WindowTest {
    private static final String ORIGINAL = "{\r\n  \"env\": {\"DB_PASSWORD\": \"hunter2hunter2\"}\r\n}\r\n";

    private Path settings;

    @BeforeEach
    void writeSettings() throws IOException {
        settings = Files.writeString(
                Files.createDirectory(home.folderOf(ClaudeCode.SETTINGS)).resolve("settings.json"), ORIGINAL);
    }

    @Test
    void connectsAndDisconnectsAfterShowingTheChange() throws IOException {
        open("Claude Code");
        click("#connect");
        awaitText("DB_PASSWORD");
        assertThat(shownText()).contains("PreToolUse").doesNotContain("hunter2");
        screenshot("agents-change");
        click("#cancel");
        assertThat(Files.readString(settings)).isEqualTo(ORIGINAL);

        click("#connect");
        click("#apply");
        awaitText("Restart Claude Code");
        assertThat(settings).content().contains("PreToolUse", "hunter2");

        click("#disconnect");
        click("#apply");
        awaitText("Disconnected Claude Code");
        assertThat(Files.readString(settings)).isEqualTo(ORIGINAL);
    }

    @Test
    void showsAPlugInWholeBeforeItIsWritten() throws IOException {
        Path plugin = Agents.named("opencode").settingsFile(home);
        open("OpenCode");
        screenshot("agents-opencode");
        click("#connect");
        awaitText("It decides nothing");
        screenshot("agents-plugin");
        assertThat(plugin).doesNotExist();
        click("#apply");
        awaitText("Restart OpenCode");
        assertThat(plugin).exists();

        click("#disconnect");
        click("#apply");
        awaitText("Disconnected OpenCode");
        assertThat(plugin).doesNotExist();
    }

    @Test
    void appliesNothingOverTextThatWasNotShown() throws IOException {
        open("Claude Code");
        click("#connect");
        awaitText("DB_PASSWORD");
        Files.writeString(settings, "{}");
        click("#apply");
        awaitText("changed by another program");
        assertThat(settings).hasContent("{}");
    }

    @Test
    void showsAProjectThatSwitchesHooksOffAndWhatIsReviewed() throws IOException {
        ConnectPlan.of(Agents.named("claude"), home, List.of("/bin/sh")).apply();
        Files.writeString(
                Files.createDirectory(project.resolve(".claude")).resolve("settings.json"),
                "{\"disableAllHooks\":true}");
        var _ = ask(bash("make"));
        click("#once");
        console().levels().set(new ConversationId("claude", "first"), Level.EVERYTHING);
        click("#place-agents");
        awaitText("switched off by " + project);
        awaitText("Last heard from");
        screenshot("agents-problem");

        click("#level-dangerous");
        await().until(() -> console().levels().of("claude") == Level.DANGEROUS);
        click(".reset-level");
        await().until(() -> console().levels().conversations().isEmpty());
    }

    @Test
    void theWelcomeGivesWayToTheFirstCall() {
        robot.interact(window::welcome);
        awaitText("Welcome to Countersign");

        var _ = ask(bash("make"));
        awaitCard();
        assertThat(shownText()).doesNotContain("Welcome");
    }

    @Test
    void aWelcomeInUseStays() throws IOException {
        robot.interact(window::welcome);
        click("MCP servers");
        var _ = ask(bash("make"));
        until(() -> stage.getTitle().contains("1 waiting"));
        click("#copy");
        awaitText("Copied.");
        assertThat(onWindow(
                        () -> javafx.scene.input.Clipboard.getSystemClipboard().getString()))
                .endsWith("countersign mcp --name SERVER -- CMD");
        screenshot("agents-mcp");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"args\": [\n\"--api-key\",\n\"hunter2hunter2\"\n]}",
                "{\"env\": {\"ACME\": \"hunter2\"}}",
                "{\"headers\": {\"Authorization\": \"Bearer hunter2hunter2\"}}",
                "{\"url\": \"postgres://ann:hunter2hunter2@db/shop\"}",
                "{\"command\": \"API_TOKEN=\\\"hunter2hunter2\\\" lint\"}"
            })
    void theDiffShowsNoSecret(String text) throws IOException {
        Files.writeString(settings, text);
        HookAgent claude = Agents.named("claude");
        Proposal proposal = Proposal.of(ConnectPlan.of(claude, home, List.of("countersign")));
        assertThat(proposal.diff().text()).contains(Secrets.MASK).doesNotContain("hunter2");
    }

    private void open(String agent) {
        click("#place-agents");
        click(agent);
    }
}
