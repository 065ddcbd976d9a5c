package countersign.project.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowSettingsTest {
    @TempDir
    Path folder;

    @Test
    void readsEachSetting() throws IOException {
        Config config =
                read("{\"theme\": \"dark\", \"notifications\": false, \"sound\": true, \"notifyFinished\": true}");

        assertThat(config.window()).isEqualTo(new WindowSettings(WindowSettings.Colours.DARK, false, true, true));
        assertThat(config.problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"theme": "blue"}        | window.theme must be
            {"theme": 3}             | window.theme must be
            {"sound": "yes"}         | window.sound must be
            {"notifications": null}  | window.notifications must be
            {"colour": "dark"}       | has no key "colour"
            ["dark"]                 | must be an object
            """)
    void aMistakeIsNamedAndLeavesTheRulesInForce(String window, String cause) throws IOException {
        Config config = read(window);

        assertThat(config.window()).isEqualTo(WindowSettings.DEFAULT);
        assertThat(config.problems()).singleElement().asString().contains(cause);
        assertThat(config.rules().doubt()).isNull();
        assertThat(config.rules().rules()).hasSize(1);
    }

    private Config read(String window) throws IOException {
        return Config.file(Files.writeString(folder.resolve("config.json"), """
                        {"window": %s, "approvals": {"allow": [{"type": "shell", "matcher": "exact", "pattern": "ls"}]}}
                        """.formatted(window)))
                .get();
    }
}
