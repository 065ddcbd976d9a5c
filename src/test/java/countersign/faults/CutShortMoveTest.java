package countersign.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.editor.Edit;
import countersign.editor.Editor;
import countersign.editor.Snapshot;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Origin;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A move takes two writes. Here the console stops between them. */
class CutShortMoveTest extends ConsoleFixture {
    private static final class Stopped extends RuntimeException {}

    @ParameterizedTest
    @CsvSource({"SESSION, PROJECT", "ALWAYS, CONVERSATION"})
    void theGrantEndsUpInExactlyOnePlace(Choice choice, Origin to) {
        answer(BUILD, choice);
        Snapshot shown = new Operator(console, project).snapshot();
        var writes = new AtomicInteger();
        var editor = new Editor((store, changes) -> {
            if (writes.incrementAndGet() == 2) {
                throw new Stopped();
            }
            return console.gate().edit(store, changes);
        });

        assertThatThrownBy(() -> editor.apply(Edit.move(shown, shown.items(), to)))
                .isInstanceOf(Stopped.class);
        restart();

        assertThat(fate(BUILD)).isEqualTo("allow project");
        assertThat(new Operator(console, project).stored()).containsExactly("project allow make build");
    }

    @Test
    void aGrantThatWasMadeTwiceIsNoMove() {
        conversation()
                .grants()
                .apply(List.of(new Change.Add(Side.ALLOW, Grant.of(exactly(BUILD), Scope.SESSION, Instant.EPOCH))));
        press(waiting(request(SECOND, "1", project, BUILD)), Choice.ALWAYS);
        restart();

        assertThat(new Operator(console, project).stored()).hasSize(2);
    }

    @Test
    void aRevokedGrantIsNotWrittenAgainEvenForAMoment() {
        answer(BUILD, Choice.SESSION);
        var operator = new Operator(console, project);
        Snapshot stale = operator.snapshot();
        operator.revoke("make build");

        Editor.Result result = new Editor((_, _) -> {
                    throw new Stopped();
                })
                .apply(Edit.move(stale, stale.items(), Origin.PROJECT));
        assertThat(result.overtaken()).isTrue();
    }
}
