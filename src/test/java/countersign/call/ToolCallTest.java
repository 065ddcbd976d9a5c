package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.text.BadInput;
import countersign.text.Json;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ToolCallTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            { "b": [2, 1], "a": {"d": null, "c": true} } | {"a":{"c":true,"d":null},"b":[2,1]}
            {"10":0,"9":0,"a":0,"B":0}                   | {"10":0,"9":0,"B":0,"a":0}
            {"～":0,"😀":0}                               | {"😀":0,"～":0}
            [1.0, 1e2, -0, -0.0, 0.10, 1e21, 1e-7]       | [1,100,0,0,0.1,1e+21,1e-7]
            [9007199254740993]                           | [9007199254740993]
            {"\\uD800":"\\uDC00 \\ud83d\\ude00"}         | {"\\ud800":"\\udc00 😀"}
            ["\\\\ud800", "\\u0001\\n\\/\\u00e9"]        | ["\\\\ud800","\\u0001\\n/é"]
            null                                         | null
            """)
    void theExactKeyIsTheNameAndTheStableInput(String input, String stable) {
        assertThat(new ToolCall("t", Json.parse(input)).keys()).isEqualTo(new GrantKeys("t:" + stable, "t"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bash    | {"command":"ls","description":"List","timeout":5} | {"command":"ls"}
            Bash    | {"command":"ls","dangerouslyDisableSandbox":true} | {"command":"ls","dangerouslyDisableSandbox":true}
            replace | {"instruction":"Tidy","new_string":"x"}           | {"new_string":"x"}
            ticket  | {"description":"List"}                            | {"description":"List"}
            """)
    void onlyRemarksAreLeftOut(String name, String input, String stable) {
        var call = new ToolCall(name, Json.parse(input));

        assertThat(call.keys().call()).isEqualTo(name + ":" + stable);
        assertThat(call.input()).isEqualTo(Json.parse(input));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name":"t","input":[{"a":1,"\\u0061":2}]} | Duplicate
            {"name":"t"}                               | "input" is missing
            {"name":"","input":1}                      | "name"
            {"name":"\\ud800","input":1}               | well-formed
            {"name":"t","input":1} 2                   | invalid JSON
            """)
    void aBadCallNamesItsCause(String json, String cause) {
        assertThatThrownBy(() -> ToolCall.read(Json.parse(json)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(cause);
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        assertThat(key(Json.parse("[".repeat(200) + "]".repeat(200)))).hasSize(402);
        assertThatThrownBy(() -> Json.parse("[".repeat(201) + "]".repeat(201))).hasMessageContaining("past a limit");
    }

    @Property(seed = "1")
    void theOrderOfFieldsNeverMatters(@ForAll @Size(max = 8) Map<String, Integer> fields, @ForAll Random random) {
        List<String> names = new ArrayList<>(fields.keySet());
        Collections.shuffle(names, random);
        ObjectNode one = Json.object();
        ObjectNode other = Json.object();
        fields.forEach(one::put);
        names.forEach(name -> other.put(name, fields.get(name)));

        assertThat(key(Json.array().add(one))).isEqualTo(key(Json.array().add(other)));
    }

    @Property(seed = "2")
    void integersKeepEveryDigit(@ForAll BigInteger number) {
        String digits = number.shiftLeft(70).add(BigInteger.ONE).toString();

        assertThat(key(Json.parse(digits))).isEqualTo("t:" + digits);
    }

    @Property(seed = "3")
    void anyTextSurvivesItsKeyAsUtf8(@ForAll("awkward") String text) {
        JsonNode input = Json.object().put(text, text);

        assertThat(Json.parseUtf8(UTF_8.encode(key(input).substring(2)))).isEqualTo(input);
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of("\\", "u", "d800", "\"", "\0", "\n", "$", "\ud800", "\udc00", "?", "é")
                .list()
                .ofMaxSize(10)
                .map(pieces -> String.join("", pieces));
    }

    private static String key(JsonNode input) {
        return new ToolCall("t", input).keys().call();
    }

    @Test
    void aServersNameIsCheckedWithTheTools() {
        for (String server : List.of("s".repeat(1024), "\uD800")) {
            assertThatThrownBy(() -> new ToolCall("search", Json.object(), new McpTool(server, "search"), null))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("1 to 1024 well-formed");
        }
    }

    @Test
    void aNameWithSeveralHyphensIsNeverTakenForOneServersTool() {
        assertThat(ToolCall.ofHyphenated("a-b-c_d", Json.object()).keys().tool())
                .isNotEqualTo(
                        ToolCall.ofHyphenated("a_b-c-d", Json.object()).keys().tool());
        assertThat(ToolCall.ofHyphenated("-github--delete", Json.object()).mcp())
                .isNull();
    }
}
