package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.agent.install.Installation;
import countersign.agent.known.Agents;
import countersign.call.ToolCall;
import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.gate.ConsoleFixture;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.project.lists.ProjectLists;
import countersign.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every file that a person edits, as editors and shells really save it. */
class SavedFilesTest extends ConsoleFixture {
    private static final String BOM = "\uFEFF";
    private static final String SETTINGS = "{\n  \"model\": \"café\",\n  \"hooks\": {}\n}\n";

    enum Saved {
        CLEAN,
        CRLF,
        CR,
        BOM_AND_CRLF,
        TABS,
        ONE_LINE,
        BLANK_LINES,
        NO_FINAL_NEWLINE,
        DECOMPOSED,
        ESCAPED,
        UTF_16LE,
        UTF_16BE,
        WINDOWS_1252,
        NO_BREAK_SPACES,
        CURLY_QUOTES,
        TRAILING_COMMA;

        byte[] of(String text) {
            return switch (this) {
                case UTF_16LE -> (BOM + text).getBytes(StandardCharsets.UTF_16LE);
                case UTF_16BE -> (BOM + text).getBytes(StandardCharsets.UTF_16BE);
                case WINDOWS_1252 -> text.getBytes(Charset.forName("windows-1252"));
                default -> typed(text).getBytes(UTF_8);
            };
        }

        boolean isJson() {
            return compareTo(WINDOWS_1252) < 0;
        }

        private String typed(String text) {
            return switch (this) {
                case CRLF -> text.replace("\n", "\r\n");
                case CR -> text.replace("\n", "\r");
                case BOM_AND_CRLF -> BOM + text.replace("\n", "\r\n");
                case TABS -> text.replace("  ", "\t");
                case ONE_LINE -> text.replaceAll("\n *", "");
                case BLANK_LINES -> "\n" + text.replace("\n", "  \n\n");
                case NO_FINAL_NEWLINE -> text.strip();
                case DECOMPOSED -> Normalizer.normalize(text, Normalizer.Form.NFD);
                case ESCAPED -> text.replace("é", "\\u00e9");
                case NO_BREAK_SPACES -> text.replace("  ", "\u00a0\u00a0");
                case CURLY_QUOTES -> text.replaceFirst("\"(\\w+)\"", "“$1”");
                case TRAILING_COMMA -> text.replaceFirst("\n}\n$", ",\n}\n");
                default -> text;
            };
        }
    }

    private record Ran(int status, String said) {}

    @ParameterizedTest
    @EnumSource
    void rulesApplyAndSurviveAnEditOrTheFileIsNamedAndLeftAlone(Saved saved) throws IOException {
        ToolCall declared = shell("make thé");
        ToolCall refused = shell("make café");
        ToolCall offered = shell("make purée");
        Map<Path, byte[]> files = new HashMap<>();
        Map.of(
                        home.config(),
                        declaring("deny", declared),
                        list(Side.DENY),
                        listOf(refused),
                        list(Side.ALLOW),
                        listOf(offered))
                .forEach((file, json) -> files.put(
                        file, saved.of(Json.pretty(Json.parse(json).asObject().put("note", "mine")) + "\n")));
        Files.createDirectories(list(Side.DENY).getParent());
        for (var file : files.entrySet()) {
            Files.write(file.getKey(), file.getValue());
        }
        ProjectLists lists = conversation().project();
        Grant grant = Grant.of(exactly(BUILD), Scope.ALWAYS, Instant.EPOCH);
        List<Runnable> edits = List.of(
                () -> console.config().keepDays(7),
                () -> lists.apply(List.of(new Change.Add(Side.DENY, grant.withEntry(exactly(DEPLOY))))),
                () -> lists.apply(List.of(new Change.Add(Side.ALLOW, grant))));

        if (!saved.isJson()) {
            assertThat(fate(refused)).isEqualTo("asked");
            edits.forEach(edit -> assertThatThrownBy(edit::run).hasMessageContaining("cannot be read"));
            files.forEach((file, bytes) -> {
                assertThat(problems()).contains(file + " cannot be read: invalid JSON at line");
                assertThat(file).hasBinaryContent(bytes);
            });
            return;
        }
        assertThat(List.of(fate(declared), fate(refused), fate(offered)))
                .containsExactly("deny config", "deny project", "asked");
        edits.forEach(Runnable::run);
        assertThat(List.of(fate(declared), fate(refused), fate(BUILD)))
                .containsExactly("deny config", "deny project", "allow project");
        files.keySet().forEach(file -> assertThat(file).content().contains("\"note\": \"mine\""));
        var waiting = (Member.Unaccepted) lists.read().allow().getFirst();
        lists.apply(List.of(new Change.Replace(Side.ALLOW, waiting, waiting.grant())));
        // To a shell, the two spellings of an accent are two words, so an allow covers only its own.
        assertThat(fate(offered)).isEqualTo(saved == Saved.DECOMPOSED ? "asked" : "allow project");
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void settingsAreConnectedAndRestoredOrNamedAndLeftAlone(Saved saved) throws IOException {
        byte[] bytes = saved.of(SETTINGS);
        for (String agent : List.of("claude", "codex", "gemini")) {
            Path file = Agents.named(agent).settingsFile(home);
            Files.createDirectories(file.getParent());
            Files.write(file, bytes);
            Ran connect = run("connect", agent);
            if (saved.compareTo(Saved.UTF_16LE) < 0) {
                assertThat(connect.status()).as(connect.said()).isZero();
                assertThat(Json.parseFile(Files.readAllBytes(file)).get("model"))
                        .isEqualTo(Json.parseFile(bytes).get("model"));
                Installation installed = Installation.of(Agents.named(agent), home);
                assertThat(installed.entriesCurrent()).isTrue();
                String doctor = run("doctor").said();
                assertThat(doctor).doesNotContain("cannot be read", "No agent is connected");
                assertThat(doctor.contains("byte order mark"))
                        .isEqualTo(saved == Saved.BOM_AND_CRLF && agent.equals("codex"));
                assertThat(run("disconnect", agent).status()).isZero();
            } else {
                for (Ran ran : List.of(connect, run("doctor"), run("disconnect", agent))) {
                    assertThat(ran.status()).isOne();
                    assertThat(ran.said()).contains(file.toString()).containsAnyOf("not UTF-8", "invalid JSON at line");
                }
            }
            assertThat(file).hasBinaryContent(bytes);
        }
    }

    private Ran run(String... args) {
        var said = new StringWriter();
        var out = new PrintWriter(said);
        return new Ran(
                Cli.run(new Terminal(home.environment(), InputStream.nullInputStream(), out, out), args),
                said.toString());
    }
}
