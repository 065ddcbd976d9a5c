package countersign.ui.queue.card;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.text.Json;
import countersign.ui.WindowTest;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LifetimesTest extends WindowTest {
    @Test
    void aSharedConnectionWithALimitOfItsOwnIsPromisedNeitherAResumeNorADay() throws Exception {
        ask(Duration.ofDays(1), Request.Trait.SHARED, Request.Trait.NO_RESUME, Request.Trait.MAY_GIVE_UP);
        awaitText("every chat that shares this connection, until that ends or you revoke it");
        awaitText("caller may give up");
        assertThat(onWindow(() -> robot.lookup("#session").queryButton().getAccessibleText()))
                .contains("this connection");
        screenshot("shared-connection");
    }

    @Test
    void theLastMinuteIsCountedDownForAnyCaller() throws Exception {
        ask(Duration.ofSeconds(59), Request.Trait.NO_RESUME, Request.Trait.MAY_GIVE_UP);
        awaitText("with this conversation, until that ends");
        awaitText(" s left");
    }

    private void ask(Duration timeout, Request.Trait... traits) {
        var request = new Request(
                new ConversationId("mcp", "connection"),
                Turn.UNKNOWN,
                project,
                new ToolCall("mcp__files__touch", Json.object().put("path", "notes.txt")),
                null,
                null,
                timeout,
                Request.Stage.DECIDE,
                Set.of(traits));
        assertThat(console().gate().submit(request)).isNotDone();
    }
}
