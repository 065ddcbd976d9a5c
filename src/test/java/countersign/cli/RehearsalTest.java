package countersign.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    @Test
    void runsEveryStepAndLeavesTheUsersHomeAlone(@TempDir Path user) throws Exception {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.home=" + user,
                "-Dcountersign.launcher=countersign",
                "-cp",
                System.getProperty("java.class.path"),
                Rehearsal.class.getName());
        builder.environment().put("HOME", user.toString());
        builder.environment()
                .put("COUNTERSIGN_HOME", user.resolve("countersign").toString());
        Process rehearsal = builder.redirectErrorStream(true).start();

        String output = new String(rehearsal.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(rehearsal.waitFor()).as(output).isZero();
        assertThat(user).isEmptyDirectory();
    }
}
