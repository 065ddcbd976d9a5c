package countersign.agent.codex;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.InstalledHook;
import countersign.agent.health.Diagnosis.State;
import countersign.agent.health.DoctorFixture;
import countersign.agent.install.Installation;
import countersign.agent.known.Agents;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class CodexObstaclesTest extends DoctorFixture {
    @Test
    void codexMustTrustEachHookInItsPresentForm() throws IOException {
        connect("codex", home);
        expect("codex", State.CONNECTED, "until you trust them: PreToolUse, PermissionRequest");

        Path config = home.folderOf(Codex.SETTINGS).resolve("config.toml");
        List<InstalledHook> hooks = Installation.of(Agents.named("codex"), home).hooks();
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
        write(config, trust + "[features]\ncodex_hooks = false");
        expect("codex", State.CONNECTED, "switched off by " + config);
        assertThat(examine("codex").problems().getFirst().remedy()).contains("codex_hooks = false");
        write(config, trust + "[features]\ncodex_hooks = false\nhooks = true");
        assertThat(examine("codex").problems()).isEmpty();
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
        assertThat(CodexObstacles.hash(new InstalledHook(event, 0, 0, handler.stringNode("*"), handler)))
                .isEqualTo("sha256:" + digest);
    }
}
