package countersign.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.call.ToolCall;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Verdict;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Version 0.1.0 knew fewer secrets, and stored the others in its grants. */
class SecretsInOldGrantsTest extends ConsoleFixture {
    private static final String SECRET = "summer2024";
    private static final String SET = "gh secret set DB -b " + SECRET;
    private static final String LOGIN = "mysql -u app -p" + SECRET;

    @ParameterizedTest
    @CsvSource({"ALLOW, true", "ALLOW, false", "DENY, true", "DENY, false"})
    void theSecretLeavesTheDiskAndEachCallFaresAsBefore(Side side, boolean inProject) throws IOException {
        var edit = new ToolCall("Write", Json.object().put("file_path", ".env").put("content", "A=" + SECRET));
        ToolCall chain = shell("echo " + SECRET + " | docker login --password-stdin");
        ToolCall large = shell("echo " + SECRET + " > .npmrc");
        store(
                side,
                inProject,
                old(exactly(shell(SET))),
                old(exactly(BUILD)),
                old(Entry.of(Entry.Type.SHELL, Entry.Match.PREFIX, LOGIN)),
                old(Entry.of(Entry.Type.CALL, Entry.Match.EXACT, edit.keys().call())),
                old(Entry.of(Entry.Type.CALL, Entry.Match.EXACT, chain.keys().call())),
                old(Entry.of(Entry.Type.CALL, Entry.Match.SHA256, large.digest()))
                        .withPreview("Bash: " + large.command()));
        List<ToolCall> covered = List.of(
                shell(SET),
                shell("make build && gh secret  set DB -b '" + SECRET + "'"),
                new ToolCall("run_shell_command", shell(SET).input()),
                shell(LOGIN + " shop"),
                edit,
                chain,
                large);
        List<ToolCall> others = List.of(
                shell("gh secret set DB -b winter2025"),
                shell(SET + " --env prod"),
                shell(LOGIN + "5"),
                shell("gh secret list"));
        List<String> expected = new ArrayList<>();
        covered.forEach(_ -> expected.add(side.key() + (inProject ? " project" : " conversation")));
        others.forEach(_ -> expected.add("asked"));
        assertThat(Stream.concat(covered.stream(), others.stream()).map(this::fate))
                .containsExactlyElementsOf(expected);

        upgrade();

        assertThat(filesWithTheSecret()).isEmpty();
        console = new Console(home);
        assertThat(Stream.concat(covered.stream(), others.stream()).map(this::fate))
                .containsExactlyElementsOf(expected);
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gh secret set -b summer2024 DB",
                "gh secret set DB --body=summer2024",
                "ssh host gh secret set DB -b summer2024",
                "python3 -c 'os.system(\"gh secret set DB -b summer2024\")'"
            })
    void anotherSpellingOfARefusedCommandIsStillNotAllowed(String command) throws IOException {
        write(
                home.config(),
                "{\"approvals\":{\"allow\":[{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"Bash\"}]}}");
        store(Side.DENY, true, old(exactly(shell(SET))));
        upgrade();

        assertThat(list(Side.DENY)).content().contains("gh secret set DB -b ••••");
        assertThat(offline(shell(command), project).kind()).isEqualTo(Verdict.Kind.ESCALATE);
        assertThat(offline(shell("sudo " + SET), project).kind()).isEqualTo(Verdict.Kind.DENY);
        assertThat(offline(shell("gh secret set OTHER -b a"), project).kind()).isEqualTo(Verdict.Kind.ALLOW);

        // As in a shared list, on another person's machine.
        Files.delete(home.folder().resolve("digest-key.json"));
        assertThat(offline(shell(SET), project).kind()).isEqualTo(Verdict.Kind.ESCALATE);
    }

    @Test
    void aRefusalThatHasVanishedFromItsListIsMaskedInTheHomeAndStaysAway() throws IOException {
        console.close();
        write(
                list(Side.DENY),
                "{\"version\":2,\"grants\":["
                        + Grant.of(exactly(shell(SET)), Scope.ALWAYS, Instant.EPOCH)
                                .json() + "]}");
        assertThat(offline(shell(SET), project).kind()).isEqualTo(Verdict.Kind.DENY);
        Files.delete(list(Side.DENY));
        assertThat(filesWithTheSecret()).hasSize(1);

        console = new Console(home);

        assertThat(fate(shell(SET))).isEqualTo("deny project");
        assertThat(list(Side.DENY)).doesNotExist();
        console.close();
        assertThat(filesWithTheSecret()).isEmpty();
    }

    @Test
    void aRefusalThatAMergeHasDoubledIsMasked() throws IOException {
        var grant = Grant.of(exactly(shell(SET)), Scope.ALWAYS, Instant.EPOCH).json();
        write(list(Side.DENY), "{\"version\":2,\"grants\":[" + grant + "," + grant + "]}");

        assertThat(fate(shell(SET))).isEqualTo("deny project");
        assertThat(list(Side.DENY)).content().doesNotContain(SECRET);
    }

    @Test
    void theRecordOfARevokedGrantIsMaskedToo() throws IOException {
        Grant grant = old(exactly(shell(SET)));
        store(Side.ALLOW, false, grant);
        assertThat(fate(shell(SET))).isEqualTo("allow conversation");
        conversation().grants().revoke(List.of(grant));
        console.activity().flush();

        upgrade();

        assertThat(filesWithTheSecret()).isEmpty();
        console = new Console(home);
        assertThat(column("SELECT text FROM rules")).containsExactly("The command gh secret set DB -b ••••");
    }

    @Test
    void aRuleThatWasTypedSinceStaysAsItIs() throws IOException {
        upgrade();
        console = new Console(home);
        store(Side.DENY, true, Grant.of(exactly(shell("vault kv delete app")), Scope.ALWAYS, Instant.now()));
        restart();

        assertThat(fate(shell("vault kv delete app"))).isEqualTo("deny project");
        assertThat(list(Side.DENY)).content().contains("vault kv delete app");
    }

    /** With a time to come, this console takes it for one of its own. */
    private static Grant old(Entry entry) {
        return Grant.of(entry, Scope.ALWAYS, Instant.parse("2999-01-01T00:00:00Z"));
    }

    private void store(Side side, boolean inProject, Grant... grants) {
        (inProject ? conversation().project() : conversation().grants())
                .apply(Stream.of(grants)
                        .<Change>map(grant -> new Change.Add(side, grant))
                        .toList());
    }

    /** Dates the grants back, runs a console until it has been through all, and closes it. */
    private void upgrade() throws IOException {
        console.close();
        outside("""
                PRAGMA secure_delete = ON;
                UPDATE conversations SET grants = replace(grants, '2999-', '1999-');
                DELETE FROM remasking;
                INSERT INTO remasking VALUES (-1)""");
        for (Side side : Side.granted()) {
            if (Files.exists(list(side))) {
                write(list(side), Files.readString(list(side)).replace("2999-", "1999-"));
            }
        }
        console = new Console(home);
        await().atMost(Programs.PATIENCE)
                .until(() -> !column("SELECT 1 FROM remasking WHERE up_to < -1").isEmpty());
        console.projects().at(project).read();
        console.close();
    }

    private List<Path> filesWithTheSecret() throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(SECRET)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
