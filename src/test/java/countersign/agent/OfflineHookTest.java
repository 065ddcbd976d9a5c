package countersign.agent;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.known.Agents;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OfflineHookTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            claude, refused, false, deny
            codex,  refused, false, deny
            gemini, refused, false, deny
            claude, held,    false, ask
            codex,  held,    false, deny
            gemini, held,    false, deny
            claude, allowed, false,
            codex,  allowed, false,
            gemini, allowed, false,
            claude, other,   true,
            codex,  other,   true,
            gemini, other,   true,  deny
            """)
    void neverAllowsNorLetsAHeldCallThrough(
            String name, String command, boolean unanswered, String decision, @TempDir Path folder) throws IOException {
        Home home = Programs.homeIn(folder);
        home.create();
        Files.writeString(home.config(), """
                {"hooks":{"reviewEverything":[{"agent":"gemini"}]},
                 "approvals":{"deny":[{"type":"shell","matcher":"exact","pattern":"refused"}],
                              "allow":[{"type":"shell","matcher":"exact","pattern":"allowed"}],
                              "escalate":[{"type":"shell","matcher":"exact","pattern":"held"}]}}""");
        HookAgent agent = Agents.named(name);
        Path captured = Path.of(
                "src/test/resources/payloads",
                name,
                "shell." + agent.callEvents().get(Request.Stage.SCREEN) + ".json");
        JsonNode payload = Json.parse(Files.readString(captured))
                .asObject()
                .set("tool_input", Json.object().put("command", command));

        JsonNode reply = OfflineHook.answer(agent, payload, new StoredRules(home, _ -> {}), unanswered);

        if (decision == null) {
            assertThat(reply).isEqualTo(Json.object());
        } else {
            assertThat(reply.at(name.equals("gemini") ? "/decision" : "/hookSpecificOutput/permissionDecision")
                            .asString())
                    .isEqualTo(decision);
        }
    }
}
