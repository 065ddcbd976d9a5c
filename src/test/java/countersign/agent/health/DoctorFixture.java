package countersign.agent.health;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.Problem;
import countersign.agent.health.Diagnosis.State;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A throw-away user with one project, whose agents a test connects and examines. */
public abstract class DoctorFixture {
    protected Home home;
    protected Path project;
    protected Path launcher;

    @BeforeEach
    protected void makeHome(@TempDir Path folder) throws IOException {
        Path user = folder.toRealPath().resolve("Ann's home");
        home = Home.of(
                Map.of("HOME", user.toString(), "PATH", user.resolve("bin").toString()));
        project = Files.createDirectories(user.resolve("shop/.git")).getParent();
        launcher = program("checkout/countersign");
        program("bin/curl");
    }

    protected void expect(String name, State state, String problem) {
        Diagnosis found = examine(name);
        assertThat(found.problems())
                .singleElement()
                .extracting(Problem::what)
                .asString()
                .contains(problem);
        assertThat(found.state()).isEqualTo(state);
    }

    protected Diagnosis examine(String name) {
        return new Doctor(home, null).examine(Agents.named(name), List.of(project));
    }

    protected ConnectPlan connect(String name, Home to) throws IOException {
        ConnectPlan plan = ConnectPlan.of(Agents.named(name), to, List.of("/bin/sh", launcher.toString()));
        plan.apply();
        return plan;
    }

    protected Path program(String name) throws IOException {
        return Files.setPosixFilePermissions(
                write(home.user().resolve(name), ""), PosixFilePermissions.fromString("rwx------"));
    }

    protected static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
