package countersign.agent.health;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.health.Diagnosis.State;
import countersign.agent.install.ConnectPlan;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DoctorTest extends DoctorFixture {
    @ParameterizedTest
    @ValueSource(strings = {"claude", "gemini"})
    void aFreshConnectionHasNoProblem(String name) throws IOException {
        Path program = program(".local/bin/" + name);
        assertThat(examine(name).summary()).isEqualTo("Installed, not connected");
        assertThat(new Doctor(home, null).isFirstRun()).isTrue();

        connect(name, home);

        assertThat(examine(name).summary()).isEqualTo("Connected");
        assertThat(examine(name).program()).contains(program);
        assertThat(new Doctor(home, null).isFirstRun()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"claude, Stop", "codex, Stop", "gemini, AfterAgent"})
    void saysWhatTheBoardLacksWithHooksFromBeforeIt(String name, String event) throws IOException {
        Path file = connect(name, home).settings().file();
        JsonNode settings = Json.parse(Files.readString(file));
        settings.withObject("/hooks").remove(event);
        Files.writeString(file, Json.pretty(settings));

        assertThat(examine(name).state()).isEqualTo(State.STALE);
        assertThat(examine(name).problems().getFirst().what())
                .contains("no hook for " + event + ". Calls are still decided");
    }

    @Test
    void namesEachWayInWhichAConnectionDecays() throws IOException {
        ConnectPlan plan = connect("claude", home);
        Path script = plan.script().file();
        Path settings = plan.settings().file();

        Files.delete(home.user().resolve("bin/curl"));
        expect("claude", State.CONNECTED, "curl");
        program("bin/curl");
        Files.delete(launcher);
        expect("claude", State.STALE, launcher + ", which cannot be found");
        Files.writeString(script, "#!/bin/sh\n");
        expect("claude", State.STALE, script + " was edited");
        Files.writeString(settings, plan.settings().after().replace("86400", "60"));
        expect("claude", State.STALE, settings + " were edited");
        Files.delete(script);
        expect("claude", State.STALE, "is missing");
        connect("claude", home.at(home.user().resolve("other")));
        expect("claude", State.STALE, "another Countersign home");
        Files.writeString(settings, plan.settings().after().replace("\"PreToolUse\"", "\"Other\""));
        expect("claude", State.PARTLY_CONNECTED, "no hook for PreToolUse.");
        Files.writeString(settings, "{\n,}");
        expect("claude", State.UNREADABLE, "line 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            claude | .claude/settings.json       | {"disableAllHooks": true}
            claude | .claude/settings.local.json | {"disableAllHooks": true}
            gemini | .gemini/settings.json       | {"hooksConfig": {"enabled": false /* slow */}}
            gemini | .gemini/settings.json       | {"hooksConfig": {"disabled": ["countersign"]}}
            """)
    void findsHooksSwitchedOffByAProject(String name, String file, String text) throws IOException {
        connect(name, home);
        write(project.resolve(file), text);
        expect(name, State.CONNECTED, "switched off by " + project.resolve(file));
    }
}
