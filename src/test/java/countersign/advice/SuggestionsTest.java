package countersign.advice;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.Main;
import countersign.call.ToolCall;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.gate.Turn;
import countersign.grant.EntryText;
import countersign.history.calls.GrantRecords;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestionsTest extends ConsoleFixture {

    @Test
    void theBestComeFirstAndTheTotalCountsWhatTakesSeveralEntries() {
        asked(4, "cat README.md");
        asked(1, "ls src");
        asked(2, "./seed --small");
        asked(2, "./seed --all; tail log.txt");
        asked(1, "./once");

        Suggestions found = suggest(project);

        assertThat(names(found.list())).containsExactly("read", "./seed");
        assertThat(found.list().getFirst().examples()).containsExactly("cat README.md", "ls src");
        assertThat(found.list().getLast().gain()).isEqualTo(new Tally(4, 4));
        assertThat(found.list().getLast().alone()).isEqualTo(2);
        assertThat(found.total(found.list())).isEqualTo("These two would have spared 9 of your last 10 prompts.");
        assertThat(found.total(found.list().subList(1, 2)))
                .isEqualTo("This one would have spared 2 of your last 10 prompts.");
        assertThat(found.starters()).isEmpty();
    }

    @Test
    void entriesThatSpareNothingApartAreOneSuggestion() {
        asked(3, "./pack && ./check");

        assertThat(suggest(project).list())
                .singleElement()
                .satisfies(both ->
                        assertThat(both.entries()).map(EntryText::subject).containsExactly("./pack", "./check"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push origin main",
                "gh pr create --fill",
                "git reset --hard",
                "sudo make install",
                "npm install sharp",
                "uv pip install requests",
                "cat .env",
                "python3 -c 'print(1)'",
                "echo x > .husky/pre-commit",
                "echo x > /opt/notes/today.txt",
                "cd /opt/other && ./build",
                "./login --token ghp_0123456789abcdefghijklmnopqrstuvwxyzAB"
            })
    void neitherADangerNorASecretIsSuggestedHoweverOftenItWasAllowed(String command) {
        asked(3, command);

        Suggestions found = suggest(project);

        assertThat(found.open()).isEqualTo(new Tally(3, 3));
        assertThat(found.list()).isEmpty();
    }

    @Test
    void noSetOfSuggestionsWouldHaveAllowedARefusedCall() {
        answer(shell("./seed --wipe; cat log.txt"), Choice.DENY);
        asked(4, "cat README.md");
        asked(3, "./seed --small");

        Suggestions found = suggest(project);

        assertThat(names(found.list())).containsExactly("read");
        assertThat(found.withheld()).map(Suggestions.Withheld::refused).containsExactly("./seed --wipe; cat log.txt");
    }

    @Test
    void aRefusalCountsLongAfterItHasLeftTheLatestCalls() {
        answer(shell("./seed --wipe"), Choice.DENY);
        ranUnasked(Suggestions.CALLS, "./seed --small");

        Suggestions found = suggest(project);

        assertThat(found.recorded()).isEqualTo(Suggestions.CALLS);
        assertThat(found.open()).isEqualTo(new Tally(Suggestions.CALLS, 0));
        assertThat(found.list()).isEmpty();
    }

    @Test
    void aRefusedCallThatWasCutShortStillCounts() {
        answer(shell("./seed --wipe '" + "x ".repeat(3000) + "'"), Choice.DENY);
        asked(3, "./seed --small");
        asked(2, "./other");

        assertThat(names(suggest(project).list())).containsExactly("./other");
    }

    @Test
    void aCommandThatWasCutShortIsNeverCountedAsSparedButALongEditIs() {
        asked(2, "cat README.md");
        asked(3, "echo " + "word ".repeat(1000) + "; git reset --hard");
        for (String file : List.of("a.txt", "b.txt")) {
            answer(
                    new ToolCall("Write", Json.object().put("file_path", file).put("content", "line\n".repeat(2000))),
                    Choice.ONCE);
        }

        Suggestions found = suggest(project);

        assertThat(names(found.list())).containsExactlyInAnyOrder("read", "write");
        assertThat(found.total(found.list())).contains("spared 4 of your last 7 prompts");
    }

    @Test
    void callsThatNobodyAnsweredAreNoGroundForASuggestion() {
        // A refusal in the agent's own prompt looks like this too.
        for (int i = 0; i < 3; i++) {
            assertThat(fate(shell("./wipe"))).isEqualTo("asked");
        }

        Suggestions found = suggest(project);

        assertThat(found.open()).isEqualTo(new Tally(3, 3));
        assertThat(found.list()).isEmpty();
    }

    @Test
    void whatTheRulesNowDecideIsLeftOut() throws IOException {
        asked(2, "./seed");
        asked(2, "./deploy");
        asked(2, "./report");
        write(home.config(), """
                {"approvals": {"allow": [{"type": "shell", "matcher": "prefix", "pattern": "./seed"}],
                  "deny": [{"type": "shell", "matcher": "prefix", "pattern": "./deploy"}]}}""");

        Suggestions found = suggest(project);

        assertThat(names(found.list())).containsExactly("./report");
        assertThat(found.open()).isEqualTo(new Tally(2, 2));
    }

    @Test
    void aCallThatTheAgentRanUnaskedIsAPromptOnlyAtTheLevelThatAsksAboutEverything() throws IOException {
        ranUnasked(6, "go test ./...");
        ranUnasked(3, "cat README.md");
        Suggestions unasked = suggest(project);
        assertThat(unasked.total(unasked.list()))
                .isEqualTo("These two would have covered 9 of 9 calls, none of which is known to have prompted you.");

        asked(2, "./seed");
        Suggestions mixed = suggest(project);
        assertThat(names(mixed.list())).containsExactly("./seed", "build", "read");
        assertThat(mixed.total(mixed.list()))
                .contains("spared 2 of your last 2 prompts, and covered 9 of 9 other calls");

        write(home.config(), "{\"hooks\": {\"reviewEverything\": [{\"agent\": \"test\"}]}}");
        assertThat(suggest(project).open()).isEqualTo(new Tally(11, 8));
    }

    @Test
    void importedCallsCountButOnlyThoseKnownToHaveAskedArePrompts() {
        asked(1, "./wipe --all");
        asked(2, "./wipe --cache");
        asked(3, "./seed");
        asked(2, "./seed --all");
        outside("""
                UPDATE calls SET imported = at, answer = NULL, decision = 'pass', decided_by = 'unknown';
                UPDATE calls SET decided_by = 'terminal' WHERE gist LIKE '%--all';
                UPDATE calls SET decision = 'deny' WHERE gist = './wipe --all'""");

        Suggestions found = suggest(project);

        assertThat(names(found.list())).containsExactly("./seed");
        assertThat(found.list().getFirst().gain()).isEqualTo(new Tally(5, 2));
    }

    @Test
    void everyProjectIsOfferedOnlyWhatMeansTheSameInEach() throws IOException {
        Path other = Files.createDirectories(root.resolve("other/.git")).getParent();
        asked(2, "frob only-here");
        asked(2, "git commit -m x");
        for (String command : List.of("./seed", "npm run deploy", "frob status")) {
            asked(2, command);
            press(waiting(request(SECOND, "1", other, shell(command))), Choice.ONCE);
        }

        assertThat(names(suggest(null).list())).containsExactly("frob status", "commit");
        assertThat(suggest(other).recorded()).isEqualTo(3);
    }

    @Test
    void theStarterSetLeavesOutWhatIsGrantedOrRefused() throws IOException {
        assertThat(names(suggest(null).starters())).containsExactly("read", "write", "commit", "build");

        answer(shell("touch a.txt"), Choice.DENY);
        write(home.config(), """
                {"approvals": {"allow": [{"type": "effect", "matcher": "exact", "pattern": "read"}],
                  "deny": [{"type": "effect", "matcher": "exact", "pattern": "commit"}]}}""");

        assertThat(names(suggest(null).starters())).containsExactly("build");
    }

    @Test
    void theCommandShowsThoseOfTheProjectAroundItAndStoresNothing() throws IOException {
        asked(3, "cat README.md");
        asked(2, "./seed");

        assertThat(command("suggest", "--json").lines().map(Json::parse))
                .containsExactly(
                        Json.parse(
                                "{\"entries\":[{\"type\":\"effect\",\"matcher\":\"exact\",\"pattern\":\"read\"}],\"calls\":3}"),
                        Json.parse(
                                "{\"entries\":[{\"type\":\"shell\",\"matcher\":\"prefix\",\"pattern\":\"./seed\"}],\"calls\":2}"));
        assertThat(command("suggest")).contains("Commands starting with ./seed", "spared 5 of your last 5 prompts");
        assertThat(project.resolve(".countersign")).doesNotExist();
        assertThat(fate(shell("./seed"))).isEqualTo("asked");
    }

    private String command(String... args) throws IOException {
        var builder = new ProcessBuilder(Programs.java(Main.class, args));
        builder.environment().putAll(home.environment());
        return Programs.run(builder.directory(
                Files.createDirectories(project.resolve("src")).toFile()));
    }

    private Suggestions suggest(Path where) {
        console.activity().flush();
        return new StoredRules(home, _ -> {}).suggest(new GrantRecords(console.database()), where);
    }

    private void asked(int times, String command) {
        for (int i = 0; i < times; i++) {
            answer(shell(command), Choice.ONCE);
        }
    }

    private void ranUnasked(int times, String command) {
        for (int i = 0; i < times; i++) {
            assertThat(fate(new Request(
                            FIRST,
                            new Turn.Named("1"),
                            project,
                            shell(command),
                            null,
                            null,
                            Duration.ofMinutes(1),
                            Request.Stage.SCREEN,
                            Set.of())))
                    .isEqualTo("pass agent");
        }
    }

    private static List<String> names(List<Suggestion> suggestions) {
        return Suggestions.entries(suggestions).stream().map(EntryText::subject).toList();
    }

    @Test
    void aCallThatWasLeftToTheTerminalCountsOnlyIfItRan() {
        asked(3, "./wipe");
        asked(3, "./seed");
        console.activity().flush();
        outside("""
                UPDATE calls SET decision = 'pass', decided_by = 'terminal', ran = nullif(gist = './seed', 0);
                UPDATE calls SET decision = 'hand_back', decided_by = 'human' WHERE id = (SELECT min(id) FROM calls)""");

        assertThat(names(suggest(project).list())).containsExactly("./seed");
    }
}
