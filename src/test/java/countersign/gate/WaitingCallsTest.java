package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.grant.Side;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitingCallsTest extends ConsoleFixture {
    @Test
    void anExpiredCallIsRefusedAndMakesNoGrant() {
        Pending pending = waiting(Request.of(FIRST, Turn.CURRENT, project, BUILD, Duration.ofSeconds(1)));

        assertThat(told(pending.reply().join())).isEqualTo("deny expired");
        assertEndedOnce(pending, "expired");
    }

    @Test
    void aCallerThatLeavesTakesItsCard() {
        Pending pending = waiting(request(BUILD));
        pending.reply().cancel(false);

        assertEndedOnce(pending, "withdrawn");
    }

    @Test
    void theEndOfAConversationWithdrawsItsCalls() {
        Pending pending = waiting(request(BUILD));
        console.conversations().ended(FIRST);

        assertEndedOnce(pending, "withdrawn");
    }

    @Test
    void aSecondAnswerChangesNothing() {
        Pending pending = waiting(request(BUILD));
        press(pending, Choice.DENY);

        assertEndedOnce(pending, "human");
        assertThat(told(pending.reply().join())).isEqualTo("deny human");
    }

    @Test
    void ofAnswersThatRaceOneCounts() {
        Pending pending = waiting(request(BUILD));

        List<CompletableFuture<Boolean>> presses = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> press(pending, Choice.ONCE), Thread::startVirtualThread))
                .limit(8)
                .toList();

        assertThat(presses.stream().filter(CompletableFuture::join)).hasSize(1);
    }

    @Test
    void closingAllowsNothing() {
        Pending pending = waiting(request(BUILD));
        console.release();

        assertEndedOnce(pending, "closed");
        assertThat(fate(DEPLOY)).isEqualTo("deny closed");
    }

    @Test
    void aNewGrantSettlesTheCallsThatItCovers() {
        Pending twin = waiting(request(BUILD));
        Pending different = waiting(request(DEPLOY));
        Pending foreign = waiting(request(SECOND, "1", project, BUILD));

        answer(BUILD, Choice.SESSION);

        assertThat(told(twin.reply().getNow(null))).isEqualTo("allow conversation");
        assertThat(console.waiting().list()).containsExactly(different, foreign);
    }

    @Test
    void aChangedFileAllowsNoWaitingCall() throws IOException {
        Pending pending = waiting(request(DEPLOY));
        write(home.config(), declaring("allow", DEPLOY));

        answer(BUILD, Choice.SESSION);

        assertThat(pending.reply()).isNotDone();
    }

    @Test
    void aRefusalAddedMeanwhileBeatsTheAnswer() throws IOException {
        Pending pending = waiting(request(BUILD));
        write(list(Side.DENY), listOf(BUILD));

        assertThatThrownBy(() -> press(pending, Choice.SESSION)).hasMessageContaining("refused by a rule");
        assertThat(told(pending.reply().join())).isEqualTo("deny project");
        assertThat(documents()).isEmpty();
    }

    private void assertEndedOnce(Pending pending, String by) {
        for (Choice late : Choice.values()) {
            assertThat(press(pending, late)).as(late.key()).isFalse();
        }
        assertThat(console.waiting().list()).isEmpty();
        assertThat(column("SELECT decided_by FROM calls")).containsExactly(by);
        assertThat(documents()).isEmpty();
        assertThat(conversation().turn().size()).isZero();
        assertThat(project.resolve(".countersign")).doesNotExist();
    }
}
