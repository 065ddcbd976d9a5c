package countersign.agent.rules;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.known.Agents;
import countersign.call.Checkout;
import countersign.call.ToolCall;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** A home and a project with real rule files, and the decisions that all of their entries would make. */
final class Imported {
    final Home home;
    final Path project;
    private final String agent;

    Imported(String agent, Path folder) throws IOException {
        this.agent = agent;
        home = Home.of(Map.of(
                "HOME",
                Files.createDirectories(folder.toRealPath().resolve("dev")).toString()));
        project = Files.createDirectories(home.user().resolve("shop/.git")).getParent();
    }

    /** {@code file} is from the home. */
    Imported write(String file, String text) throws IOException {
        Path path = home.user().resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, text);
        return this;
    }

    static String permissions(List<String> allow, List<String> ask, List<String> deny) {
        ObjectNode json = Json.object();
        ObjectNode lists = json.putObject("permissions");
        allow.forEach(lists.putArray("allow")::add);
        ask.forEach(lists.putArray("ask")::add);
        deny.forEach(lists.putArray("deny")::add);
        return Json.compact(json);
    }

    List<OwnRule> rules() {
        return RuleImport.read(Agents.named(agent), home, List.of(project));
    }

    /** A command, or a tool's name, a colon, a space and its path or URL. */
    String decide(String call) {
        String[] parts = call.replace("~", home.user().toString()).split(": ", 2);
        ToolCall made = parts.length == 1
                ? ToolCall.ofCommand(call)
                : new ToolCall(
                        parts[0], Json.object().put(parts[1].startsWith("http") ? "url" : "file_path", parts[1]));
        var set = RuleSet.of(rules().stream()
                .flatMap(
                        rule -> rule.entries().stream().map(entry -> new Rule(Origin.CONFIG, rule.side(), entry, null)))
                .toList());
        assertThat(set.mistakes()).isEmpty();
        var policy = new Policy(List.of(), home.environment());
        return policy.decide(policy.subject(made, Checkout.site(project, project)), List.of(set))
                .kind()
                .name()
                .toLowerCase(Locale.ROOT);
    }
}
