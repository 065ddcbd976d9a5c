package countersign.history.calls;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.history.recording.Pruner;
import countersign.rig.Programs;
import countersign.rig.RecordingConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverviewTest {
    RecordingConsole calls;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        calls = RecordingConsole.in(folder, RecordingConsole.config(""));
    }

    @AfterEach
    void close() {
        calls.console().close();
    }

    @Test
    void aDangerCountsOnlyWhenItRanAndNobodyWasAsked() {
        calls.answer("git push", Choice.SESSION);
        calls.run("git push", "rm -r /srv/data", "ls");
        submit("git reset --hard", Request.Stage.SCREEN);
        submit("sudo reboot", Request.Stage.SCREEN);
        assertThat(recent().dangers()).isEqualTo(1);

        calls.console().conversations().runs().finished(RecordingConsole.FIRST, null, bash("git reset --hard"));

        Overview overview = recent();
        assertThat(overview.dangers()).isEqualTo(2);
        assertThat(calls.gists(CallFilter.of(overview.unasked(Slice.Danger.RAN))))
                .containsExactly("git reset --hard", "git push");
        assertThat(overview.unsure()).isEqualTo(1);
        assertThat(calls.gists(CallFilter.of(overview.unasked(Slice.Danger.UNSURE))))
                .containsExactly("sudo reboot");
        assertThat(overview.calls(Overview.ASKED)).isEqualTo(1);
        assertThat(overview.calls(Overview.ANYONE)).isEqualTo(6);
        assertThat(overview.unclassed()).isZero();
    }

    @Test
    void aCallThatIsAnnouncedAndThenAskedCountsOnceAndAsItWasEdited() {
        submit("git push", Request.Stage.SCREEN);
        assertThat(recent().calls(Set.of(Outcome.By.AGENT))).isEqualTo(1);

        submit("git push", Request.Stage.DECIDE);
        calls.console()
                .gate()
                .answer(
                        calls.console().waiting().list().getFirst(),
                        new Answer(
                                Choice.ONCE, List.of(), "", bash("git status").input()));

        assertThat(recent().calls(Overview.ANYONE)).isEqualTo(1);
        assertThat(recent().calls(Set.of(Outcome.By.HUMAN))).isEqualTo(1);
        assertThat(calls.queries()
                        .detail(calls.id(0))
                        .orElseThrow()
                        .call()
                        .effects()
                        .onlyReads())
                .isTrue();
    }

    @Test
    void prunedAndDeletedCallsLeaveTheCounts() {
        calls.answer("git push", Choice.SESSION);
        calls.run("git push", "ls");

        new Pruner(calls.console().database(), calls.console().config()::get, _ -> {})
                .prune(Instant.now().plus(Duration.ofDays(91)));
        assertThat(recent().calls(Overview.ANYONE)).isEqualTo(1);
        assertThat(recent().dangers()).isZero();

        calls.console().conversations().delete(RecordingConsole.FIRST);
        assertThat(calls.console().database().browser().number("SELECT count(*) FROM call_counts"))
                .isZero();
    }

    /** Kathmandu is 5:45 ahead, and Berlin's 29 March 2026 has 23 hours. */
    @ParameterizedTest
    @CsvSource({"Asia/Kathmandu, 2026-06-05", "Europe/Berlin, 2026-03-29", "America/St_Johns, 2026-11-01"})
    void aDayIsThePersonsOwnWhateverTheOrderOfItsCalls(ZoneId zone, LocalDate date) {
        calls.run("ls last", "ls before", "ls after", "ls first");
        long start = date.atStartOfDay(zone).toInstant().toEpochMilli();
        long end = date.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
        calls.outside(
                "UPDATE calls SET at = json_array(%d, %d, %d, %d) ->> (SELECT count(*) FROM calls c WHERE c.id < calls.id)"
                        .formatted(end - 1, start - 1, end, start));

        Overview overview = Overview.read(calls.console().database(), date.plusDays(1), 4, zone);

        assertThat(overview.days())
                .extracting(day -> day.calls(Overview.ANYONE))
                .containsExactly(0L, 1L, 2L, 1L);
        assertThat(calls.gists(CallFilter.of(overview.slice(overview.days().get(2), Overview.ANYONE))))
                .containsExactly("ls first", "ls last");
        assertThat(calls.gists(CallFilter.of(overview.slice(overview.days().getFirst(), Overview.ANYONE))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "sed -n 1,5p a.txt | head; true; 0",
                "cat .env; false; 1",
                "ls > list.txt; false; 0",
                "ls 'unclosed; false; 0",
                "sudo git push; false; 2"
            })
    void aCallIsClassedByItsEffects(String command, boolean onlyReads, int dangers) {
        calls.run(command);
        RecordedEffects effects =
                calls.queries().detail(calls.id(0)).orElseThrow().call().effects();
        assertThat(effects.onlyReads()).isEqualTo(onlyReads);
        assertThat(effects.dangers()).hasSize(dangers);
    }

    private Overview recent() {
        calls.console().activity().flush();
        return Overview.read(calls.console().database(), LocalDate.now(Programs.midday()), 2, Programs.midday());
    }

    private void submit(String command, Request.Stage stage) {
        var _ = calls.console()
                .gate()
                .submit(new Request(
                        RecordingConsole.FIRST,
                        Turn.CURRENT,
                        calls.project(),
                        bash(command),
                        null,
                        null,
                        Duration.ofMinutes(5),
                        stage,
                        Set.of(Request.Trait.EDITABLE)));
    }

    private static ToolCall bash(String command) {
        return new ToolCall("Bash", Json.object().put("command", command));
    }
}
