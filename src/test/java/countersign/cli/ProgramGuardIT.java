package countersign.cli;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.proxy.Wire;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real launcher tells the guard which files check the refusals while the console is closed. */
class ProgramGuardIT {
    @ParameterizedTest
    @CsvSource({
        "bin/countersign,ask",
        "bin/launch.sh,ask",
        "bin/lib.sh,ask",
        ".cache/builds/current,ask",
        "README.md,allow"
    })
    void noGrantCoversAChangeToTheProgram(String file, String decision, @TempDir Path user) throws IOException {
        String line = Wire.json("{'call':{'name':'Write','input':{'file_path':'%s','content':''}},"
                        + "'allow':[{'type':'tool','matcher':'exact','pattern':'Write'}]}")
                .formatted(Path.of(file).toAbsolutePath());
        ProcessBuilder check = Programs.countersign(Programs.homeIn(user)).command("bin/countersign", "check");

        assertThat(Programs.finish(Programs.start(check, line)).out()).startsWith("{\"decision\":\"" + decision);
    }
}
