package countersign.project.lists;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.grant.Change;
import countersign.grant.Side;
import countersign.policy.Verdict;
import countersign.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the real git. */
class VanishedRefusalsTest extends ConsoleFixture {
    private static final String EMPTY = "{\"version\":2,\"grants\":[]}";

    @BeforeEach
    void refuseInARepository() throws IOException {
        git("init -q");
        write(project.resolve("README.md"), "Shop");
        git("add .");
        git("commit -qm First");
        answer(DEPLOY, Choice.DENY_ALWAYS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clean -fdx", "stash --all"})
    void aRefusalOutlivesItsFile(String cleaning) throws IOException {
        console.close();
        git(cleaning);
        assertThat(list(Side.DENY)).doesNotExist();
        assertThat(offline(DEPLOY, project).kind()).isEqualTo(Verdict.Kind.DENY);

        restart();
        assertThat(problems()).contains(list(Side.DENY).toString(), "1 refusal", "restore or lift");
        assertThat(fate(request(SECOND, "1", project, DEPLOY))).isEqualTo("deny project");
    }

    @Test
    void theNoticeGoesWhenTheFileComesBack() throws IOException {
        git("stash --all");
        await().until(() -> problems().contains("restore or lift"));
        git("stash pop");

        await().until(() -> problems().isEmpty());
        write(list(Side.DENY), EMPTY);
        assertThat(fate(DEPLOY)).isEqualTo("asked");
    }

    @Test
    void aNewListDoesNotLiftWhatVanishedWithTheOld() throws IOException {
        git("clean -fdx");
        answer(BUILD, Choice.DENY_ALWAYS);
        write(list(Side.DENY), EMPTY);
        restart();

        assertThat(List.of(fate(DEPLOY), fate(BUILD))).containsExactly("deny project", "asked");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stash", "restore .", "reset --hard"})
    void gitDoesNotLiftARefusalByRevertingASharedList(String reverting) throws IOException {
        conversation().project().share(true);
        git("add .");
        git("commit -qm Share");
        answer(BUILD, Choice.DENY_ALWAYS);
        git(reverting);

        assertThat(list(Side.DENY)).content().doesNotContain("make build");
        assertThat(fate(BUILD)).isEqualTo("deny project");
    }

    @Test
    void liftingHoldsAndLeavesTheProjectAlone() throws IOException {
        git("clean -fdx");
        ProjectLists lists = conversation().project();
        console.gate()
                .edit(
                        lists,
                        List.of(new Change.Remove(Side.DENY, lists.read().deny().getFirst())));
        restart();

        assertThat(fate(DEPLOY)).isEqualTo("asked");
        assertThat(problems()).isEmpty();
        assertThat(project.resolve(".countersign")).doesNotExist();
    }

    @Test
    void aRefusalThatWasLiftedDoesNotComeBack() throws IOException {
        ProjectLists lists = conversation().project();
        console.gate()
                .edit(
                        lists,
                        List.of(new Change.Remove(Side.DENY, lists.read().deny().getFirst())));
        console.close();
        git("clean -fdx");

        assertThat(offline(DEPLOY, project).kind()).isEqualTo(Verdict.Kind.ASK);
    }

    @Test
    void aDamagedListStillRefusesWhatItHeld() throws IOException {
        write(list(Side.DENY), "<<<<<<< HEAD");

        assertThat(fate(DEPLOY)).isEqualTo("deny project");
    }

    @Test
    void aListFromBeforeThereWereCopiesIsCopiedAtStart() throws IOException {
        console.close();
        Files.delete(copy());
        restart();
        await().until(() -> Files.exists(copy()));
        git("clean -fdx");

        assertThat(fate(DEPLOY)).isEqualTo("deny project");
    }

    @Test
    void aDamagedCopyHasCallsAskedAndIsNotOverwritten() throws IOException {
        answer(BUILD, Choice.SESSION);
        write(copy(), "{\"version\":1,\"vanished\":");

        assertThat(List.of(fate(BUILD), fate(DEPLOY))).containsExactly("asked", "deny project");
        assertThat(problems()).contains(copy().toString());
        assertThat(copy()).hasContent("{\"version\":1,\"vanished\":");
    }

    private Path copy() {
        return home.folder().resolve("refusals/" + Sha256.of(project.toString()) + ".json");
    }
}
