package countersign.agent.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.agent.claude.ClaudeCode;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ConnectPlanTest {
    private Home home;
    private Path settings;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        home = Programs.homeIn(folder);
        settings = Files.createDirectory(home.folderOf(ClaudeCode.SETTINGS)).resolve("settings.json");
    }

    @Test
    void writesNothingUntilAppliedAndNothingTheSecondTime() throws IOException {
        ConnectPlan plan = plan(home);
        assertThat(settings).doesNotExist();

        plan.apply();

        assertThat(settings).hasContent(plan.settings().after());
        assertThat(plan(home).settings().isNeeded()).isFalse();
        assertThat(plan(home).script().isNeeded()).isFalse();
        JsonNode hooks = Json.parse(plan.settings().after()).path("hooks");
        assertThat(hooks.findValues("onFailure")).hasSize(1);
        assertThat(hooks.at("/PreToolUse/0/hooks/0/onFailure").asString()).isEqualTo("block");
    }

    @Test
    void keepsTheTextOfEverythingElse() throws IOException {
        String start = "\uFEFF{\r\n\t\"n\" : 1.50,\r\n\t\"hooks\": {\r\n\t\t\"PreToolUse\": [\r\n"
                + "\t\t\t{\"matcher\":\"Bash\", \"hooks\":[{\"command\":\"lint \\u00e9\",\"timeout\":5}]}";
        String end = "\r\n\t},\r\n\t\"env\": { \"A\":\"\\/\" },\r\n\t\"on\": true\r\n}";
        Files.writeString(settings, start + "\r\n\t\t]" + end);

        assertThat(plan(home).settings().after())
                .startsWith(start + ",\r\n\t\t\t{\r\n\t\t\t\t\"matcher\": \"*\"")
                .endsWith("\r\n\t\t]" + end)
                .doesNotContainPattern("[^\r]\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "{}",
                "{\"a\":-1e2}",
                "{\"hooks\":null,\"a\":[]}",
                "{\"hooks\":{\"PreToolUse\":[]}}",
                "{ \"a\": \"\" ,\"b\": false }"
            })
    void addsTheHooksToAnyObject(String before) throws IOException {
        JsonNode hooks = Json.parse(plan(home).settings().after()).path("hooks");
        Files.writeString(settings, before);

        assertThat(Json.parse(plan(home).settings().after()))
                .isEqualTo(
                        Json.parse(before.isBlank() ? "{}" : before).asObject().set("hooks", hooks));
    }

    @Test
    void replacesTheHooksOfAnotherHome() throws IOException {
        String fresh = plan(home).settings().after();
        plan(home.at(home.user().resolve("old"))).apply();

        assertThat(plan(home).settings().after()).isEqualTo(fresh);
    }

    @Test
    void keepsALinkItsModeAndABackup() throws IOException {
        Path real = Files.writeString(home.user().resolve("dotfile.json"), "{\"model\":\"opus\"}");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(settings, real);

        ConnectPlan plan = plan(home);
        plan.apply();

        assertThat(settings).isSymbolicLink();
        assertThat(real).content().contains("opus", "PreToolUse");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
        assertThat(plan.backup().orElseThrow()).hasContent("{\"model\":\"opus\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1,}                    | line 1
            []                          | a JSON object
            {"hooks":[]}                | "hooks" must be an object
            {"hooks":{"SessionEnd":{}}} | "hooks.SessionEnd" must be an array
            """)
    void refusesSettingsThatItCannotRead(String text, String cause) throws IOException {
        Files.writeString(settings, text);

        assertThatThrownBy(() -> plan(home)).hasMessageContainingAll(settings.toString(), cause);
    }

    @Test
    void leavesAFileThatChangedSinceThePlan() throws IOException {
        ConnectPlan plan = plan(home);
        Files.writeString(settings, "{\"new\":1}");

        assertThatThrownBy(plan::apply).hasMessageContaining("changed by another program");
        assertThat(settings).hasContent("{\"new\":1}");
    }

    private static ConnectPlan plan(Home home) throws IOException {
        return ConnectPlan.of(new ClaudeCode(), home, List.of("countersign"));
    }
}
