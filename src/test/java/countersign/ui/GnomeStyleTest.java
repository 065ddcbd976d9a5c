package countersign.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GnomeStyleTest {
    @Test
    void tellsTheStyleAndThenEachChange(@TempDir Path folder) throws IOException {
        Path gsettings = folder.resolve("gsettings");
        Files.writeString(gsettings, """
                #!/bin/sh
                [ "$2 $3" = "org.gnome.desktop.interface color-scheme" ] || exit 1
                case $1 in
                get) echo "'prefer-dark'" && : >"$0.read" ;;
                monitor) until [ -e "$0.read" ]; do sleep 0.01; done && echo "color-scheme: 'default'" ;;
                esac
                """);
        Files.setPosixFilePermissions(gsettings, PosixFilePermissions.fromString("rwx------"));
        List<Boolean> dark = new CopyOnWriteArrayList<>();

        GnomeStyle.follow(Map.of("XDG_CURRENT_DESKTOP", "ubuntu:GNOME"), gsettings.toString(), dark::add);

        await().atMost(Programs.PATIENCE).untilAsserted(() -> assertThat(dark).containsExactly(true, false));
    }
}
