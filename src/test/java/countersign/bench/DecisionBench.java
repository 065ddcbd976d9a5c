package countersign.bench;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The cost of deciding a command not seen before, with 10 and with 10,000 mixed grants, taken in turns. */
public final class DecisionBench {
    private static final int ROUNDS = 30_000;
    private static final List<String> COMMANDS = List.of(
            "npm test -- case#",
            "git status && npm test -- case# 2>&1 | tail -20",
            "cd web && npm test -- case#",
            "git commit -m 'Fix the cart, take #'",
            "grep -rn \"TODO #\" src/main",
            "sudo -u deploy git push --force origin topic#",
            "for f in src/*.java; do wc -l \"$f\" > out#; done",
            "echo \"$(date) run #\" >> log.txt",
            "cargo build --release --features f#");

    private DecisionBench() {}

    public static void main(String[] args) throws IOException {
        Path project = Files.createTempDirectory("decisions").toRealPath();
        var site = new Site(project, List.of(project));
        var policy = new Policy(
                Home.of(Map.of("HOME", project.resolve("home").toString())).guarded());
        List<Rule> many = MixedGrants.of(10_000);
        List<List<RuleSet>> sets = List.of(List.of(RuleSet.of(MixedGrants.of(10))), List.of(RuleSet.of(many)));
        List<Times> decisions = List.of(new Times(), new Times());
        // The first pass warms up.
        for (int round = 0; round < 2 * ROUNDS; round++) {
            for (int set = 0; set < 2; set++) {
                String command = COMMANDS.get(round % COMMANDS.size()).replace("#", round + "x" + set);
                long start = System.nanoTime();
                policy.decide(
                        new Subject(new ToolCall("Bash", Json.object().put("command", command)), site), sets.get(set));
                if (round >= ROUNDS) {
                    decisions.get(set).since(start);
                }
            }
        }
        var builds = new Times();
        for (int i = 0; i < 41; i++) {
            long start = System.nanoTime();
            RuleSet.of(many);
            builds.since(start);
        }
        Files.delete(project);
        System.out.printf(
                "10 grants:     median %.3f ms, 95th percentile %.3f ms%n",
                decisions.get(0).median(), decisions.get(0).percentile(95));
        System.out.printf(
                "10,000 grants: median %.3f ms, 95th percentile %.3f ms%n",
                decisions.get(1).median(), decisions.get(1).percentile(95));
        System.out.printf(
                "ratio of medians: %.2f%n",
                decisions.get(1).median() / decisions.get(0).median());
        System.out.printf("indexing 10,000 grants: median %.1f ms%n", builds.median());
    }
}
