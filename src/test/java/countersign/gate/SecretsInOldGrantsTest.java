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
import countersign.project.CheckedGrants;
import countersign.project.DigestKeyFile;
import countersign.project.Home;
import countersign.project.lists.Projects;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
    /** The editor takes it, although its last word counts as a secret. */
    private static final String TYPED = "aws configure set region eu-west-1";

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
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            EXACT  ¦ gh secret set DB -b summer2024     ¦ sudo gh secret set DB -b summer2024            ¦ DENY
            EXACT  ¦ gh secret set DB -b summer2024     ¦ gh secret set -b summer2024 DB                 ¦ DENY
            EXACT  ¦ gh secret set DB -b summer2024     ¦ gh secret set DB --body=summer2024             ¦ DENY
            EXACT  ¦ gh secret set DB -b 'summer2024 a' ¦ /usr/bin/gh secret set DB -b "summer2024 a"    ¦ DENY
            PREFIX ¦ mysql -u app -psummer2024          ¦ mysql -psummer2024 -u app shop                 ¦ DENY
            EXACT  ¦ curl -u me:summer2024 -I a.example ¦ curl -I a.example --user me:summer2024         ¦ DENY
            EXACT  ¦ gh secret set DB -b summer2024     ¦ ssh host gh secret set DB -b summer2024        ¦ ESCALATE
            EXACT  ¦ gh secret set DB -b summer2024     ¦ python3 -c 'f("gh secret set DB -b summer2024")' ¦ ESCALATE
            EXACT  ¦ gh secret set DB -b summer2024     ¦ gh secret $VERB DB -b summer2024               ¦ ESCALATE
            PREFIX ¦ mysql -u app -psummer2024          ¦ $CLIENT -u app -psummer2024                    ¦ ESCALATE
            EXACT  ¦ gh secret set DB -b summer2024     ¦ gh secret set OTHER -b a                       ¦ ALLOW
            EXACT  ¦ sh -c "echo \\"summer\\"'2024' >.env" ¦ sh build.sh                                   ¦ ALLOW
            EXACT  ¦ vault kv delete app                ¦ vault kv get app                               ¦ ALLOW
            """)
    void anotherCommandFaresUnderARefusalAsBefore(
            Entry.Match matcher, String refused, String command, Verdict.Kind expected) throws IOException {
        allowTheShell();
        store(Side.DENY, true, old(Entry.of(Entry.Type.SHELL, matcher, refused)));
        assertThat(offline(shell(command), project).kind()).isEqualTo(expected);

        upgrade();

        Verdict verdict = offline(shell(command), project);
        assertThat(verdict.kind()).isEqualTo(expected);
        assertThat(verdict.reason()).doesNotContain(SECRET);
        assertThat(filesWithTheSecret()).isEmpty();

        Files.deleteIfExists(home.folder().resolve("digest-key.json"));
        assertThat(offline(shell(refused), project).kind()).isIn(Verdict.Kind.ESCALATE, Verdict.Kind.DENY);
    }

    @Test
    void aRefusedCallWithASecretBesideItsCommandStillRefusesTheCommand() throws IOException {
        var call =
                new ToolCall("Bash", Json.object().put("command", "make deploy").put("API_KEY_OPENAI", SECRET));
        store(
                Side.DENY,
                true,
                old(Entry.of(Entry.Type.CALL, Entry.Match.EXACT, call.keys().call())));
        assertThat(offline(DEPLOY, project).kind()).isEqualTo(Verdict.Kind.DENY);

        upgrade();

        assertThat(filesWithTheSecret()).isEmpty();
        assertThat(offline(call, project).kind()).isEqualTo(Verdict.Kind.DENY);
        assertThat(offline(DEPLOY, project).kind()).isEqualTo(Verdict.Kind.DENY);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusalsThatComeToTheSameDigestAreAllReplaced(boolean inProject) throws IOException {
        store(
                Side.DENY,
                inProject,
                old(exactly(shell(SET))),
                old(exactly(shell("gh secret set 'DB' -b " + SECRET))),
                old(Entry.of(
                        Entry.Type.CALL, Entry.Match.EXACT, shell(SET).keys().call())));

        upgrade();

        assertThat(filesWithTheSecret()).isEmpty();
        assertThat(offline(shell(SET), project).kind()).isEqualTo(Verdict.Kind.DENY);
    }

    @Test
    void aListThatGitSeesIsLeftAloneSinceNoOtherHomeHasTheKey() throws IOException {
        store(Side.DENY, true, old(exactly(shell(SET))));
        store(Side.ALLOW, true, old(exactly(shell(LOGIN))));
        console.projects().at(project).share(true);

        upgrade();

        assertThat(list(Side.ALLOW)).content().contains(LOGIN);
        Home mates = Home.of(Map.of("HOME", root.resolve("mate").toString()));
        assertThat(new StoredRules(mates, _ -> {})
                        .decide(shell(SET), project, FIRST)
                        .kind())
                .isEqualTo(Verdict.Kind.DENY);
    }

    @Test
    void theReasonOfARecordedCallLosesOnlyTheSecret() throws IOException {
        store(Side.ALLOW, false, old(exactly(shell(SET))), old(exactly(BUILD)));
        store(
                Side.DENY,
                false,
                old(exactly(shell("gh secret set CI -b " + SECRET))).withReason("Ask \"ops\" of them"));
        fate(shell(SET + " && make build"));
        fate(shell("make build && " + SET));
        fate(shell("gh secret set CI -b " + SECRET));
        List<String> before = column("SELECT reason FROM calls ORDER BY id");
        assertThat(before).hasSize(3);

        upgrade();

        console = new Console(home);
        assertThat(column("SELECT reason FROM calls ORDER BY id"))
                .map(reason -> reason.replaceFirst("\"[^\"]*gh secret", "\"The command gh secret"))
                .containsExactlyElementsOf(before.stream()
                        .map(reason -> reason.replace(SECRET, "••••"))
                        .toList());
    }

    @Test
    void aLongListThatHadNoSecretIsNotReadAgainAtTheNextStart() throws IOException {
        store(
                Side.ALLOW,
                true,
                IntStream.range(0, 300)
                        .mapToObj(i -> old(exactly(shell("make t" + i))))
                        .toArray(Grant[]::new));
        upgrade();
        List<Grant> grants = new Projects(home, _ -> {}).at(project).read().on(Side.ALLOW);

        assertThat(new CheckedGrants(home).has(grants)).isTrue();

        console = new Console(home);
        store(Side.ALLOW, true, old(exactly(shell(SET))));
        upgrade();
        assertThat(filesWithTheSecret()).isEmpty();
    }

    @Test
    void aRuleThatTheSecondReleaseStoredAfterItsKeyStaysAsItIs() throws IOException {
        console.close();
        Instant upgraded = Instant.parse("1998-01-01T00:00:00Z");
        new DigestKeyFile(home, _ -> {}, true).get();
        Files.setLastModifiedTime(home.folder().resolve("digest-key.json"), FileTime.from(upgraded));
        console = new Console(home);
        store(Side.DENY, true, old(exactly(shell(TYPED))));

        upgrade();

        assertThat(list(Side.DENY)).content().contains(TYPED);
    }

    @Test
    void aRuleThatWasTypedStaysAsItIsWithoutAHistory() throws IOException {
        write(home.config(), "{\"history\":{\"enabled\":false}}");
        stopAndDeleteDatabase();
        console = new Console(home);
        store(
                Side.DENY,
                true,
                Grant.of(exactly(shell(TYPED)), Scope.ALWAYS, Instant.now().plusMillis(1)));
        restart();

        assertThat(fate(shell(TYPED))).isEqualTo("deny project");
        assertThat(list(Side.DENY)).content().contains(TYPED);
    }

    /** The texts are those that were stored, and are never regenerated. */
    @Test
    void whatAnUpgradeStoredStillOpens() throws IOException {
        console.close();
        outside("DELETE FROM remasking; INSERT INTO remasking VALUES (-946684800000)");
        write(home.folder().resolve("digest-key.json"), "{\"version\":1,\"key\":\"" + "ab".repeat(32) + "\"}");
        write(project.resolve(".countersign/.gitignore"), "*\n");
        write(list(Side.DENY), """
                {"version":2,"grants":[
                {"entry":{"type":"call","matcher":"sha256","pattern":"271a413b:3b6cc653bdc575efc6aba3a4a118fd826a6205736fb3d99bbae7ad4b8cb38743"},
                 "grantedAt":"1999-01-01T00:00:00.000Z","scope":"always","preview":"In any shell: gh secret set DB -b ••••"},
                {"entry":{"type":"call","matcher":"sha256","pattern":"271a413b:ab2adbbefe116eed642337449af58fdc88420bee972cc90ca9d3dce1b67e49ed"},
                 "grantedAt":"1999-01-01T00:00:00.000Z","scope":"always","preview":"In any shell, with any further words: mysql -u app -p••••"},
                {"entry":{"type":"shell","matcher":"exact","pattern":"gh secret set A -b older"},"grantedAt":"1999-12-31T23:59:59.999Z"},
                {"entry":{"type":"shell","matcher":"exact","pattern":"gh secret set A -b newer"},"grantedAt":"2000-01-01T00:00:00.000Z"}]}
                """);
        console = new Console(home);

        assertThat(fate(shell("ls; " + SET))).isEqualTo("deny project");
        assertThat(fate(shell(LOGIN + " shop"))).isEqualTo("deny project");
        assertThat(fate(shell(SET + " shop"))).isEqualTo("asked");
        assertThat(list(Side.DENY)).content().contains("newer").doesNotContain("older");
        assertThat(column("SELECT up_to FROM remasking")).containsExactly("-946684800000");
    }

    @Test
    void aRefusalThatHasVanishedFromItsListIsMaskedInTheHomeAndStaysAway() throws IOException {
        write(project.resolve(".countersign/.gitignore"), "*\n");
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
        write(project.resolve(".countersign/.gitignore"), "*\n");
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
        store(Side.DENY, true, Grant.of(exactly(shell(TYPED)), Scope.ALWAYS, Instant.now()));
        restart();

        assertThat(fate(shell(TYPED))).isEqualTo("deny project");
        assertThat(list(Side.DENY)).content().contains(TYPED);
    }

    private void allowTheShell() throws IOException {
        write(
                home.config(),
                "{\"approvals\":{\"allow\":[{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"Bash\"}]}}");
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
