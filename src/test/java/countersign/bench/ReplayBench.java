package countersign.bench;

import countersign.advice.Similar;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.program.Programs;
import countersign.effect.program.Trait;
import countersign.gate.Screening;
import countersign.grant.Side;
import countersign.policy.Examination;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.Home;
import countersign.project.config.Level;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The cost of deciding recorded calls, from a JSON Lines file of {@code {"project", "cwd", "call"}}. Each project keeps
 * Similar at each prompt, as a person would. No call is run.
 */
public final class ReplayBench {

    private ReplayBench() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(System.getenv().getOrDefault("CALLS", "../shared/replay/calls.jsonl"));
        if (!Files.exists(file)) {
            System.out.println("Set CALLS to a file of recorded calls.");
            return;
        }
        long loading = System.nanoTime();
        Programs.standard().named("git").has(Trait.SHARED);
        System.out.printf(
                "loading the table in a new JVM, with no class cache: %.1f ms%n", (System.nanoTime() - loading) / 1e6);
        List<JsonNode> lines =
                Files.readAllLines(file).stream().map(Json::parse).toList();
        Home home = Home.of(Map.of("HOME", "/home/dev"));
        var policy = new Policy(home.guarded(), home.environment());
        // The first passes warm up.
        Times times = null;
        for (int pass = 0; pass < 6; pass++) {
            times = replay(lines, policy);
        }
        System.out.printf(
                "%,d calls: median %.3f ms, p99 %.3f ms%n", lines.size(), times.median(), times.percentile(99));
        for (Level level : Level.values()) {
            long held = lines.stream()
                    .filter(line -> Screening.takes(level, policy.examine(subject(line)), List.of()))
                    .count();
            System.out.printf(
                    "%s, with no grants: %,d held (%.1f%%)%n", level.title(), held, 100.0 * held / lines.size());
        }
    }

    private static Subject subject(JsonNode line) {
        var site = new Site(Path.of(Json.text(line, "cwd")), List.of(Path.of("/home/dev", Json.text(line, "project"))));
        return new Subject(ToolCall.read(line.path("call")), site);
    }

    private static Times replay(List<JsonNode> lines, Policy policy) {
        var times = new Times();
        Map<String, RuleSet> kept = new HashMap<>();
        for (JsonNode line : lines) {
            String project = Json.text(line, "project");

            List<RuleSet> layers = List.of(kept.getOrDefault(project, RuleSet.EMPTY));
            long start = System.nanoTime();
            Examination call = policy.examine(subject(line));
            Verdict verdict = call.decide(layers);
            times.since(start);
            if (verdict.kind() == Verdict.Kind.ASK) {
                Stream<Rule> added = Similar.of(call, layers).entries().stream()
                        .map(entry -> new Rule(Origin.PROJECT, Side.ALLOW, entry, null));
                kept.put(
                        project,
                        RuleSet.of(Stream.concat(layers.getFirst().rules().stream(), added)
                                .toList()));
            }
        }
        return times;
    }
}
