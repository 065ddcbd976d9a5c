package countersign.agent.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodexRulesTest {
    private static final String FILE = ".codex/rules/default.rules";

    private Imported codex;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        codex = new Imported("codex", folder);
    }

    @Test
    void readsStarlarkAsPeopleWriteIt() throws IOException {
        codex.write(FILE, "\uFEFF" + """
                '''prefix_rule(pattern=["docstring"])'''
                # prefix_rule(pattern=["comment"])
                FORCE = ['-f', "--force",]
                prefix_rule (
                    pattern = ['git', "push"] + [FORCE],  # not )
                    justification = ("Open a " + 'pull request #1'),
                    decision = 'forbidden',
                    match = ["git push -f origin", ["git", "push", "--force"]],
                    not_match = ["git push"],
                )
                prefix_rule(["acme", "say", "it's \\"a\\" $b\\x21"]); prefix_rule(["acme", "ship"], "prompt")
                for tool in ["one", "two"]:
                    prefix_rule(pattern=[tool, r"a\\b"])
                prefix_rule(pattern=["acme", "rm", "*"])
                network_rule(host="evil.org", protocol="https", decision="deny")
                """.replace("\n", "\r\n"));
        assertThat(codex.rules()).hasSize(7).noneMatch(rule -> rule.meaning().isSkipped());
        assertThat(codex.rules().getFirst().reason()).isEqualTo("Open a pull request #1");
        assertThat(Stream.of(
                                "git push --force",
                                "acme say 'it'\\''s \"a\" $b!'",
                                "acme ship it",
                                "two 'a\\b' c",
                                "acme rm a",
                                "acme rm *",
                                "comment",
                                "docstring",
                                "curl https://evil.org")
                        .map(codex::decide))
                .containsExactly("deny", "allow", "escalate", "allow", "ask", "ask", "ask", "ask", "deny");
    }

    @Test
    void aDamagedAllowCostsOnlyItself() throws IOException {
        codex.write(FILE, """
                prefix_rule(pattern=["one", "a
                prefix_rule(pattern=["two"])
                prefix_rule(pattern=[])
                prefix_rule(pattern="three")
                prefix_rule(pattern=["four"], not_match=["four a"])
                prefix_rule(pattern=["five"], cwd="/a")
                """);
        assertThat(codex.rules())
                .extracting(rule -> rule.meaning().isSkipped())
                .containsExactly(true, false, true, true, true, true);
    }

    @Test
    void whatMayBeARefusalAndCannotBeReadTakesTheAllows() throws IOException {
        codex.write(FILE, """
                prefix_rule(pattern=["git"])
                def never(word):
                    prefix_rule(pattern=["git", word], decision="forbidden")
                never("push")
                prefix_rule(pattern=["sudo"], decision="forbidden")
                """);
        assertThat(codex.decide("git push")).isEqualTo("ask");
        assertThat(codex.decide("sudo ls")).isEqualTo("deny");
    }

    @Test
    void aNameThatMayHaveChangedIsNotUsed() throws IOException {
        codex.write(FILE, "P = ['git']\nP += ['status']\nprefix_rule(pattern=P)\n");
        assertThat(codex.decide("git push")).isEqualTo("ask");
    }

    @Test
    void aSecretAmongTheWordsIsMasked() throws IOException {
        codex.write(FILE, """
                prefix_rule(pattern=["acme", "--password", "hunter2secret"])
                prefix_rule(pattern=["/bin/zsh", "-lc", "PGPASSWORD=hunter2secret psql"])
                prefix_rule(pattern=["mysql", "-phunter2secret"], decision="forbidden", justification="password=hunter2secret")
                prefix_rule(pattern=["acme", "--password", "hunter2secret"
                """);
        assertThat(codex.rules().toString()).doesNotContain("hunter2");
        assertThat(codex.decide("mysql -phunter2secret")).isEqualTo("deny");
    }
}
