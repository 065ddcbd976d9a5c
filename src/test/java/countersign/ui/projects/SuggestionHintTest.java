package countersign.ui.projects;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.history.calls.GrantRecords;
import countersign.rig.RecordingConsole;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SuggestionHintTest {
    private final BlockingQueue<Runnable> window = new LinkedBlockingQueue<>();
    private final BlockingQueue<Runnable> reads = new LinkedBlockingQueue<>();

    @Test
    void appearsOnceNewCallsMakeItWorthALook(@TempDir Path folder) throws Exception {
        var calls = RecordingConsole.in(folder, "{}");
        try (Console console = calls.console()) {
            var tasks = new Tasks(reads::add, Runnable::run, window::add, console.notices()::report);
            var hint = new SuggestionHint(console.home(), console.rules(), new GrantRecords(console.database()), tasks);
            hint.show(calls.project());
            for (int i = 0; i < 4; i++) {
                calls.answer("cat README.md", Choice.ONCE);
            }
            assertThat(textAtNextVisit(hint)).isEmpty();

            calls.answer("ls", Choice.ONCE);

            assertThat(textAtNextVisit(hint)).startsWith("1 suggestion would have spared 5 prompts here.");
        }
    }

    /** Plays the window's thread until the hint's count has been read and shown. */
    private String textAtNextVisit(SuggestionHint hint) throws InterruptedException {
        hint.setShown(true);
        while (reads.isEmpty()) {
            window.take().run();
        }
        reads.remove().run();
        window.remove().run();
        hint.setShown(false);
        return hint.text.get();
    }
}
