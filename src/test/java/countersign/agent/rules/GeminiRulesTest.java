package countersign.agent.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeminiRulesTest {
    private Imported gemini;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        gemini = new Imported("gemini", folder);
    }

    /** Each rule is its decision, its priority and its other lines, with the shell for its tool unless it names one. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            deny; 10; commandPrefix="git" & allow; 20; commandPrefix=["git log","git status"] => git log -3 => allow
            deny; 10; commandPrefix="git" & allow; 20; commandPrefix=["git log","git status"] => ls && git push => deny
            deny; 10; commandPrefix="git" & allow; 20; commandPrefix="git log" => git logs => deny
            deny; 10; commandPrefix="git" & allow; 10; commandPrefix="git log" => git log => deny
            deny; 10; commandPrefix="git" & allow; 20; commandPrefix="git log"; modes=["yolo"] => git log => deny
            deny; 10; commandPrefix="git" & ask_user; 20; commandPrefix="git log" => git log => escalate
            deny; 10; commandPrefix="git log" & allow; 20; commandPrefix="git" => git log => allow
            deny; 10 & allow; 20; commandPrefix="ls" => ls -l => allow
            deny; 10 & allow; 20; commandPrefix="ls" => pwd => deny
            ask_user; 30; commandPrefix="git log" & allow; 20; commandPrefix="git" => git log => escalate
            deny; 1; toolName="*"; mcpName="notes" & allow; 2; toolName="get"; mcpName="notes" => mcp__notes__get: a => allow
            deny; 1; toolName="*"; mcpName="notes" & allow; 2; toolName="get"; mcpName="notes" => mcp__notes__drop: a => deny
            deny; 30; argsPattern="prod" & allow; 20; commandPrefix="acme" => acme prod => ask
            deny; 10; argsPattern="prod" & allow; 20; commandPrefix="acme" => acme prod => allow
            deny; 1; argsPattern='"command":"acme (a|b)' => acme b => deny
            allow; 1; argsPattern="acme" => ls => ask
            allow; 1; commandRegex="acme (a|b)" => acme a c => allow
            allow; 1; commandRegex="acme a|b" => sudo b => ask
            allow; 1; commandRegex='acme a"' => acme a c => ask
            allow; 1; commandRegex="^acme" => acme => ask
            deny; 1; commandRegex="^acme" => acme => deny
            deny; 1; commandRegex="acme (" => acme a => ask
            allow; 1; commandPrefix="acme"; modes=["default","yolo"] => acme => allow
            allow; 1; commandPrefix="acme"; subagent="a" => acme => ask
            allow; 1; commandPrefix="acme"; interactive=false => acme => ask
            allow; 1; commandPrefix=[] => acme => ask
            allow; 1000; commandPrefix="acme" => acme => ask
            allow; 1; commandPrefix="acme" & never; 1 => acme => ask
            deny; 1; commandPrefix="acme"; modes=["yolo"] => acme => deny
            deny; 1; toolName=["write_file","replace"] => Edit: ~/shop/a => deny
            deny; 1; toolName="search_file_content" => grep_search: a => deny
            allow; 1; toolName="mcp_notes_*" => mcp__notes__get: a => allow
            deny; 1; toolName="mcp_my_notes_drop" => mcp__my_notes__drop: a => deny
            allow; 1; toolName="*"; mcpName="*"; toolAnnotations={readOnlyHint=true} => mcp__notes__drop: a => ask
            allow; 1; toolName="*"; mcpName="*"; toolAnnotations={readOnlyHint=false} => mcp__notes__drop: a => ask
            """)
    void decidesAsThePolicyDoesOrMoreStrictly(String rules, String call, String expected) throws IOException {
        var toml = new StringBuilder("\uFEFF# mine\r\n");
        for (String rule : rules.split(" & ", -1)) {
            List<String> parts = List.of(rule.split("; "));
            toml.append("[[rule]]\r\ndecision='%s'\r\npriority=%s\r\n".formatted(parts.get(0), parts.get(1)))
                    .append(rule.contains("toolName") ? "" : "toolName='run_shell_command'\r\n");
            parts.stream().skip(2).forEach(line -> toml.append(line).append("\r\n"));
        }
        gemini.write(".gemini/policies/mine.toml", toml.toString());
        assertThat(gemini.decide(call)).isEqualTo(expected);
    }

    @Test
    void readsTheSettingsAndKeepsAMessageBesideADamagedFile() throws IOException {
        gemini.write(".gemini/policies/a.toml", "[[rule]\n")
                .write(
                        ".gemini/policies/b.toml",
                        "[[rule]]\ntoolName='web_fetch'\ndecision='deny'\npriority=1\ndenyMessage='Stay offline'")
                .write(
                        ".gemini/settings.json",
                        "{\"mcp\":{\"excluded\":[\"notes\"]},\"tools\":{\"allowed\":[\"run_shell_command(git)\"],\"exclude\":[\"run_shell_command(git push)\"]}}");
        assertThat(gemini.rules().getFirst().meaning().skipped()).contains("invalid TOML at line");
        assertThat(gemini.rules().get(1).reason()).isEqualTo("Stay offline");
        assertThat(Stream.of("git log", "git push", "mcp__notes__get: a").map(gemini::decide))
                .containsExactly("allow", "deny", "deny");
    }
}
