package countersign.proxy.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.project.Home;
import countersign.proxy.SdkScripts;
import countersign.rig.AgentRig;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** The real agents that speak revision 2026-07-28, as clients of the proxy. */
class RealClientsIT {
    @TempDir
    Path work;

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void theModelHearsWhyACallWasRefusedAndOnlyTheAllowedOneRuns(String agent) throws Exception {
        try (var rig = new AgentRig(agent, work);
                var served = ServedConsole.on(Programs.homeIn(rig.user()))) {
            AgentRig.Call refused = touch(agent, "refused");
            AgentRig.Run run = rig.start(options(agent, served.console().home()), refused, touch(agent, "allowed"));
            Pending card = served.answer(new Answer(Choice.DENY, List.of(), "Not today.", null));
            served.answer(Answer.of(Choice.ONCE));

            assertThat(run.finish().modelSaw(refused)).contains("Not today.");
            assertThat(card.conversation().title()).startsWith("MCP server files, for " + agent);
            assertThat(rig.project().toFile().list()).contains("allowed").doesNotContain("refused");
        }
    }

    private List<String> options(String agent, Home home) throws Exception {
        ArrayNode args = Json.array().add("COUNTERSIGN_HOME=" + home.folder());
        SdkScripts.copiedTo(work).proxiedServer().forEach(args::add);
        if (agent.equals("claude")) {
            String servers =
                    "{\"mcpServers\":{\"files\":{\"command\":\"env\",\"args\":%s}}}".formatted(Json.compact(args));
            return List.of("--mcp-config", servers, "--allowedTools", "mcp__files");
        }
        String server = "mcp_servers.files={command='env',args=" + Json.compact(args)
                + ",required=true,startup_timeout_sec=120," + "default_tools_approval_mode='approve'}";
        return List.of("--config", server);
    }

    private static AgentRig.Call touch(String agent, String file) {
        JsonNode input = Json.object().put("path", file);
        return agent.equals("claude")
                ? new AgentRig.Call(file, "mcp__files__touch", input)
                : new AgentRig.Call(file, "mcp__files", "touch", input);
    }
}
