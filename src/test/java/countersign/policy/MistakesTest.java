package countersign.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.project.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        'shell','matcher':'prefix','pattern':'git push:*'                  ¦ prefix "git push"
        'shell','matcher':'prefix','pattern':'git push *'                  ¦ prefix "git push"
        'shell','matcher':'prefix','pattern':'git * --force'               ¦ glob or regexp
        'shell','matcher':'prefix','pattern':'^git push'                   ¦ glob or regexp
        'shell','matcher':'exact','pattern':'git push *'                   ¦ glob or regexp
        'shell','matcher':'exact','pattern':'Bash(git push)'               ¦ prefix "git push"
        'tool','matcher':'exact','pattern':'Bash(git push:*)'              ¦ prefix "git push"
        'tool','matcher':'exact','pattern':'Read(./.env)'                  ¦ effect entry for read
        'tool','matcher':'glob','pattern':'mcp__notes__*'                  ¦ mcpTool entry
        'tool','matcher':'exact','pattern':'delete_*'                      ¦ glob matcher
        'tool','matcher':'exact','pattern':'WebFetch','host':'*.a.example' ¦ effect entry for fetch
        'tool','matcher':'exact','pattern':'WebFetch','host':'https://a.example' ¦ bare name
        'mcpTool','server':'my-*','matcher':'glob','pattern':'*'           ¦ * alone
        'path','matcher':'subtree','pattern':'/shop/vault/**'              ¦ use /shop/vault
        'effect','matcher':'exact','pattern':'read','path':'../a/**'       ¦ has no ..
        'effect','matcher':'exact','pattern':'publish','host':'a.example'  ¦ only fetch
        """)
    void aRefusalThatCanNeverMatchNamesWhatWorksAndPutsCallsInDoubt(String json, String advice) {
        Entry entry = Samples.entry("{'type':" + json + "}");
        Verdict verdict = Samples.POLICY.decide(
                Samples.shell("ls"), Samples.layers(Samples.allow(Samples.BASH), Samples.deny(entry)));

        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.ESCALATE);
        assertThat(verdict.reason()).contains("can never match", advice);
        assertThatThrownBy(() -> Entries.checkStorable(entry, Side.DENY)).hasMessageContaining(advice);
    }

    @Test
    void anAllowThatCanNeverMatchIsReportedAndCostsOnlyItself() {
        RuleSet rules = RuleSet.of(Stream.of(
                        Samples.prefix("make && ls"),
                        Entry.ofEffect(EffectKind.DESTROY, null, null),
                        Samples.prefix("ls"))
                .map(Samples::allow)
                .toList());

        assertThat(rules.mistakes()).hasSize(2);
        assertThat(Samples.POLICY.decide(Samples.shell("ls"), List.of(rules)).kind())
                .isEqualTo(Verdict.Kind.ALLOW);
        assertThat(Samples.POLICY
                        .decide(Samples.shell("git reset --hard"), List.of(rules))
                        .kind())
                .isEqualTo(Verdict.Kind.ASK);
    }

    @Test
    void aWildcardForFilesIsNoMistake() {
        assertThat(List.of(
                        Samples.prefix("rm -rf *"), Samples.prefix("git add src/*"), Samples.exact("npm run test:*")))
                .allMatch(entry -> Mistakes.in(entry, Side.DENY).isEmpty());
    }

    @Test
    void theConfigurationReportsOne(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("config.json"),
                "{\"approvals\":{\"allow\":[{\"type\":\"shell\",\"matcher\":\"prefix\",\"pattern\":\"npm test:*\"}]}}");

        assertThat(Config.file(file).get().problems())
                .singleElement()
                .asString()
                .contains("config.json can never match", "\"npm test\"");
    }
}
