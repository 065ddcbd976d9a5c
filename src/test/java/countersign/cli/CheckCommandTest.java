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
}
