package countersign.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Console;
import countersign.gate.Notice;
import countersign.project.Home;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleLogTest {
    private Console console;
    private Path logs;

    @BeforeEach
    void openConsole(@TempDir Path folder) throws IOException {
        Home home = Home.of(Map.of(
                "HOME",
                folder.toString(),
                "COUNTERSIGN_HOME",
                folder.resolve("100%g").toString()));
        home.create();
        console = new Console(home);
        logs = home.folder().resolve("logs");
    }

    @AfterEach
    void closeConsole() {
        console.close();
    }

    @Test
    void anUncaughtFailureIsShownAndLoggedMasked() throws Exception {
        try (var _ = ConsoleLog.start(console.home(), console.notices(), console::watch)) {
            Thread.ofPlatform()
                    .start(() -> {
                        throw new IllegalStateException("API_KEY=hunter2hunter2 \u001b[2J\nforged");
                    })
                    .join();
        }

        assertThat(console.notices().list())
                .singleElement()
                .isInstanceOf(Notice.Problem.class)
                .asString()
                .contains("restart Countersign", "console-0.log")
                .doesNotContain("hunter2");
        assertThat(Files.readString(logs.resolve("console-0.log")))
                .contains("IllegalStateException: API_KEY=", "ConsoleLogTest", "WARNING Something went wrong")
                .doesNotContain("hunter2", "\u001b", "\nforged");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(logs)))
                .isEqualTo("rwx------");
    }

    @Test
    void whatGoesToStderrIsMaskedToo() {
        var written = new ByteArrayOutputStream();
        var stderr = new StreamHandler(written, new SimpleFormatter());
        Logger.getLogger("").addHandler(stderr);
        try (var _ = ConsoleLog.start(console.home(), console.notices(), console::watch)) {
            System.getLogger("task")
                    .log(System.Logger.Level.ERROR, "It failed", new IllegalStateException("API_KEY=hunter2hunter2"));
        } finally {
            Logger.getLogger("").removeHandler(stderr);
            stderr.close();
        }

        assertThat(written.toString(UTF_8)).contains("It failed", "API_KEY=").doesNotContain("hunter2");
    }

    @Test
    void theOldestRecordsGiveWay() throws IOException {
        try (var log = ConsoleLog.start(console.home(), console.notices(), console::watch)) {
            IntStream.range(0, 200)
                    .forEach(i -> log.publish(new LogRecord(Level.INFO, "record " + i + " and so on".repeat(1000))));
        }

        try (Stream<Path> files = Files.list(logs)) {
            assertThat(files)
                    .hasSize(ConsoleLog.FILES)
                    .allMatch(file -> file.toFile().length() < ConsoleLog.FILE_BYTES + 11_000);
        }
        assertThat(Files.readString(logs.resolve("console-0.log"))).contains("record 199 ");
    }
}
