package countersign.cli.agents;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ImportRulesTest {
    @Test
    void printsEachRuleMaskedAndStoresNothing(@TempDir Path user) throws IOException {
        Path settings = Files.createDirectories(user.resolve(".claude")).resolve("settings.json");
        Files.writeString(settings, """
                {"permissions": {"allow": ["Bash(mysql -phunter2secret)", "Bash(echo \\u001b[2J)"], "ask": ["Bash(git push:*)"]}}""");

        List<JsonNode> lines =
                run(user, "import", "claude", "--json").lines().map(Json::parse).toList();
        assertThat(lines.getFirst())
                .isEqualTo(Json.object()
                        .put("rule", "Bash(git push:*)")
                        .put("file", settings.toString())
                        .put("side", "escalate")
                        .set(
                                "entries",
                                Json.parse("[{\"type\":\"shell\",\"matcher\":\"prefix\",\"pattern\":\"git push\"}]")));
        assertThat(lines.get(1).propertyNames()).containsExactly("rule", "file", "skipped");
        assertThat(lines.toString()).doesNotContain("hunter2");
        assertThat(run(user, "import", "claude"))
                .contains("escalate: Commands starting with git push", "Nothing was stored")
                .doesNotContain("hunter2", "\u001b");
        assertThat(run(user, "import", "codex")).contains("No rules of Codex were found.");
        assertThat(user.toFile().list()).containsExactly(".claude");
    }

    @Test
    void saysWhenAnAgentsRulesCannotBeImported(@TempDir Path user) {
        var said = new StringWriter();
        var out = new PrintWriter(said);
        var terminal = new Terminal(Map.of("HOME", user.toString()), InputStream.nullInputStream(), out, out);

        assertThat(Cli.run(terminal, "import", "copilot")).isEqualTo(1);
        assertThat(said.toString()).contains("cannot be imported");
    }

    @Test
    void anAllowedReadThatWouldCoverCommandsTooIsNotTicked(@TempDir Path user) throws IOException {
        Files.writeString(
                Files.createDirectories(user.resolve(".claude")).resolve("settings.json"),
                "{\"permissions\":{\"allow\":[\"Read(//opt/data/**)\"]}}");

        assertThat(Json.parse(run(user, "import", "claude", "--json"))
                        .path("caution")
                        .stringValue(""))
                .contains("commands that only read");
    }

    private static String run(Path user, String... args) {
        var out = new StringWriter();
        var writer = new PrintWriter(out);
        assertThat(Cli.run(
                        new Terminal(Map.of("HOME", user.toString()), InputStream.nullInputStream(), writer, writer),
                        args))
                .isZero();
        return out.toString();
    }
}
