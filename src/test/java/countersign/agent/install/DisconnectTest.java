package countersign.agent.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.agent.HookAgent;
import countersign.agent.gemini.GeminiCli;
import countersign.agent.known.Agents;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DisconnectTest {
    private static final HookAgent GEMINI = Agents.named("gemini");

    private Home home;
    private Path settings;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        home = Programs.homeIn(Files.createDirectory(folder.resolve("Ann's home")));
        settings = Files.createDirectory(home.folderOf(GeminiCli.SETTINGS)).resolve("settings.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void leavesNothingWhereThereWasNothing(String name) throws IOException {
        HookAgent agent = Agents.named(name);
        ConnectPlan plan = connect(agent);
        assertThat(connect(agent).isNeeded()).isFalse();

        ConnectPlan.removal(agent, home).apply();

        assertThat(plan.script().file()).doesNotExist();
        assertThat(plan.settings().file().getParent()).isEmptyDirectory();
        assertThat(ConnectPlan.removal(agent, home).isNeeded()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{ }",
                "{\"hooks\":null}",
                "{\"hooks\": {\"BeforeTool\": [\n]}}",
                "{ // none\n}",
                "{\"hooks\":{/* off */}}"
            })
    void restoresEmptyPartsToo(String original) throws IOException {
        Files.writeString(settings, original);
        connect(GEMINI);
        ConnectPlan.removal(GEMINI, home).apply();
        assertThat(Files.readString(settings)).isEqualTo(original);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"theme\":\"old\"}",
                "\uFEFF// mine\r\n{\r\n\t\"theme\": \"old\" // last, really\r\n}\r\n",
                "{\n  // first\n  \"url\": \"http://a/*b*/\", /* x, y */\n  \"theme\": \"old\"\n  // \"hooks\": {}\n}",
                "{ \"theme\": \"old\" // same line\n}",
                "{\"theme\":\"old\",\"hooks\":{\"BeforeTool\":[ // lint\n{\"hooks\":[{\"command\":\"cat countersign-hook-gemini.sh\"}]} // it\n]}}"
            })
    void keepsWhatThePersonWroteBeforeAndSince(String original) throws IOException {
        Files.writeString(settings, original);
        connect(GEMINI);
        assertThat(Installation.of(GEMINI, home).missing()).isEmpty();
        assertThat(connect(GEMINI).isNeeded()).isFalse();
        Files.writeString(settings, Files.readString(settings).replace("\"old\"", "\"new\""));

        ConnectPlan.removal(GEMINI, home).apply();

        assertThat(Files.readString(settings)).isEqualTo(original.replace("\"old\"", "\"new\""));
    }

    @Test
    void keepsAHandlerAndACommentPutAmongOurs() throws IOException {
        connect(GEMINI);
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replaceFirst("\"hooks\": \\[", "$0 {\"command\": \"lint\"},")
                        .replace("\"SessionStart\": [", "\"SessionStart\": [ // note"));

        ConnectPlan.removal(GEMINI, home).apply();

        assertThat(settings).content().contains("// note");
        assertThat(new JsonText(Files.readString(settings), true).value())
                .isEqualTo(Json.parse(
                        "{\"hooks\":{\"BeforeTool\":[{\"matcher\":\"*\",\"hooks\":[{\"command\":\"lint\"}]}]}}"));
    }

    @Test
    void neverReplacesTheFirstBackup() throws IOException {
        Files.writeString(settings, "{\"theme\":\"old\"}");
        Path first = connect(GEMINI).backup().orElseThrow();
        String connected = Files.readString(settings);

        ConnectPlan removal = ConnectPlan.removal(GEMINI, home);
        removal.apply();

        assertThat(first).hasContent("{\"theme\":\"old\"}");
        assertThat(removal.backup().orElseThrow()).hasContent(connected);
    }

    @Test
    void aStalePlanWritesNoFileAtAll() throws IOException {
        Files.writeString(settings, "{}");
        ConnectPlan plan = ConnectPlan.of(GEMINI, home, List.of("countersign"));
        Files.writeString(settings, "{ }");

        assertThatThrownBy(plan::apply).hasMessageContaining("changed by another program");
        assertThat(plan.script().file()).doesNotExist();
        assertThat(plan.backup().orElseThrow()).doesNotExist();
    }

    @Test
    void renewingAnEntryMovesNoOther() throws IOException {
        connect(GEMINI);
        ObjectNode edited = Json.parse(Files.readString(settings)).asObject();
        edited.withObject("/hooks/BeforeTool/0/hooks/0").put("timeout", 5);
        edited.withArray("/hooks/BeforeTool").addObject().put("matcher", "mine");
        Files.writeString(settings, Json.pretty(edited));

        JsonNode renewed = Json.parse(connect(GEMINI).settings().after()).at("/hooks/BeforeTool");

        assertThat(renewed.valueStream().map(group -> group.path("matcher").asString()))
                .containsExactly("*", "mine");
        assertThat(renewed.at("/0/hooks/0/timeout").asLong()).isEqualTo(HookAgent.HOOK_TIMEOUT.toMillis());
    }

    private ConnectPlan connect(HookAgent agent) throws IOException {
        ConnectPlan plan = ConnectPlan.of(agent, home, List.of("countersign"));
        plan.apply();
        return plan;
    }
}
