package countersign.ui.presence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.demo.DemoFolder;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
class AutostartTest {
    @TempDir
    Path user;

    @Test
    void theEntryRunsThisLauncherOnThisHomeUntilItIsSwitchedOff() throws IOException {
        var autostart = new Autostart(home("/data/my 100% \"$x\\\ny"), List.of("/bin/sh", "/opt/a b/countersign"));
        assertThat(autostart.isOn()).isFalse();
        autostart.set(true);
        assertThat(autostart.isOn()).isTrue();
        assertThat(Files.readAllLines(entry()))
                .contains("Exec=env \"COUNTERSIGN_HOME=/data/my 100%% \\\\\"\\\\$x\\\\\\\\\\ny\" \"/bin/sh\""
                        + " \"/opt/a b/countersign\"");
        autostart.set(false);
        assertThat(entry()).doesNotExist();
    }

    @Test
    void anEntryThatTheDesktopDisabledIsOff() throws IOException {
        var autostart = new Autostart(home("/data"));
        autostart.set(true);
        Files.writeString(entry(), Files.readString(entry()) + "Hidden=true\r\n");
        assertThat(autostart.isOn()).isFalse();
    }

    @Test
    void anotherHomesEntryIsLeftAlone() {
        new Autostart(home("/data/other")).set(true);
        var autostart = new Autostart(home("/data"));
        assertThat(autostart.isOn()).isFalse();
        autostart.set(false);
        assertThat(entry()).exists();
    }

    @Test
    void theDemoCannotStartAtLogin() throws IOException {
        try (var demo = new DemoFolder()) {
            var autostart = new Autostart(demo.home());
            assertThat(autostart.isSupported()).isFalse();
            assertThatThrownBy(() -> autostart.set(true)).hasMessageContaining("desktop session");
        }
    }

    private Home home(String folder) {
        return Home.of(Map.of("HOME", user.toString(), "COUNTERSIGN_HOME", folder, "DISPLAY", ":0"));
    }

    private Path entry() {
        return user.resolve(".config/autostart/countersign.desktop");
    }
}
