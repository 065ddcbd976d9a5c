package countersign.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import countersign.advice.Suggestion;
import countersign.advice.Suggestions;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.CallSecrets;
import countersign.gate.StoredRules;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.history.db.Database;
import countersign.history.recording.ActivityLog;
import countersign.history.recording.Event;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * How well suggestions foretell, on the calls that {@link ReplayBench} reads. The first half of a project's calls goes into
 * a history, and the first ten suggestions decide the shell calls of the second half. No call is run. Then how long
 * suggesting takes in a large history.
 */
public final class SuggestBench {
    private static final int LEAST_SHELL_CALLS = 500;
    private static final int SUGGESTIONS = 10;
    private static final double TARGET = 70;

    private SuggestBench() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(System.getenv().getOrDefault("CALLS", "../shared/replay/calls.jsonl"));
        if (Files.exists(file)) {
            coverage(file);
        } else {
            System.out.println("Set CALLS to a file of recorded calls.");
        }
        speed(Workload.kept(100));
    }

    private static void speed(Workload workload) {
        System.out.printf("%,d calls in %,d projects, median of five:%n", workload.calls(), workload.projects());
        try (Database database = Database.existing(workload.home().database())) {
            var records = new GrantRecords(database);
            Path busiest = workload.project(1);
            Function<Path, Suggestions> suggest =
                    project -> new StoredRules(workload.home(), SuggestBench::complain).suggest(records, project);
            time("every project", () -> suggest.apply(null));
            time("the project with a quarter of the calls", () -> suggest.apply(busiest));
            time("a usual project", () -> suggest.apply(workload.project(2)));
            Suggestions found = suggest.apply(null);
            time("the total after a tick", () -> found.total(found.list()));
            time("seeing that nothing was written", records::revision);
        }
    }

    private static void time(String what, Supplier<?> work) {
        var times = new Times();
        for (int i = 0; i < 5; i++) {
            long start = System.nanoTime();
            var _ = work.get();
            times.since(start);
        }
        System.out.printf("  %s: %.2f ms%n", what, times.median());
    }

    private static void coverage(Path file) throws IOException {
        Path folder = Files.createTempDirectory("suggest");
        var rules = new StoredRules(
                Home.of(Map.of("HOME", "/home/dev", "COUNTERSIGN_HOME", folder.toString())), SuggestBench::complain);
        Files.readAllLines(file).stream()
                .map(Json::parse)
                .collect(groupingBy(line -> Json.text(line, "project"), TreeMap::new, toList()))
                .forEach((project, lines) -> {
                    if (shell(lines).size() >= LEAST_SHELL_CALLS) {
                        measure(rules, project, lines);
                    }
                });
        Files.delete(folder);
    }

    private static void measure(StoredRules rules, String project, List<JsonNode> lines) {
        List<Suggestion> best;
        long start;
        try (Database database = Database.inMemory()) {
            record(database, lines.subList(0, lines.size() / 2));
            start = System.nanoTime();
            best = rules.suggest(new GrantRecords(database), Path.of("/home/dev", project)).list().stream()
                    .limit(SUGGESTIONS)
                    .toList();
        }
        double millis = (System.nanoTime() - start) / 1e6;
        List<RuleSet> granted = List.of(RuleSet.of(Suggestions.entries(best).stream()
                .map(entry -> new Rule(Origin.PROJECT, Side.ALLOW, entry, null))
                .toList()));
        List<JsonNode> later = shell(lines.subList(lines.size() / 2, lines.size()));
        List<JsonNode> covered = later.stream()
                .filter(line -> rules.policy().decide(subject(line), granted).kind() == Verdict.Kind.ALLOW)
                .toList();
        double share = 100.0 * covered.size() / later.size();
        System.out.printf(
                "%s: %d entries from %,d calls in %.0f ms cover %,d of %,d later shell calls: %.1f%%%s; %d of them labelled dangerous%n",
                project,
                Suggestions.entries(best).size(),
                lines.size() / 2,
                millis,
                covered.size(),
                later.size(),
                share,
                share < TARGET ? " MISS" : "",
                covered.stream().filter(line -> line.has("danger")).count());
        best.forEach(each -> System.out.printf(
                "  %5d  %s%n",
                each.gain().calls(),
                each.entries().stream().map(EntryText::subject).toList()));
    }

    private static void record(Database database, List<JsonNode> lines) {
        try (var activity = new ActivityLog(database, SuggestBench::complain)) {
            for (JsonNode line : lines) {
                Subject subject = subject(line);
                activity.add(new Event.Decided(
                        activity.nextId(),
                        new ConversationId(Json.text(line, "agent"), Json.text(line, "conversation")),
                        Instant.now(),
                        subject,
                        CallSecrets.mask(subject),
                        null,
                        null,
                        null,
                        Outcome.LEFT_TO_AGENT,
                        true,
                        true,
                        null,
                        List.of()));
            }
            activity.flush();
        }
    }

    private static void complain(String problem) {
        System.err.println(problem);
    }

    private static Subject subject(JsonNode line) {
        return new Subject(
                ToolCall.read(line.path("call")),
                new Site(Path.of(Json.text(line, "cwd")), List.of(Path.of("/home/dev", Json.text(line, "project")))));
    }

    private static List<JsonNode> shell(List<JsonNode> lines) {
        return lines.stream()
                .filter(line -> ToolCall.read(line.path("call")).command() != null)
                .toList();
    }
}
