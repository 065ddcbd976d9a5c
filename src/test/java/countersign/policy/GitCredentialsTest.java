package countersign.policy;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.effect.EffectKind;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Git's configuration is a credential only while it holds one. */
class GitCredentialsTest {
    private static final String PLAIN = """
            [user]
            \tname = Dev
            \tsigningkey = 3AA5C34371567BD2
            [credential "https://example.org"]
            \thelper = !/usr/bin/gh auth git-credential
            \tusername = dev
            [remote "origin"]
            \turl = git@example.org:a/b.git
            \tpushurl = https://a-long-organisation-name@example.org/a/b.git
            \tfetch = +refs/heads/*:refs/remotes/origin/*
            [branch "fix-token"]
            \tremote = origin
            \tmerge = refs/heads/fix-token
            """;

    private static final String IN_URL = "[remote \"origin\"]\n\turl = https://dev:summer2024@example.org/a/b.git\n";
    private static final String IN_HEADER =
            "[http \"https://example.org/\"]\n\textraheader = AUTHORIZATION: basic eC1hY2Nlc3M6c3VtbWVy\n";

    private OnDisk disk;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        disk = OnDisk.in(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            cat .git/config                        ¦ true  ¦ true
            head .git/*                            ¦ true  ¦ true
            grep -r url .git                       ¦ true  ¦ true
            Read {'file_path':'.git/config'}       ¦ true  ¦ true
            git config -f .git/config user.name    ¦ true  ¦ true
            git remote -v                          ¦ true  ¦ false
            cd src && git remote get-url origin    ¦ true  ¦ false
            git remote show origin                 ¦ true  ¦ false
            git ls-remote                          ¦ true  ¦ false
            git config --get remote.origin.url     ¦ true  ¦ false
            git config get Remote.origin.URL       ¦ true  ¦ false
            git config remote.origin.fetch         ¦ false ¦ false
            git config user.name                   ¦ false ¦ false
            git config --get-regexp alias          ¦ false ¦ false
            git remote                             ¦ false ¦ false
            ls .git/config; git status             ¦ false ¦ false
            """)
    void aCallIsSecretIfItWouldShowOne(String call, boolean inUrl, boolean inHeader) throws IOException {
        assertThat(isSecret(call)).as("no file").isFalse();
        disk.put("shop/.git/config", PLAIN);
        assertThat(isSecret(call)).as("no credential").isFalse();
        disk.put("shop/.git/config", PLAIN + IN_URL);
        assertThat(isSecret(call)).as("in a URL").isEqualTo(inUrl);
        disk.put("shop/.git/config", PLAIN + IN_HEADER);
        assertThat(isSecret(call)).as("in a header").isEqualTo(inHeader);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[remote \"origin\"]\nurl = \"https://0123456789abcdef0123456789abcdef01234567@example.org/a\"",
                "[remote.origin] URL=https://oauth2:summer2024@example.org/a",
                "[url \"https://dev:summer2024@example.org/\"]\ninsteadOf = https://example.org/",
                "[include]\npath = ../../notes/more",
                "[includeIf \"gitdir:~/shop/\"]\npath = ~/notes/more"
            })
    void anAddressIsFoundHoweverAndWhereverItIsWritten(String config) throws IOException {
        disk.put("notes/more", IN_URL + "[include]\npath = more\n");
        for (String file : new String[] {"shop/.git/config", ".gitconfig", ".config/git/config"}) {
            disk.put(file, config.replace("../../", file.equals(".gitconfig") ? "" : "../../"));
            assertThat(isSecret("git remote -v")).as(file).isTrue();
            disk.put(file, PLAIN);
        }
    }

    @Test
    void worktreesSubmodulesAndTheUsersFileCountToo() throws IOException {
        disk.worktree("work");
        disk.put("shop/lib/.git", "gitdir: ../.git/modules/lib\n");
        disk.put("shop/.git/modules/lib/config", IN_URL);
        assertThat(isSecret("git -C lib remote -v")).isTrue();
        assertThat(isSecret("cat .git/modules/lib/config")).isTrue();
        assertThat(isSecret("git -C ../work remote -v")).isFalse();

        disk.put("shop/.git/config", IN_URL);
        disk.put(".gitconfig", "[github]\n\ttoken = 0123456789abcdef\n");
        assertThat(isSecret("git -C ../work remote -v")).isTrue();
        assertThat(isSecret("cat ~/.gitconfig")).isTrue();
        assertThat(disk.decide("git remote -v", "read", null)).isEqualTo(Verdict.Kind.ASK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git config get --all --regexp url",
                "git config get --url=https://example.org http",
                "git var -l"
            })
    void otherWaysToListSettingsAreSecretToo(String call) throws IOException {
        disk.put("shop/.git/config", IN_URL + IN_HEADER);
        assertThat(isSecret(call)).isTrue();
    }

    @Test
    void anIncludeLoopHidesNoOtherFile() throws IOException {
        disk.put("shop/.git/config", "[include]\npath = ./config\n".repeat(40) + "path = ../../notes/more\n");
        disk.put("notes/more", "[include]\npath = last\n");
        disk.put("notes/last", "[include]\npath = ./last\npath = ../notes/last\npath = a\n");
        disk.put("notes/a", "[include]\npath = b\n");
        disk.put("notes/b", "[include]\npath = c\n");
        disk.put("notes/c", PLAIN);
        assertThat(isSecret("git remote -v")).isFalse();
        disk.put("notes/c", IN_URL);
        assertThat(isSecret("git remote -v")).isTrue();
    }

    @Test
    void whatIsTooMuchToReadCountsAsACredential() throws IOException {
        disk.put("shop/.git/config", "[a]\n" + "b = c\n".repeat(200_000) + IN_URL);
        assertThat(isSecret("git remote -v")).isTrue();
        assertThat(isSecret("git config remote.origin.url")).isTrue();
        assertThat(isSecret("cat .git/config")).isTrue();
    }

    private boolean isSecret(String call) {
        return disk.examine(call).effects().list().stream().anyMatch(effect -> effect.kind() == EffectKind.SECRET);
    }
}
