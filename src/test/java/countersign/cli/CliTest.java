package countersign.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.Main;
import countersign.gate.Console;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.server.HomeLock;
import countersign.server.SocketServer;
import countersign.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest {
    private record Ran(int status, String out, String err) {}

    @TempDir
    Path user;

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayItSaysSoAndLeavesNoSocket() throws Exception {
        Home home = Programs.homeIn(user);
        var builder = new ProcessBuilder(Programs.java(Main.class)).redirectErrorStream(true);
        builder.environment().putAll(home.environment());
        builder.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(Programs.PATIENCE)).isTrue();
            assertThat(Programs.finish(process).out()).containsAnyOf("there is no display", "needs GTK 3");
            assertThat(process.exitValue()).isEqualTo(1);
            assertThat(home.socket()).doesNotExist();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void keysReadsAFileAsEditorsSaveIt() {
        Ran ran = run(
                "\uFEFF{\"name\":\"a\",\"input\":{\"é\":1.0,\"b\":2}}\r\n \r\n\n{\"name\":\"b\",\"input\":[]}", "keys");

        assertThat(ran).isEqualTo(new Ran(0, """
                {"call":"a:{\\"b\\":2,\\"é\\":1}","tool":"a"}
                {"call":"b:[]","tool":"b"}
                """, ""));
    }

    @Test
    void keysTakesALoneSurrogateInAKey() {
        String input = "{\"\\\\ud800\":2,\"\\udfff\":1}";

        Ran ran = run("{\"name\":\"a\",\"input\":" + input + "}", "keys");

        assertThat(Json.parse(ran.out()).path("call").asString()).isEqualTo("a:" + input);
    }

    @Test
    void keysReportsBadLinesInPlaceAndGoesOn() {
        Ran ran = run("\n{oops\n" + "1".repeat(SocketServer.MAX_BODY + 1) + "\n{\"name\":\"a\",\"input\":1}\n", "keys");

        assertThat(ran.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("{\"error\":\"line 2: invalid JSON at column 2"),
                        line -> assertThat(line).contains("line 3", "16 MiB"),
                        line -> assertThat(line).contains("\"a:1\""));
        assertThat(ran.status()).isEqualTo(1);
    }

    @Test
    void aMistakeIsOnePlainLine() {
        assertThat(run("", "connect", "x\u001b[2J"))
                .satisfies(ran -> assertThat(ran.status()).isEqualTo(1))
                .satisfies(ran -> assertThat(ran.err())
                        .hasLineCount(1)
                        .startsWith("countersign: there is no agent \"x\\u{1B}[2J\""));
        assertThat(run("", "frobnicate"))
                .satisfies(ran -> assertThat(ran.status()).isEqualTo(2))
                .satisfies(ran -> assertThat(ran.err()).hasLineCount(1).contains("frobnicate", "--help"));
    }

    @Test
    void aSecondConsoleIsTurnedAwayBeforeItTouchesTheHome() throws IOException {
        Home home = Programs.homeIn(user);
        try (var _ = HomeLock.take(home)) {
            assertThat(run(""))
                    .isEqualTo(new Ran(
                            1,
                            "",
                            "countersign: a console is already running on " + home.folder()
                                    + ", but it does not answer\n"));
        }
        assertThat(home.database()).doesNotExist();
    }

    @Test
    void aSecondStartRaisesTheFirst() throws Exception {
        Home home = Programs.homeIn(user);
        var raised = new AtomicInteger();
        try (var _ = HomeLock.take(home);
                var console = new Console(home);
                var _ = SocketServer.start(console)) {
            console.onRaise(raised::incrementAndGet);
            assertThat(run("")).isEqualTo(new Ran(0, "", ""));
        }
        assertThat(raised).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"deny,PreToolUse,deny", "escalate,PreToolUse,ask", "allow,PreToolUse,''", "allow,PermissionRequest,''"})
    void theHookCommandRefusesOrAsksButNeverAllows(String list, String event, String decision) throws IOException {
        Home home = Programs.homeIn(user);
        home.create();
        Files.writeString(home.config(), """
                {"approvals":{"%s":[{"type":"shell","matcher":"exact","pattern":"touch shell.txt"}]}}""".formatted(list));

        Ran ran = run(
                Files.readString(Path.of("src/test/resources/payloads/claude/shell." + event + ".json")),
                "hook",
                "claude");

        assertThat(ran.out()).contains(decision.isEmpty() ? "{}" : "\"permissionDecision\":\"" + decision + "\"");
        assertThat(ran.status()).isZero();
    }

    private Ran run(String input, String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        var terminal = new Terminal(
                Programs.homeIn(user).environment(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err));
        return new Ran(Cli.run(terminal, args), out.toString(), err.toString());
    }
}
