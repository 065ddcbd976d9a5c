package countersign.agent.health;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.codex.Codex;
import countersign.agent.health.Diagnosis.State;
import countersign.agent.install.ConnectPlan;
import countersign.agent.install.Installation;
import countersign.agent.known.Agents;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class DoctorTest {
    private Home home;
    private Path project;
    private Path launcher;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        Path user = folder.toRealPath().resolve("Ann's home");
        home = Home.of(
                Map.of("HOME", user.toString(), "PATH", user.resolve("bin").toString()));
        project = Files.createDirectories(user.resolve("shop/.git")).getParent();
        launcher = program("checkout/countersign");
        program("bin/curl");
    }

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

    @Test
    void codexMustTrustEachHookInItsPresentForm() throws IOException {
        connect("codex", home);
        expect("codex", State.CONNECTED, "until you trust them: PreToolUse, PermissionRequest");

        Path config = home.folderOf(Codex.SETTINGS).resolve("config.toml");
        List<Installation.Hook> hooks =
                Installation.of(Agents.named("codex"), home).hooks();
        String trust = hooks.stream()
                .map(hook -> "[hooks.state.\"%s:%s:0:0\"]\r\ntrusted_hash = \"%s\"\r\n"
                        .formatted(
                                home.folderOf(Codex.SETTINGS).resolve("hooks.json"),
                                hook.event().replaceAll("\\B(?=[A-Z])", "_").toLowerCase(Locale.ROOT),
                                CodexObstacles.hash(hook)))
                .collect(Collectors.joining());
        write(config, trust);
        write(project.resolve(".codex/config.toml"), "features.hooks = false");
        assertThat(examine("codex").problems()).isEmpty();

        Path file = home.folderOf(Codex.SETTINGS).resolve("hooks.json");
        String plain = Files.readString(file);
        write(file, "\uFEFF" + plain);
        expect("codex", State.CONNECTED, "byte order mark");
        write(file, plain.replaceFirst("\"hooks\": \\{", "$0\"PreCompact\": [{\"hooks\": [{\"type\": \"http\"}]}],"));
        expect("codex", State.CONNECTED, "\"http\"");
        write(file, plain);

        write(config, trust + "[projects.\"" + project + "\"]\ntrust_level = \"trusted\"");
        expect("codex", State.CONNECTED, "switched off by " + project);
        write(config, trust + "enabled = false");
        expect("codex", State.CONNECTED, "switched off by " + config);
        write(config, trust.replace(CodexObstacles.hash(hooks.getFirst()), "sha256:0"));
        expect("codex", State.CONNECTED, "until you trust them: PreToolUse.");
        write(config, "[hooks");
        expect("codex", State.CONNECTED, "invalid TOML at line 1");
    }

    /** The digests are those that Codex 0.177.4 reported for these entries. */
    @ParameterizedTest
    @CsvSource({
        "PreToolUse, 86400, block, 4c3139c83bd949391177b73f7e4b11ab8ccf50eebf8896cda4f4e3fe334ca8e8",
        "SessionEnd, 10, , 2c46303ab17ef25c47e8aea864c009ffe49a33402b1c3d04bbe47b22b1698312",
        "Stop, 10, , 054a5c322cfc83a384bef0beb0bb2ee1f243e82c78de879b0a19140d4d2669f9",
        "Interrupt, 10, , 3605534fa97d0f25dc983f88c3f01395c52addec19e0968735c6b93f0dc04a23"
    })
    void digestsAHookAsCodexDoes(String event, int timeout, String onFailure, String digest) {
        ObjectNode handler = Json.object()
                .put("type", "command")
                .put("command", "true " + event)
                .put("timeout", timeout);
        if (onFailure != null) {
            handler.put("onFailure", onFailure);
        }
        assertThat(CodexObstacles.hash(new Installation.Hook(event, 0, 0, handler.stringNode("*"), handler)))
                .isEqualTo("sha256:" + digest);
    }

    private void expect(String name, State state, String problem) {
        Diagnosis found = examine(name);
        assertThat(found.problems())
                .singleElement()
                .extracting(Problem::what)
                .asString()
                .contains(problem);
        assertThat(found.state()).isEqualTo(state);
    }

    private Diagnosis examine(String name) {
        return new Doctor(home, null).examine(Profile.of(Agents.named(name)), List.of(project));
    }

    private ConnectPlan connect(String name, Home to) throws IOException {
        ConnectPlan plan = ConnectPlan.of(Agents.named(name), to, List.of("/bin/sh", launcher.toString()));
        plan.apply();
        return plan;
    }

    private Path program(String name) throws IOException {
        return Files.setPosixFilePermissions(
                write(home.user().resolve(name), ""), PosixFilePermissions.fromString("rwx------"));
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
