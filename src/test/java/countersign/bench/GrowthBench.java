package countersign.bench;

import static java.util.stream.Collectors.joining;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The processor time of reading and deciding one call at a usual size, and at ten and a hundred times it. */
public final class GrowthBench {
    /** The input is {@code start}, then {@code unit} with a new number for each # and then {@code end}. */
    private record Shape(String name, int usual, String tool, String start, String unit, String end) {
        ToolCall call(int count) {
            String units = IntStream.range(0, count)
                    .mapToObj(i -> unit.replace("#", "" + i))
                    .collect(joining());
            return new ToolCall(tool, Json.object().put("command", start + units + end));
        }
    }

    private static final List<Shape> SHAPES = List.of(
            new Shape("words", 50, "Bash", "echo", " word#", ""),
            new Shape("lines", 77, "Bash", "", "echo padding\n", ""),
            new Shape("parts", 10, "Bash", "", "echo a# && ", "true"),
            new Shape("changes of folder", 5, "Bash", "", "cd d#; ", "true"),
            new Shape("compound commands", 5, "Bash", "", "if a; then b#; fi; ", ""),
            new Shape("nested commands", 5, "Bash", "", "sudo sh -c 'echo \"$(cat $(ls a#))\"'; ", ""),
            new Shape("here-document lines", 100, "Bash", "python3 <<E\n", "print(\"a#\")\n", "E"),
            new Shape("combining marks", 500, "Bash", "echo ", "\u0301\u0323", ""),
            new Shape("URLs", 20, "fetch", "", "https://h#.example/ ", ""),
            new Shape(
                    "patch files",
                    10,
                    "apply_patch",
                    "*** Begin Patch\n",
                    "*** Add File: d#/a\n+a\n",
                    "*** End Patch"));

    private GrowthBench() {}

    public static void main(String[] args) throws IOException {
        Path project = Files.createTempDirectory("growth").toRealPath();
        var site = new Site(project, List.of(project));
        var policy = new Policy(
                Home.of(Map.of("HOME", project.resolve("home").toString())).guarded());
        List<RuleSet> rules = List.of(RuleSet.of(List.of(
                rule(Side.ALLOW, Entry.of(Entry.Type.SHELL, Match.PREFIX, "echo")),
                rule(Side.ALLOW, Entry.of(Entry.Type.PATH, Match.SUBTREE, project.toString())),
                rule(Side.DENY, Entry.of(Entry.Type.SHELL, Match.PREFIX, "git push --force")),
                rule(Side.DENY, new Entry(Entry.Type.TOOL, Match.EXACT, "fetch", Map.of(), null, "b.example", null)))));
        System.out.printf("%-26s %9s %9s %9s %12s%n", "median ms", "usual", "x10", "x100", "x100 / x10");
        for (Shape shape : SHAPES) {
            double[] millis = new double[3];
            // The largest goes first, to warm up for the others.
            for (int power = 2; power >= 0; power--) {
                ToolCall call = shape.call(shape.usual() * Math.powExact(10, power));
                millis[power] = median(() -> policy.decide(new Subject(call, site), rules));
            }
            System.out.printf(
                    "%-26s %9.2f %9.2f %9.2f %12.1f%n",
                    shape.usual() + " " + shape.name(), millis[0], millis[1], millis[2], millis[2] / millis[1]);
        }
        Files.delete(project);
    }

    private static Rule rule(Side side, Entry entry) {
        return new Rule(Origin.CONFIG, side, entry, null);
    }

    private static double median(Runnable work) {
        long[] nanos = new long[21];
        for (int i = 0; i < nanos.length; i++) {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            work.run();
            nanos[i] = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        }
        Arrays.sort(nanos);
        return nanos[nanos.length / 2] / 1e6;
    }
}
