package countersign.proxy.acp;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.project.Home;
import countersign.proxy.SdkScripts;
import countersign.proxy.Wire;
import countersign.rig.NodeScript;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The proxy as a process between an editor and an agent of the official TypeScript SDK. */
class AcpSdkIT {
    @TempDir
    Path user;

    @Test
    void noRefusedCallReachesTheEditor() throws Exception {
        Home home = Programs.homeIn(user);
        home.create();
        Files.writeString(
                home.config(),
                Wire.json("{'approvals':{'deny':[{'type':'shell','matcher':'prefix','pattern':'rm'}]}}"));
        List<String> agent = SdkScripts.copiedTo(user).proxiedAgent();
        try (var served = ServedConsole.on(home);
                var editor = new NodeScript(user.resolve("acp-editor.mjs"), agent, home.environment())) {
            Pending loading = served.answer(Answer.of(Choice.ONCE));
            Pending delegated = served.answer(Answer.of(Choice.DENY));

            assertThat(delegated.request().subagent()).isEqualTo("Explorer");
            assertThat(delegated.conversation()).isSameAs(loading.conversation());
            assertThat(editor.next()).isEqualTo("asked: make stray");
            assertThat(editor.next())
                    .isEqualTo(
                            "rm old: no, make old: yes, rm child: no, make child: no, rm stray: no, make stray: yes");
        }
    }
}
