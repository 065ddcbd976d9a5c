package countersign.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A real agent with a throw-away home and project, and a scripted model. Each run has network and process namespaces
 * of its own, so it reaches nothing but that model and, being a file, the console's socket. An agent is added in
 * {@code rig/agents.mjs}.
 */
public final class AgentRig implements AutoCloseable {
    private static final Path SCRIPT = Path.of("src/test/resources/rig/run.mjs").toAbsolutePath();

    /** A tool call that the model makes. Its id must be new to the conversation. Only Codex has namespaces. */
    public record Call(String id, String namespace, String tool, JsonNode input) {
        public Call(String id, String tool, JsonNode input) {
            this(id, null, tool, input);
        }
    }

    /** The conversation's id, the result of each call, and all that the agent last sent to the model. */
    public record Report(String session, JsonNode results, String lastRequest) {
        public String modelSaw(Call call) {
            return Json.text(results, call.id());
        }
    }

    public record Run(Process process, Path log, Path report) {
        /** Waits for a sign that the agent has asked. */
        public <T> T awaitAsking(Callable<T> look, Predicate<T> sign) {
            return await("a waiting call")
                    .atMost(Programs.PATIENCE)
                    .failFast(() -> assertThat(process.isAlive())
                            .as("the agent has not ended without asking: %s", Files.readString(log))
                            .isTrue())
                    .until(look, sign);
        }

        /** Says yes to the agent's own prompt, once that shows this text. */
        public void approve(String question) throws IOException {
            press('\r', question);
        }

        /** Says no, with Esc. */
        public void refuse(String question) throws IOException {
            press('\033', question);
        }

        private void press(char key, String question) throws IOException {
            awaitAsking(() -> Files.readString(log, ISO_8859_1), screen -> screen.contains(question));
            // A prompt ignores keys for a moment after it appears.
            await().pollDelay(Duration.ofSeconds(1)).until(process::isAlive);
            process.getOutputStream().write(key);
            process.getOutputStream().flush();
        }

        public Report finish() throws IOException, InterruptedException {
            assertThat(process.waitFor(Programs.PATIENCE))
                    .as("the agent finished")
                    .isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
            JsonNode json = Json.parse(Files.readString(report));
            return new Report(Json.text(json, "session"), json.path("results"), Json.text(json, "lastRequest"));
        }
    }

    private final String agent;
    private final Path work;
    private final List<Process> started = new ArrayList<>();

    public AgentRig(String agent, Path work) throws IOException {
        this.agent = agent;
        this.work = work;
        Programs.run(new ProcessBuilder("node", SCRIPT.toString(), agent, work.toString()));
    }

    /** The agent's HOME. */
    public Path user() {
        return work.resolve("home");
    }

    public Path project() {
        return work.resolve("project");
    }

    /** Starts the agent, without a terminal, on a model that makes these calls one after another. */
    public Run start(List<String> agentArgs, Call... calls) throws IOException {
        return start(false, agentArgs, calls);
    }

    /** The same in a terminal, where it runs until the rig is closed. Its log is what it draws. */
    public Run startInTerminal(List<String> agentArgs, Call... calls) throws IOException {
        return start(true, agentArgs, calls);
    }

    private Run start(boolean terminal, List<String> agentArgs, Call... calls) throws IOException {
        String name = agent + started.size();
        ObjectNode play = Json.object().put("terminal", terminal);
        ArrayNode args = play.putArray("args");
        agentArgs.forEach(args::add);
        ArrayNode script = play.putArray("calls");
        for (Call call : calls) {
            script.addObject()
                    .put("id", call.id())
                    .put("namespace", call.namespace())
                    .put("tool", call.tool())
                    .set("input", call.input())
                    .removeNulls();
        }
        Files.writeString(work.resolve(name + ".json"), Json.compact(play));

        var command = new ArrayList<>(List.of("unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"));
        if (!Files.getAttribute(work, "unix:uid").equals(0)) {
            command.add("--map-root-user");
        }
        String bin = requireNonNull(System.getProperty("agents.bin"), "agents.bin must name the agents' folder");
        command.addAll(List.of("node", SCRIPT.toString(), agent, work.toString(), bin, name));
        Path log = work.resolve(name + ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        started.add(process);
        return new Run(process, log, work.resolve(name + ".report.json"));
    }

    @Override
    public void close() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
