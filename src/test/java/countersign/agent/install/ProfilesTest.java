package countersign.agent.install;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.HookAgent;
import countersign.agent.health.Diagnosis.State;
import countersign.agent.health.Doctor;
import countersign.agent.known.Agents;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several settings folders of one agent, all connected to one home. */
class ProfilesTest {
    @TempDir
    Path user;

    private HookAgent agent = Agents.named("claude");

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void theScriptStaysUntilTheLastIsDisconnected(String name) throws IOException {
        agent = Agents.named(name);
        Home work = profile("at/Ann's\nwork");
        Home play = profile("play");
        Path script = connect(work).script().file();
        assertThat(state(play)).isEqualTo(State.NOT_CONNECTED);
        assertThat(ConnectPlan.removal(agent, play).isNeeded()).isFalse();
        connect(play);
        assertThat(connect(work).isNeeded()).isFalse();

        ConnectPlan removal = disconnect(play);
        assertThat(removal.report().getFirst()).startsWith("Disconnected");
        assertThat(state(play)).isEqualTo(State.NOT_CONNECTED);
        assertThat(state(work)).isEqualTo(State.CONNECTED);
        assertThat(screen(work)).isEqualTo("checked offline\n");

        disconnect(work);
        assertThat(script).doesNotExist();
    }

    @Test
    void aScriptOfTheFirstReleaseStaysBecauseItDoesNotSayWhoRunsIt() throws IOException {
        Home work = profile("at/work");
        Home play = profile("play");
        connect(work);
        Path script = connect(play).script().file();
        Files.writeString(script, Files.readString(script).replaceAll("(?m)^# Run by .*\n", ""));
        assertThat(state(work)).isEqualTo(State.CONNECTED);

        disconnect(play);
        assertThat(screen(work)).isEqualTo("checked offline\n");
        connect(play);
        disconnect(play);
        assertThat(screen(work)).isEqualTo("checked offline\n");
        assertThat(state(play)).isEqualTo(State.NOT_CONNECTED);
    }

    @Test
    void aCopyOfAConnectedProfileKeepsItsHook() throws IOException {
        Home original = profile(".claude");
        Home copy = profile(".claude-work");
        connect(original);
        Files.createDirectories(agent.settingsFile(copy).getParent());
        Files.copy(agent.settingsFile(original), agent.settingsFile(copy));

        disconnect(original);
        assertThat(screen(copy)).isEqualTo("checked offline\n");
        assertThat(state(copy)).isEqualTo(State.CONNECTED);
    }

    @Test
    void aProfileThatLostItsHooksIsStillMissed() throws IOException {
        Home work = profile("work");
        connect(work);
        Files.writeString(agent.settingsFile(work), "{}");
        assertThat(state(work)).isEqualTo(State.PARTLY_CONNECTED);
    }

    private Home profile(String folder) {
        var environment = new HashMap<>(Programs.homeIn(user).environment());
        environment.put(
                agent.settings().orElseThrow().variable(), user.resolve(folder).toString());
        return Home.of(environment);
    }

    private ConnectPlan connect(Home profile) throws IOException {
        Path launcher = Files.writeString(user.resolve("launcher"), "echo checked offline");
        ConnectPlan plan = ConnectPlan.of(agent, profile, List.of("/bin/sh", launcher.toString()));
        plan.apply();
        return plan;
    }

    private ConnectPlan disconnect(Home profile) throws IOException {
        ConnectPlan plan = ConnectPlan.removal(agent, profile);
        plan.apply();
        return plan;
    }

    private State state(Home profile) {
        return new Doctor(profile, null).examine(agent, List.of()).state();
    }

    /** Runs the first hook in the profile's settings, which is the one that screens calls. */
    private String screen(Home profile) throws IOException {
        String command = Json.parse(Files.readString(agent.settingsFile(profile)))
                .findValue("command")
                .stringValue();
        return Programs.run(new ProcessBuilder("/bin/sh", "-c", "exec </dev/null; " + command));
    }
}
