package countersign.proxy.acp;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.Main;
import countersign.effect.Effects;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.project.Home;
import countersign.proxy.Wire;
import countersign.rig.AgentRig;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import countersign.ui.reading.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The proxy between a scripted editor and the real {@code gemini --acp}. */
class GeminiAcpIT {
    private static final String BIN = "agents.bin";

    @TempDir
    Path work;

    @Test
    void onlyWhatWasAllowedRuns() throws Exception {
        try (var rig = new AgentRig("gemini", work)) {
            Home home = Programs.homeIn(rig.user());
            home.create();
            Files.writeString(
                    home.config(),
                    Wire.json("{'approvals':{'deny':[{'type':'shell','matcher':'prefix','pattern':'touch barred'}]}}"));
            try (var served = ServedConsole.on(home)) {
                var write = new AgentRig.Call(
                        "write",
                        "write_file",
                        Json.object().put("file_path", "written").put("content", "hello"));
                AgentRig.Run run = start(
                        rig,
                        home,
                        touch("once"),
                        touch("denied"),
                        touch("barred"),
                        write,
                        touch("back"),
                        touch("dying"),
                        touch("closed"));
                Pending first = served.answer(Answer.of(Choice.ONCE));
                assertThat(first.call().command()).isEqualTo("touch once");
                assertThat(first.request().cwd()).isEqualTo(rig.project());
                assertThat(first.request().traits()).contains(Request.Trait.ONCE_ONLY);
                assertThat(first.conversation().title()).startsWith("RUN:");
                assertThat(served.answer(Answer.of(Choice.DENY)).call().command())
                        .isEqualTo("touch denied");
                assertThat(Reading.of(Effects.of(
                                        served.answer(Answer.of(Choice.ONCE)).subject(), Map.of()))
                                .listing()
                                .text())
                        .contains("written", "hello")
                        .doesNotContain("newText");
                assertThat(served.answer(Answer.of(Choice.HAND_BACK)).call().command())
                        .isEqualTo("touch back");
                served.awaitWaiting(1);
                served.server().close();
                assertThat(run.finish().session())
                        .isEqualTo(first.conversation().id().session());
            }
            assertThat(rig.project().toFile().list()).containsOnly("once", "written", "back", "dying", "closed");
            assertThat(Files.readAllLines(work.resolve("editor-asked")))
                    .containsExactly("touch back", "touch dying", "touch closed");
        }
    }

    private static AgentRig.Call touch(String file) {
        return new AgentRig.Call(file, "run_shell_command", Json.object().put("command", "touch " + file));
    }

    /** The rig starts whatever has the agent's name in the agents' folder, and for this run that is the editor. */
    private static AgentRig.Run start(AgentRig rig, Home home, AgentRig.Call... calls) throws IOException {
        String bin = System.getProperty(BIN);
        var args = new ArrayList<>(List.of("--", "env", "COUNTERSIGN_HOME=" + home.folder()));
        args.addAll(Programs.java(Main.class, "acp", "--", bin + "/gemini", "--acp"));
        System.setProperty(
                BIN, Path.of("src/test/resources/rig/editor").toAbsolutePath().toString());
        try {
            return rig.start(args, calls);
        } finally {
            System.setProperty(BIN, bin);
        }
    }
}
