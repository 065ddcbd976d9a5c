package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalReasonTest extends ConsoleFixture {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theReasonIsKeptMaskedAndSentEachTime(boolean projectWritable) throws IOException {
        if (!projectWritable) {
            write(project.resolve(".countersign"), "in the way");
        }
        Pending pending = waiting(request(DEPLOY));
        console.gate()
                .answer(
                        pending,
                        new Answer(
                                Choice.DENY_ALWAYS,
                                List.of(exactly(DEPLOY)),
                                " Use CI, not DB_PASSWORD=summer2024 ",
                                null));
        restart();

        String masked = "Use CI, not DB_PASSWORD=••••";
        assertThat(console.gate().submit(request(DEPLOY)).join().reason()).endsWith(masked);
        assertThat(offline(DEPLOY, project).reason()).endsWith(masked);
        assertThat(
                        projectWritable
                                ? Files.readString(list(Side.DENY))
                                : documents().getFirst())
                .contains(masked)
                .doesNotContain("summer2024");
    }

    @Test
    void aReasonFromOutsideIsMaskedCutAndNotPutInThePersonsMouth() throws IOException {
        write(
                list(Side.DENY),
                "{\"version\":2,\"grants\":[{\"entry\":%s,\"reason\":\"DB_PASSWORD=summer2024 %s\"}]}"
                        .formatted(entryJson(DEPLOY), "and so on ".repeat(5000)));

        assertThat(offline(DEPLOY, project).reason())
                .contains("and so on")
                .doesNotContain("summer2024", "user")
                .hasSizeLessThan(1300);
    }

    @Test
    void anAllowKeepsNoReason() {
        console.gate()
                .answer(waiting(request(BUILD)), new Answer(Choice.ALWAYS, List.of(exactly(BUILD)), "left over", null));

        assertThat(list(Side.ALLOW)).content().doesNotContain("left over");
    }
}
