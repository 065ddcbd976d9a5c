package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import countersign.agent.install.SettingsFuzzer;
import countersign.server.RequestFuzzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays each target's seeds, which include what fuzzing has found. A seed is a line, with ⏎ for a line feed. */
class SeedsTest {
    private static final Map<String, Consumer<byte[]>> TARGETS = Map.of(
            "Request", RequestFuzzer::fuzzerTestOneInput,
            "Document", DocumentFuzzer::fuzzerTestOneInput,
            "List", ListFuzzer::fuzzerTestOneInput,
            "Shell", ShellFuzzer::fuzzerTestOneInput,
            "Url", UrlFuzzer::fuzzerTestOneInput,
            "Patch", PatchFuzzer::fuzzerTestOneInput,
            "Regexp", RegexpFuzzer::fuzzerTestOneInput,
            "Secrets", SecretsFuzzer::fuzzerTestOneInput,
            "Settings", SettingsFuzzer::fuzzerTestOneInput);

    @AfterAll
    static void close() {
        RequestFuzzer.fuzzerTearDown();
    }

    @TestFactory
    List<DynamicTest> everySeedPasses() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String name : new TreeSet<>(TARGETS.keySet())) {
            for (String seed : Files.readAllLines(Path.of("src/test/resources/fuzz", name + ".seeds"))) {
                byte[] input = seed.replace('⏎', '\n').getBytes(UTF_8);
                tests.add(
                        dynamicTest(name + ": " + seed, () -> TARGETS.get(name).accept(input)));
            }
        }
        return tests;
    }
}
