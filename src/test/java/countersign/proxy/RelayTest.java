package countersign.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.Main;
import countersign.gate.Pending;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of a proxy's process and of its child. */
class RelayTest {
    private static final String CALL = Wire.json("{'id':1,'method':'tools/call','params':{'name':'a'}}\n");

    @TempDir
    Path user;

    @Test
    void theChildsOutputErrorsAndStatusAreTheProxys() throws IOException {
        Process proxy = Programs.start(proxy("cat; printf '\\377'; printf oops >&2; exit 7"), "{}\n");
        assertThat(proxy.getInputStream().readAllBytes()).containsExactly('{', '}', '\n', 0xff);
        assertThat(proxy.getErrorStream()).hasContent("oops");
        assertThat(proxy.onExit().join().exitValue()).isEqualTo(7);
    }

    @Test
    void theEndOfInputWithdrawsTheCard() throws IOException {
        try (var served = ServedConsole.on(Programs.homeIn(user))) {
            Process proxy = proxy("cat").start();
            proxy.outputWriter(UTF_8).append(CALL).flush();
            Pending card = served.awaitWaiting(1).getFirst();
            proxy.getOutputStream().close();
            assertThat(Programs.finish(proxy).out()).contains("has not run").doesNotContain("tools/call");
            served.awaitWaiting(0);
            await().until(() -> !card.conversation().isLive());
        }
    }

    @Test
    void aSignalLeavesNoCardAndNoProcessEvenOneThatIgnoresIt() throws IOException {
        try (var served = ServedConsole.on(Programs.homeIn(user))) {
            Process proxy = proxy("trap '' TERM; sleep 300 & echo ready; wait").start();
            assertThat(proxy.inputReader(UTF_8).readLine()).isEqualTo("ready");
            proxy.outputWriter(UTF_8).append(CALL).flush();
            served.awaitWaiting(1);
            List<ProcessHandle> family = proxy.descendants().toList();
            assertThat(family).hasSize(2);
            proxy.toHandle().destroy();
            served.awaitWaiting(0);
            awaitDead(family);
        }
    }

    @Test
    void aProgramThatExitsAtTheEndOfInputLeavesNothingRunning() throws IOException {
        Process proxy = proxy("sleep 300 & echo ready; read _").start();
        assertThat(proxy.inputReader(UTF_8).readLine()).isEqualTo("ready");
        List<ProcessHandle> family = proxy.descendants().toList();
        assertThat(family).hasSize(2);
        proxy.getOutputStream().close();
        awaitDead(family);
    }

    /** One that has died and not been reaped yet has no command. */
    private static void awaitDead(List<ProcessHandle> family) {
        await().atMost(Programs.PATIENCE)
                .until(() ->
                        family.stream().allMatch(each -> each.info().command().isEmpty()));
    }

    private ProcessBuilder proxy(String script) {
        var builder = new ProcessBuilder(Programs.java(Main.class, "mcp", "--name", "s", "--", "sh", "-c", script));
        builder.environment().putAll(Programs.homeIn(user).environment());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder.directory(user.toFile());
    }
}
