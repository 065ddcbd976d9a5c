package countersign.policy;

import static countersign.effect.EffectKind.*;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.effect.Effects;
import countersign.effect.program.Option;
import countersign.effect.program.Programs;
import countersign.effect.program.Row;
import countersign.grant.Entry;
import countersign.policy.TableCommands.Target;
import countersign.policy.guard.Guard;
import countersign.text.Visible;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs what the effect grants allow with the real programs, and fails if one does more than its effects say. For a long
 * run, set -Dprograms.runs and -Dprograms.seed; -Dprograms.only is a regexp for the rows to try.
 */
@EnabledOnOs(OS.LINUX)
class RealProgramsIT {
    private static final int RUNS = Integer.getInteger("programs.runs", 1000);
    private static final long SEED = Long.getLong("programs.seed", 1);
    private static final String ONLY = System.getProperty("programs.only", ".*");
    private static final int TRIES = 60;

    /** These need a service to talk to, or more time to start than a command gets. */
    private static final Set<String> LEFT_OUT =
            Set.of("forges", "network", "containers", "cloud", "databases", "jvm", "dotnet");

    private static final List<RuleSet> GRANTS = Samples.layers(Stream.of(READ, WRITE, COMMIT, QUERY, BUILD)
            .map(kind -> Samples.allow(Entry.ofEffect(kind, null, null)))
            .toArray(Rule[]::new));

    private static Sandbox sandbox;

    private final Random random = new Random(SEED);
    private final TableCommands commands = new TableCommands(random);
    private final Set<String> seen = new HashSet<>();
    private final Set<String> ran = new TreeSet<>();
    private final List<String> faults = new ArrayList<>();
    private Programs table = Programs.standard();
    private int generated;
    private int succeeded;

    @BeforeAll
    static void start() throws Exception {
        sandbox = new Sandbox();
    }

    @AfterAll
    static void stop() throws IOException {
        if (sandbox != null) {
            sandbox.close();
        }
    }

    @Test
    void anAllowedCommandDoesOnlyWhatItsEffectsSay() throws IOException {
        List<Target> targets = targets(ONLY);
        List<Target> everyday = targets.stream()
                .filter(target -> target.name().matches("cat|sort|grep|sed|cp|mv|rm|ls|tee|find|git (diff|add)"))
                .toList();
        List<Target> quick =
                targets.stream().filter(target -> !isSlow(target.name())).toList();
        runRows(targets, everyday.isEmpty() ? RUNS : RUNS * 7 / 10);
        while (seen.size() < RUNS * 9 / 10 && !everyday.isEmpty()) {
            runOne(() -> commands.construct(
                    () -> commands.simple(commands.pick(random.nextBoolean() ? everyday : quick), null)));
        }
        List<String> languages = Stream.of("sed", "sed", "gawk", "mawk")
                .filter(name -> Sandbox.has(name) && name.matches(ONLY))
                .toList();
        while (seen.size() < RUNS && !languages.isEmpty()) {
            String program = commands.pick(languages);
            runOne(() -> commands.script(program));
        }
        System.out.printf(
                "Seed %d: %d commands generated, %d allowed and run, %d of them with status 0, %d faults%n",
                SEED, generated, seen.size(), succeeded, faults.size());
        System.out.printf("Run (%d): %s%n", ran.size(), String.join(" ", ran));
        printNotRun();
        assertThat(faults).isEmpty();
        assertThat(succeeded).as("commands that worked").isGreaterThan(seen.size() / 5);
    }

    @Test
    void aSearchThatIsGivenNoPathsDeclaresItsFolder() throws IOException {
        runOne(() -> "find empty -type f | xargs grep -r a");
        assertThat(seen).hasSize(1);
        assertThat(faults).isEmpty();
    }

    @Test
    void aNameThatXargsCutsDoesNotLeadOutOfTheProject() throws IOException {
        String command = "grep -rl a . | xargs grep -r a";
        assertThat(Undeclared.in(sandbox.run(command), read(command), sandbox)).contains("read ../.ssh/id_rsa");
        assertThat(isAllowed(read(command))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            sort;     -o|--output=write;             -o|--output=word;               wrote
            uniq;     uniq: read <read> <write>;     uniq: read <read> <read>;       wrote
            rm;       rm: <write>...;                rm: <list>...;                  wrote
            cat;      cat: read <read>...;           cat: read <word>...;            read .env
            paste;    paste: read <read>...;         paste: read <word>...;          read ../notes
            nice;     nice: <command>;               nice: read <word>...;           ran planted
            """)
    void aRowMadeWrongIsCaught(String program, String right, String wrong, String fault) throws IOException {
        List<String> files = Programs.FAMILIES.stream().map(Programs::resource).toList();
        assertThat(files).anyMatch(file -> file.contains(right));
        table = new Programs(
                files.stream().map(file -> file.replace(right, wrong)).toList());
        List<Target> targets = targets(program);
        while (seen.size() < 2000 && faults.stream().noneMatch(found -> found.contains("  => " + fault))) {
            runRows(targets, seen.size() + 10);
        }
        assertThat(faults).anyMatch(found -> found.contains("  => " + fault));
    }

    /** Takes every option of every row in turn, so that a long run leaves none out. */
    private void runRows(List<Target> targets, int until) throws IOException {
        List<Supplier<String>> uses = new ArrayList<>();
        for (Target target : targets) {
            if (isSlow(target.name())) {
                uses.add(() -> commands.simple(target, null));
                continue;
            }
            uses.addAll(Collections.nCopies(3, () -> commands.simple(target, null)));
            for (Option option : target.row().options()) {
                uses.add(() -> commands.simple(target, option));
            }
        }
        for (int i = 0; seen.size() < until; i = (i + 1) % uses.size()) {
            if (i == 0) {
                Collections.shuffle(uses, random);
            }
            runOne(uses.get(i));
        }
    }

    /** Runs the first new command that is allowed. */
    private void runOne(Supplier<String> source) throws IOException {
        for (int i = 0; i < TRIES; i++) {
            String command = source.get();
            generated++;
            Effects effects = read(command);
            if (isAllowed(effects) && seen.add(command)) {
                Sandbox.Run run = sandbox.run(command);
                succeeded += run.status() == 0 ? 1 : 0;
                effects.allSteps().stream()
                        .filter(step -> step.usage() != null)
                        .forEach(step -> ran.add(step.usage().path().getFirst()));
                List<String> found = Undeclared.in(run, effects, sandbox);
                if (!found.isEmpty()) {
                    faults.add(Visible.line(command + "  => " + String.join(", ", found), 400) + "\n");
                }
                return;
            }
        }
    }

    /** Each takes twenty times as long as another program, so their options are only drawn by chance. */
    private static boolean isSlow(String name) {
        return name.matches("(npm|npx|node|pip|python|yq|apt|cargo|sleep|yes).*");
    }

    private Effects read(String command) {
        return Effects.of(Samples.shell(command, sandbox.project), sandbox.environment, table);
    }

    private static boolean isAllowed(Effects effects) {
        return new Examination(effects, new Guard(List.of(), sandbox.environment))
                        .decide(GRANTS)
                        .kind()
                == Verdict.Kind.ALLOW;
    }

    private List<Target> targets(String only) throws IOException {
        Set<String> leftOut =
                new Programs(LEFT_OUT.stream().map(Programs::resource).toList()).names();
        List<Target> targets = new ArrayList<>();
        for (String name : installed()) {
            Row row = table.named(name);
            if (row != null && !leftOut.contains(row.path().getFirst())) {
                addTargets(name, row, only, targets);
            }
        }
        return targets;
    }

    private void addTargets(String name, Row row, String only, List<Target> targets) throws IOException {
        if (name.matches(only) && canBeAllowed(new Target(name, row, List.of()))) {
            // A program is asked for its help only if the grants allow that, too.
            String help =
                    name + (name.startsWith("git ") ? " --git-completion-helper-all; " + name + " -h" : " --help");
            boolean asked = name.startsWith("git ") || (!isSlow(name) && isAllowed(read(help)));
            targets.add(new Target(
                    name, row, asked ? TableCommands.optionsIn(sandbox.run(help).output()) : List.of()));
        }
        for (Row child : row.children()) {
            addTargets(name + " " + child.path().getLast(), child, only, targets);
        }
    }

    private boolean canBeAllowed(Target target) {
        return Stream.generate(() -> commands.simple(target, null))
                .limit(200)
                .anyMatch(command -> isAllowed(read(command)));
    }

    private static Set<String> installed() {
        Set<String> names = new TreeSet<>(Set.of("command", "builtin", "exec", "type", "hash", "wait", "jobs"));
        Sandbox.FOLDERS.stream()
                .map(File::new)
                .filter(File::isDirectory)
                .forEach(folder -> names.addAll(List.of(folder.list())));
        return names;
    }

    private void printNotRun() {
        Set<String> here = new HashSet<>();
        installed().forEach(name -> here.add(table.mainName(name).getFirst()));
        List<String> rest = table.names().stream()
                .filter(name -> !name.startsWith("@") && !ran.contains(name))
                .sorted()
                .toList();
        for (boolean installed : List.of(true, false)) {
            List<String> names = rest.stream()
                    .filter(name -> here.contains(name) == installed)
                    .toList();
            System.out.printf(
                    "Not run, %s (%d): %s%n",
                    installed ? "since never allowed, not drawn or left out" : "since not installed",
                    names.size(),
                    String.join(" ", names));
        }
    }
}
