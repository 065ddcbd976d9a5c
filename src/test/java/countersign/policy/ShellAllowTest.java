package countersign.policy;

import static countersign.policy.Samples.*;
import static countersign.policy.Verdict.Kind.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import countersign.advice.Proposals;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.shell.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ShellAllowTest {
    private static final Rule[] GRANTS = Stream.of(
                    prefix("npm test"),
                    exact("git status"),
                    prefix("tail"),
                    prefix("grep"),
                    prefix("printf"),
                    prefix("export"),
                    prefix("test"),
                    exact("cd /tmp"),
                    exact("rm *.o"),
                    glob("cargo *"),
                    regexp("^make\\b"))
            .map(Samples::allow)
            .toArray(Rule[]::new);

    static Stream<String> covered() {
        return commands("""
                npm test -- --watch
                git status && npm test 2>&1 | tail -3; grep -c x y &
                'git' "sta"tus
                git sta\\⏎tus
                git status ||⏎⏎ npm test # npm publish
                npm test >/dev/null 2>&1 </dev/null
                npm 2>/dev/null test >&2
                grep -rn 'a|b;$(c)' "d \\$e" HEAD~1 {} 'é 🙂' x$
                cd web && npm test && cd .. && git status
                cd /tmp
                rm *.o
                ! npm test
                { npm test; }
                (npm test)
                tail <<< a
                tail <<E⏎a⏎E
                npm test {a,b}
                npm test ~/x
                npm test $'a'
                cargo build && make all
                printf '%s\\n' a
                """);
    }

    static Stream<String> notCovered() {
        return commands("""
                npm testfoo
                'npm test'
                git status -s
                NPM test
                ./npm test
                npm test⏎\\npm publish
                npm test⏎\\⏎npm publish
                npm test # a \\⏎npm publish
                npm test a#b; npm publish
                npm test & npm publish
                npm test $(git status)
                npm test "`git status`"
                npm test $\\⏎(npm publish)
                npm test $X
                npm test *.js
                npm test > out
                npm test >/dev/null/../x
                npm test >& out
                npm test &>/dev/null npm publish
                npm test < in
                npm test {PATH}>/dev/null
                A=1 npm test
                export PATH=.; npm test
                printf -v PATH .; npm test
                test -v 'a[$(npm publish)]'
                npm() { git status; }; npm test
                npm test &&
                npm test;; git status
                npm test 'open
                cd web
                cd .. && npm test
                cd web; cd ..; npm test
                cd web | tail && cd .. && npm test
                git status || cd web && cd .. && npm test
                cd && npm test
                cd - && npm test
                cd /tmp && npm test
                rm '*.o'
                cargo build; npm publish
                make $(npm publish)

                """);
    }

    @ParameterizedTest
    @MethodSource("covered")
    void allowsWhenEveryPartIsCovered(String command) {
        assertThat(decide(shell(command), GRANTS)).isEqualTo(ALLOW);
    }

    @ParameterizedTest
    @MethodSource("notCovered")
    void asksForAnythingElse(String command) {
        assertThat(decide(shell(command), GRANTS)).isEqualTo(ASK);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            rm -rf \\~        | rm -rf ~
            rm '*'            | rm *
            rm a b            | rm a\\ b
            rm "a b"          | rm "a  b"
            echo '$HOME'      | echo "$HOME"
            echo {a','b}      | echo {a,b}
            echo a=\\~        | echo a=~
            rm ''             | rm
            ls                | ｌｓ
            """)
    void keepsWhatQuotingChanges(String one, String other) {
        assertThat(decide(shell(other), allow(exact(one)))).isEqualTo(ASK);
        assertThat(decide(shell(one), allow(exact(other)))).isEqualTo(ASK);
    }

    @Test
    void noShellGrantAppliesOutsideTheProject() {
        ToolCall call = shell("npm test").call();
        var outside = new Subject(call, new Site(Path.of("/home/dev/shopping"), List.of(PROJECT)));
        Entry key = Entry.of(Entry.Type.CALL, Entry.Match.EXACT, call.keys().call());
        for (Entry entry : List.of(prefix("npm test"), BASH, key)) {
            assertThat(POLICY.decide(outside, layers(allow(entry))).reason()).contains("outside the project");
        }
        assertThat(decide(call("run_shell_command", "{'command':'npm test','dir_path':'web'}"), GRANTS))
                .isEqualTo(ALLOW);
        assertThat(decide(call("run_shell_command", "{'command':'npm test','dir_path':'..'}"), GRANTS))
                .isEqualTo(ASK);
    }

    @Test
    void cdThroughALinkMayLeaveTheProject(@TempDir Path temp) throws IOException {
        Path project = Files.createDirectory(temp.toRealPath().resolve("shop"));
        Files.createSymbolicLink(project.resolve("out"), temp);
        assertThat(decide(shell("cd out && npm test", project), GRANTS)).isEqualTo(ASK);
    }

    @Test
    void aWideningFieldNeedsItsOwnKey() {
        Subject unsandboxed = call("Bash", "{'command':'npm test','dangerouslyDisableSandbox':true}");
        assertThat(decide(unsandboxed, GRANTS)).isEqualTo(ASK);
        assertThat(decide(unsandboxed, allow(Proposals.exact(unsandboxed)))).isEqualTo(ALLOW);
        assertThat(decide(call("Bash", "{'command':'npm test','env':{}}"), GRANTS))
                .isEqualTo(ASK);
        assertThat(decide(call("Bash", "{'command':'npm test','timeout':5,'run_in_background':true}"), GRANTS))
                .isEqualTo(ALLOW);
    }

    @Test
    void aCommandPastALimitIsAskedUnlessItIsItselfGranted() {
        for (String command : List.of(
                "echo " + "a".repeat(Script.MAX_LENGTH),
                "$(".repeat(40) + "a" + ")".repeat(40),
                "eval ".repeat(50) + "a")) {
            Subject subject = shell(command);
            assertThat(decide(subject, allow(BASH))).isEqualTo(ASK);
            assertThat(decide(subject, allow(BASH), deny(exact("b")))).isEqualTo(ESCALATE);
            assertThat(decide(subject, allow(Proposals.exact(subject)))).isEqualTo(ALLOW);
        }
    }

    @Test
    void aRegexpOutOfStepsAllowsNothingAndHolds() {
        Subject subject = shell("a".repeat(20_000) + "!");
        assertThat(decide(subject, allow(regexp("^(a*)(a*)(a*)\\1\\2\\3$")))).isEqualTo(ASK);
        assertThat(decide(subject, deny(regexp("^(a*)(a*)(a*)\\1\\2\\3$")))).isEqualTo(ESCALATE);
    }

    @Test
    void marksEachPart() {
        Subject subject = shell("cd web && npm test | sort > .zshrc; make");
        assertThat(POLICY.parts(subject, layers(allow(prefix("npm test")))))
                .extracting(
                        cover -> cover.part().span().of(subject.script().text()),
                        PartCover::isCovered,
                        PartCover::obstacle)
                .containsExactly(
                        tuple("cd web", true, null),
                        tuple("npm test", true, null),
                        tuple("sort > .zshrc", false, "it writes a file that is run or obeyed unasked"),
                        tuple("make", false, null));
    }

    @Test
    void theReasonNamesTheRuleAndItsPlace() {
        assertThat(POLICY.decide(shell("npm test secret-argument | tail"), layers(GRANTS))
                        .reason())
                .isEqualTo("Allowed by the rule \"Commands starting with npm test\" of this project and 1 other rule.");
    }
}
