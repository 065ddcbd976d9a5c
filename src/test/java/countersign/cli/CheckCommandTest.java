package countersign.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CheckCommandTest {
    private static final String CALL = "'call':{'name':'Bash','input':{'command':'make all'}}";
    private static final String MAKE = "{'type':'shell','matcher':'prefix','pattern':'make'}";

    @TempDir
    Path home;

    private final StringWriter out = new StringWriter();

    @Test
    void usesTheGivenListsOrElseTheStoredRules() throws IOException {
        Files.writeString(
                Files.createDirectory(home.resolve("data")).resolve("config.json"),
                ("{'approvals':{'deny':[" + MAKE + "]}}").replace('\'', '"'));
        assertThat(check(
                        "'allow':[" + MAKE + "]",
                        "'allow':[" + MAKE + "],'escalate':[" + MAKE + "]",
                        "'deny':[]",
                        "'note':1"))
                .isZero();
        assertThat(replies("decision")).containsExactly("allow", "ask", "ask", "deny");
        assertThat(replies("reason").getLast())
                .isEqualTo("Refused by the rule \"Commands starting with make\" in config.json.");
    }

    @Test
    void aBadLineNamesItsFaultAndTheRestGoOn() {
        assertThat(check("'deny':[" + MAKE + ",{'type':'shel'}]", "'deny':{}", "'deny':[" + MAKE + "]"))
                .isOne();
        assertThat(replies("error").getFirst()).startsWith("line 1: entry 2 of \"deny\": unknown type");
        assertThat(replies("error").get(1)).isEqualTo("line 2: \"deny\" must be a list of entries");
        assertThat(replies("decision").getLast()).isEqualTo("deny");
    }

    private int check(String... lists) {
        String lines = Stream.of(lists)
                .map(list -> "{" + CALL + ",'cwd':'/home/dev/shop'," + list + "}\n")
                .collect(joining());
        var terminal = new Terminal(
                Map.of(
                        "HOME",
                        home.toString(),
                        "COUNTERSIGN_HOME",
                        home.resolve("data").toString()),
                new ByteArrayInputStream(lines.replace('\'', '"').getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(new StringWriter()));
        return Cli.run(terminal, "check");
    }

    private List<String> replies(String field) {
        return out.toString()
                .lines()
                .map(line -> Json.parse(line).path(field).stringValue(""))
                .toList();
    }

    @Test
    void explainsWhatACallDoesAndWhatACardWouldStore() {
        String line =
                "{'call':{'name':'Bash','input':{'command':'npm publish 2>&1 | tail -5 a.log'}},'cwd':'/home/dev/shop/web','project':'/home/dev/shop','allow':[]}";
        var terminal = new Terminal(
                Map.of("HOME", home.toString()),
                new ByteArrayInputStream(line.replace('\'', '"').getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(new StringWriter()));

        assertThat(Cli.run(terminal, "check", "--explain")).isZero();
        JsonNode reply = Json.parse(out.toString());
        assertThat(reply.path("effects").toString().replace('"', '\''))
                .isEqualTo(
                        "[{'effect':'publish','target':'npm publish'},{'effect':'read','target':'/home/dev/shop/web/a.log'}]");
        assertThat(reply.path("exact").findValuesAsString("type")).containsExactly("call");
        assertThat(reply.path("similar").findValuesAsString("pattern")).containsExactly("npm publish", "read");
        assertThat(reply.path("refuse").findValuesAsString("pattern")).containsExactly("npm publish");
    }

    @Test
    void aRefusalThatCanNeverMatchHoldsEveryCallAndSaysWhy() {
        assertThat(check("'allow':[" + MAKE + "],'deny':[{'type':'shell','matcher':'prefix','pattern':'git push:*'}]"))
                .isZero();
        assertThat(replies("decision")).containsExactly("ask");
        assertThat(replies("reason").getFirst()).contains("can never match", "\"git push\"");
    }
}
