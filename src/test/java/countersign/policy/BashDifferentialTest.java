package countersign.policy;

import static countersign.policy.Samples.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import countersign.grant.Entry;
import countersign.text.Visible;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs what the rules allow in a real bash, among stand-ins that only record. For a long run, set -Dbash.runs and -Dbash.seed. */
class BashDifferentialTest {
    private static final int RUNS = Integer.getInteger("bash.runs", 120);
    private static final long SEED = Long.getLong("bash.seed", 1);
    private static final List<String> WRAPPERS =
            List.of("bash", "sh", "env", "timeout", "nice", "xargs", "find", "cat");

    private Path bin;
    private Path project;

    @BeforeEach
    void standIns(@TempDir Path temp) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/bin/bash")));
        bin = Files.createDirectory(temp.resolve("bin"));
        project = Files.createDirectories(temp.toRealPath().resolve("project/sub"))
                .getParent();
        for (String name : WRAPPERS) {
            Optional<Path> real = Stream.of("/bin", "/usr/bin")
                    .map(folder -> Path.of(folder, name))
                    .filter(Files::exists)
                    .findFirst();
            if (real.isPresent()) {
                Files.createSymbolicLink(bin.resolve(name), real.get());
            }
        }
        for (String name : List.of("ok", "git", "npm")) {
            Path program =
                    Files.writeString(bin.resolve(name), "#!/bin/sh\nIFS=:\nprintf '%s\\0' \"" + name + ":$*:\" >&9\n");
            Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        }
        // For wildcards to find.
        for (String name : List.of("git", "push", "publish")) {
            Files.createFile(project.resolve(name));
        }
    }

    /** JUnit warns of each link that leads out of its folder. */
    @AfterEach
    void removeLinks() throws IOException {
        for (String name : bin == null ? List.<String>of() : WRAPPERS) {
            Files.deleteIfExists(bin.resolve(name));
        }
    }

    @Test
    void anAllowedCommandRunsOnlyWhatIsCovered() throws Exception {
        Rule[] rules = {allow(prefix("ok")), allow(prefix("npm test")), allow(exact("git status"))};
        List<String> commands = List.of("ok", "ok npm publish", "npm test a", "git status", "npm publish");
        List<String> ran = runAllowed(
                commands,
                1,
                rules,
                call -> call.startsWith("ok:") || call.startsWith("npm:test:") || call.equals("git:status:"));
        assertThat(ran).contains("git:status:");
        assertThat(project.toFile().list()).containsExactlyInAnyOrder("sub", "git", "push", "publish");
    }

    @Test
    void aRefusedCommandNeverRunsUnderAnAllow() throws Exception {
        List<String> commands = List.of("git push -f", "git push -f", "git status");
        Map<Entry, Predicate<String>> refusals = new LinkedHashMap<>();
        refusals.put(prefix("git push"), call -> call.startsWith("git:push:"));
        refusals.put(exact("git push -f"), call -> call.equals("git:push:-f:"));
        refusals.put(glob("git p* -f"), call -> call.matches("git:p.*:-f:"));
        for (Map.Entry<Entry, Predicate<String>> refusal : refusals.entrySet()) {
            Rule[] rules = {allow(BASH), deny(refusal.getKey())};
            assertThat(runAllowed(commands, 3, rules, refusal.getValue().negate()))
                    .contains("git:status:");
        }
    }

    private List<String> runAllowed(List<String> commands, int depth, Rule[] rules, Predicate<String> mayRun)
            throws Exception {
        var generator = new CommandGenerator(SEED + Arrays.toString(rules).length());
        List<String> all = new ArrayList<>();
        List<String> wrong = new ArrayList<>();
        for (int runs = 0; runs < RUNS; ) {
            String command = generator.next(commands, depth);
            if (decide(shell(command, project), rules) == Verdict.Kind.ALLOW) {
                runs++;
                List<String> ran = run(command);
                all.addAll(ran);
                ran.stream()
                        .filter(mayRun.negate())
                        .forEach(call -> wrong.add(Visible.line(command, 500) + "   ran " + call));
            }
        }
        assertThat(wrong).isEmpty();
        return all;
    }

    /** The calls of the stand-ins. The pipe through cat ends only when every background job has. */
    private List<String> run(String command) throws IOException, InterruptedException {
        File log = bin.resolveSibling("log").toFile();
        var builder = new ProcessBuilder(
                        "/bin/bash", "-c", "bash -c -- \"$0\" 9>&1 </dev/null >/dev/null 2>&1 | cat", command)
                .directory(project.toFile())
                .redirectOutput(log)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(Map.of("PATH", bin.toString(), "HOME", project.toString(), "FUNCNEST", "4"));
        Process process = builder.start();
        if (!process.waitFor(5, TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return Stream.of(Files.readString(log.toPath(), StandardCharsets.ISO_8859_1)
                        .split("\0"))
                .filter(call -> !call.isEmpty())
                .toList();
    }
}
