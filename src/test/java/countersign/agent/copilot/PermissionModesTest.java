package countersign.agent.copilot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PermissionModesTest {
    private static final String ON =
            "{\"type\":\"session.permissions_changed\",\"data\":{\"allowAllPermissionMode\":\"on\"}}\n";
    private static final String OFF = ON.replace("\"on\"", "\"off\"");

    @Test
    void onlyWhatIsAddedToTheLogIsRead(@TempDir Path folder) throws IOException {
        var modes = new PermissionModes();
        Path log = folder.resolve("events.jsonl");
        assertThat(modes.allowsAll(log)).isFalse();
        Files.writeString(log, ON + "{}\n" + OFF.substring(0, 10));
        assertThat(modes.allowsAll(log)).isTrue();

        // A second reading of the first line would notice this.
        Files.writeString(log, " ".repeat(ON.length() - 1), StandardOpenOption.WRITE);
        assertThat(modes.allowsAll(log)).isTrue();

        Files.writeString(log, OFF.substring(10), StandardOpenOption.APPEND);
        assertThat(modes.allowsAll(log)).isFalse();

        Files.writeString(log, ON);
        assertThat(modes.allowsAll(log)).isTrue();
    }
}
