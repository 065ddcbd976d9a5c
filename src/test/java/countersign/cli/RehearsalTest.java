package countersign.cli;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.rig.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
    @Test
    void runsEveryStepAndLeavesTheUsersHomeAlone(@TempDir Path user) throws Exception {
        var command = new ArrayList<>(Programs.java(Rehearsal.class));
        command.addAll(1, List.of("-Duser.home=" + user, "-Dcountersign.launcher=countersign"));
        ProcessBuilder builder = Programs.countersign(Programs.homeIn(user)).command(command);

        Programs.Result rehearsal =
                Programs.finish(builder.redirectErrorStream(true).start());

        assertThat(rehearsal.status()).as(rehearsal.out()).isZero();
        assertThat(user).isEmptyDirectory();
    }
}
