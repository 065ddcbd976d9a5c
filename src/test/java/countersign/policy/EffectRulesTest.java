package countersign.policy;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.RefusalProposals;
import countersign.advice.Similar;
import countersign.effect.EffectKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An allow must cover every effect of a call, and a refusal needs one. */
class EffectRulesTest {

    private OnDisk disk;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        disk = OnDisk.in(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        frob -ovault/a     ¦ ESCALATE
        frob -xvovault/a   ¦ ESCALATE
        frob -o./vault/a   ¦ ESCALATE
        frob -osrc/a       ¦ ALLOW
        """)
    void aRefusedFolderMayBeAttachedToAnOption(String call, Verdict.Kind expected) {
        assertThat(disk.decide(call, "tool:Bash", "folder:HOME/shop/vault")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        grep -r KEY ~                              ¦ true
        rg KEY ~/.config                           ¦ true
        rg KEY ~/.config/acme                      ¦ true
        rg KEY ~/.local                            ¦ true
        rg KEY ~/.cargo                            ¦ true
        rg KEY ~/.c*                               ¦ true
        rg KEY /home                               ¦ true
        rg KEY /home/another                       ¦ true
        rg KEY /etc                                ¦ true
        rg KEY /                                   ¦ true
        cd ~ && rg --hidden KEY                    ¦ true
        git -C ~ grep --no-index KEY               ¦ true
        find ~/.config -type f | xargs grep KEY    ¦ true
        Grep {'pattern':'KEY','path':'HOME'}       ¦ true
        diff -r ~/.config src                      ¦ true
        cp -r /home /tmp/a                         ¦ true
        tar czf a.tgz -C ~ .                       ¦ true
        zip -r a.zip /home                         ¦ true
        cat .envrc                                 ¦ true
        cat .envrc.example                         ¦ false
        rg KEY                                     ¦ false
        rg KEY ~/notes                             ¦ false
        rg KEY ~/.config/nvim                      ¦ false
        rg KEY ~/.cargo/registry /etc/nginx        ¦ false
        rg --files ~; ls -R ~; find ~ -name a      ¦ false
        """)
    void toReadAllBelowAFolderAboveCredentialsIsSecret(String call, boolean secret) throws IOException {
        disk.put(".config/acme/auth.json", "{}");
        disk.put(".config/nvim/init.lua", "");
        assertThat(disk.examine(call).effects().list().stream().anyMatch(effect -> effect.kind() == EffectKind.SECRET))
                .isEqualTo(secret);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        ./x 1                    ¦ ./x               ¦ cd src && ./x 1
        cd src && ./x 1          ¦ ./src/x           ¦ ./x 1
        cd src && ../x 1         ¦ ./x               ¦ cd src && ./x 1
        bin/x                    ¦ bin/x             ¦ cd src && bin/x
        bash x.sh                ¦ bash x.sh         ¦ cd src && bash x.sh
        cd src && python3 x.py   ¦ python3 src/x.py  ¦ cd docs && python3 x.py
        FOO=1 ./x                ¦ FOO=1 ./x         ¦ cd src && FOO=1 ./x
        cd src && FOO=1 ./x      ¦ FOO=1 ./src/x     ¦ FOO=1 ./x
        ./x                      ¦ ./x               ¦ env -C src ./x
        ./x                      ¦ ./x               ¦ if frob; then cd src; fi; ./x
        """)
    void aPrefixCoversOnlyTheFileThatThePersonSaw(String seen, String prefix, String other) {
        assertThat(Similar.of(disk.examine(seen), List.of()).entries()).containsExactly(Samples.prefix(prefix));
        assertThat(disk.decide(seen, prefix, null)).isEqualTo(Verdict.Kind.ALLOW);
        assertThat(disk.decide(other, prefix + ", read, frob", null)).isEqualTo(Verdict.Kind.ASK);
    }

    @Test
    void aPrefixCoversItsFileInAWorktreeButNotInAFolderThatWasAdded() throws IOException {
        disk.worktree("copy");
        assertThat(disk.decide("cd HOME/copy && ./x", "./x", null)).isEqualTo(Verdict.Kind.ALLOW);
        assertThat(disk.decide("cd HOME/notes && ./x", "./x, read, joined:HOME/notes", null))
                .isEqualTo(Verdict.Kind.ASK);
        assertThat(disk.decide("cd HOME/notes && ./x", "HOME/notes/x, read, joined:HOME/notes", null))
                .isEqualTo(Verdict.Kind.ALLOW);
    }

    @ParameterizedTest
    @CsvSource({"kill 1234", "kill -9 1234", "pkill -f vite", "killall node", "docker exec db kill 12"})
    void similarEndsOnlyTheSameProcesses(String call) {
        assertThat(Similar.of(disk.examine(call), List.of()).entries()).containsExactly(Samples.exact(call));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        F=src/a.py; for n in 1 2; do sed -n "${n},$((n + 3))p" "$F"; done ¦ read
        (cd src && cat a.py); cat docs/a.md                        ¦ read
        cd src || exit 1; cat ../a.txt                             ¦ read
        git diff fix-token; rg a src/credentials                   ¦ read
        git ls-files -z | xargs -0 wc -l                           ¦ read
        find src -name '*.py' | while read -r f; do head "$f"; done ¦ read
        [ "$X" = a ] && [[ -d src ]] && echo "${X:-none}"          ¦ read
        cat "$(git rev-parse --show-toplevel)/a.txt"               ¦ read
        d=$(mktemp -d); cp -r src "$d"; ls /tmp                    ¦ read, write
        git commit -F - <<'E'⏎Say $(this)⏎E                        ¦ commit
        gofmt -w src/a.go && go build -o /tmp/a ./...              ¦ build
        Grep {'pattern':'a','glob':'*.py'}                         ¦ read
        move_file {'source':'a.txt','destination':'b.txt'}         ¦ folder:HOME/shop
        Monitor {'command':'tail -f a.txt','description':'a'}      ¦ read
        cat ../notes/a.md > ../notes/b.md                          ¦ read@~/notes/**, write@HOME/notes/**
        cd ../notes && make test && frob a                         ¦ build, frob, joined:HOME/notes
        curl -s https://a.b.example.org/x                          ¦ fetch@*.example.org
        uv run --no-sync frob a                                    ¦ frob
        sudo -u app frob a                                         ¦ sudo -u app frob
        rm -rf src docs                                            ¦ rm -rf
        docker exec db frob a                                      ¦ docker exec db frob
        git -C HOME/notes status -s                                ¦ git -C HOME/notes status
        """)
    void grantsCoverACallTogether(String call, String grants) {
        assertThat(disk.decide(call, grants, null)).isEqualTo(Verdict.Kind.ALLOW);
        assertThat(disk.decide(call, null, null)).isEqualTo(Verdict.Kind.ASK);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        F=a.txt; if true; then F=.env; fi; cat $F                  ¦ read
        F=a.txt; for i in 1 2 3; do cat $F; F=/etc/hosts; continue; F=a.txt; done ¦ read
        F=/etc/hosts; true || F=a.txt; cat $F                      ¦ read
        F=/etc/hosts; (F=a.txt); F=a.txt & cat $F                  ¦ read
        while true; do cat a.txt; cd ..; done                      ¦ read
        cd src; cat ../a.txt                                       ¦ read
        x=$(cat a.txt); echo $((x))                                ¦ read
        echo "${a[$(cat a.txt)]}" "${b:=c}"                        ¦ read
        [[ $X -eq 1 ]]                                             ¦ read
        IFS=. ; F=a.txt; cat $F                                    ¦ read
        ls() { true; }; ls                                         ¦ read
        sort *                                                     ¦ read
        grep ../notes/* a.txt                                      ¦ read
        find . -type f -exec cat {} +                              ¦ read
        echo "$OPENAI_API_KEY"                                     ¦ read
        echo a > /dev/tcp/a.example/80                             ¦ read, write
        _=a.txt; echo .env; cat $_                                 ¦ read
        move_file {'source':'src','destination':'/tmp/gone'}       ¦ read, write
        Write {'file_path':'.husky/commit_msg','content':'a'}      ¦ write
        git push --force-with-lease --mirror                       ¦ git push --force-with-lease
        git push https://a.example/a.git                           ¦ git push
        make dev deploy                                            ¦ make dev
        docker compose kill logs                                   ¦ query
        systemctl mask status                                      ¦ query
        cat token                                                  ¦ read
        mv src .husky                                              ¦ read, write
        cat > a.sh <<< 'frob'; ./a.sh                              ¦ read, write, ./a.sh
        cd ../notes && frob a                                      ¦ read@~/notes/**, frob
        cat ../notes/a.md                                          ¦ joined:HOME/notes, write
        curl -s https://example.org/x                              ¦ fetch@*.example.org
        wrap git push --force                                      ¦ wrap git push
        watch frob '; other'                                       ¦ watch frob
        cat .env ~/.ssh/id_ed25519                                 ¦ cat .env
        python3 -c 1                                               ¦ python3
        docker exec db frob                                        ¦ docker exec db
        git -C ../notes status                                     ¦ git status
        frob "$X"                                                  ¦ frob
        cd src && a/../../frob                                     ¦ read, frob
        frob delete all                                            ¦ frob
        echo a > src/b.py                                          ¦ read, folder:HOME/shop
        Read {'file_path':'HOME/shop/.env'}                        ¦ read, tool:Read
        mcp__files__write_file {'path':'.git/config'}              ¦ tool:mcp__files__write_file
        PowerShell {'command':'ls'}                                ¦ read
        """)
    void grantsStopWhereTheyLooked(String call, String grants) {
        assertThat(disk.decide(call, grants, null)).isEqualTo(Verdict.Kind.ASK);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        cd vault && touch a                               ¦ folder:HOME/shop/vault ¦ DENY
        D=vault; cp a.txt $D                              ¦ folder:HOME/shop/vault ¦ DENY
        git checkout -- vault                             ¦ folder:HOME/shop/vault ¦ DENY
        rm -rf .                                          ¦ folder:HOME/shop/vault ¦ ESCALATE
        touch "$X"                                        ¦ folder:HOME/shop/vault ¦ ESCALATE
        frob --out=vault/a                                ¦ folder:HOME/shop/vault ¦ ESCALATE
        python3 -c "open('vault/a', 'w')"                 ¦ folder:HOME/shop/vault ¦ ESCALATE
        git commit -m 'Move vault/a' && cp vault/a src    ¦ folder:HOME/shop/vault ¦ ALLOW
        replace {'file_path':'keys.txt'}                  ¦ folder:HOME/shop/vault ¦ DENY
        write_file {'path':'`vault/a`'}                   ¦ folder:HOME/shop/vault ¦ DENY
        write_file {'file_path':'file://HOME/shop/vault/a'} ¦ folder:HOME/shop/vault ¦ DENY
        git show HEAD:vault/keys.txt                      ¦ read@vault/**          ¦ DENY
        wc -l < vault/keys.txt                            ¦ read@vault/**          ¦ DENY
        cat */keys.txt                                    ¦ read@vault/**          ¦ ESCALATE
        cat VAULT/keys.txt                                ¦ read@vault/**          ¦ ESCALATE
        cp -r . /tmp/copy                                 ¦ read@vault/**          ¦ ESCALATE
        rg key . && cat src/*.py                          ¦ read@vault/**          ¦ ALLOW
        read_multiple_files {'paths':['a.txt','.env']}    ¦ read@**/.env           ¦ DENY
        cat src/*                                         ¦ read@**/.env           ¦ ALLOW
        sudo -u a sh -c 'git clean -fd'                   ¦ destroy                ¦ DENY
        ssh host 'rm -rf /srv'                            ¦ destroy                ¦ ESCALATE
        rm -rf /tmp/build                                 ¦ destroy                ¦ ALLOW
        git clone git@a.example.org:b/c                   ¦ fetch@*.example.org    ¦ DENY
        frob https://a.example.org/x                      ¦ fetch@*.example.org    ¦ ESCALATE
        curl "$URL"                                       ¦ fetch@*.example.org    ¦ ESCALATE
        frob https://faß.example/x                        ¦ fetch@fass.example     ¦ ESCALATE
        frob https://fa%C3%9F.example/x                   ¦ fetch@xn--fa-hia.example ¦ ESCALATE
        frob //faß.example/x                              ¦ fetch@fass.example     ¦ ESCALATE
        mcp__web__get {'url':'https://faß.example'}       ¦ fetch@fass.example     ¦ ESCALATE
        mcp__web__get {'url':'faß.example/x'}             ¦ fetch@fass.example     ¦ ESCALATE
        frob https://bücher.example/x //größe             ¦ fetch@fass.example     ¦ ALLOW
        bash {'command':'cat vault/keys.txt','dir_path':'src'} ¦ read@vault/**     ¦ DENY
        run_in_terminal {'command':'cat vault/keys.txt','dir_path':'src'} ¦ read@vault/** ¦ DENY
        run_in_terminal {'command':'git push -f'}         ¦ git push --force       ¦ DENY
        """)
    void aRefusalBindsWhateverToolOrSpellingIsUsed(String call, String refusal, Verdict.Kind expected) {
        assertThat(disk.decide(call, "tool:Bash", refusal)).isEqualTo(expected);
    }

    @Test
    void rulesFollowTheProjectIntoItsWorktrees() throws IOException {
        disk.worktree("shop-fix");

        assertThat(disk.decide("cd ../shop-fix && touch a && frob", "write, frob", null))
                .isEqualTo(Verdict.Kind.ALLOW);
        assertThat(disk.decide("touch ../shop-fix/docs/a", "write@docs/**", null))
                .isEqualTo(Verdict.Kind.ALLOW);
        assertThat(disk.decide("touch ../shop-fix/vault/a", "write", "folder:HOME/shop/vault"))
                .isEqualTo(Verdict.Kind.DENY);
        assertThat(disk.decide("cat ../shop-fix/vault/a", "read", "read@vault/**"))
                .isEqualTo(Verdict.Kind.DENY);
    }

    @Test
    void aWildcardIsJudgedByTheFilesThatItMatches() throws IOException {
        assertThat(disk.decide("cat src/*; for f in docs/*; do cat $f; done", "read", null))
                .isEqualTo(Verdict.Kind.ALLOW);

        disk.put("shop/docs/b .env", "");
        assertThat(disk.decide("for f in docs/*; do cat $f; done", "read", null))
                .isEqualTo(Verdict.Kind.ASK);
        disk.put("shop/src/server.pem", "");
        assertThat(disk.decide("cat src/*", "read", null)).isEqualTo(Verdict.Kind.ASK);
        Files.createSymbolicLink(disk.project().resolve("src/b.py"), disk.home().resolve("notes/a.md"));
        assertThat(disk.decide("cat src/*.py", "read", null)).isEqualTo(Verdict.Kind.ASK);
        assertThat(disk.decide("grep -R a src", "read", null)).isEqualTo(Verdict.Kind.ASK);
    }

    @Test
    void anotherRepositoryIsNotTheTemporaryFolder(@TempDir Path other) throws IOException {
        assertThat(disk.decide("rm -r " + other + "/src", "write", null)).isEqualTo(Verdict.Kind.ALLOW);

        Files.writeString(Files.createDirectory(other.resolve(".git")).resolve("HEAD"), "");
        assertThat(disk.decide("touch " + other + "/a", "write", null)).isEqualTo(Verdict.Kind.ASK);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        cd src && npm publish 2>&1 | tail -5   ¦ npm publish
        git status; CI=1 timeout 5 frob a > /tmp/log ¦ frob a
        cat .env | head                        ¦ cat .env
        """)
    void denyAlwaysRefusesThePartsThatDoMoreThanRead(String call, String part) {
        assertThat(RefusalProposals.exact(disk.examine(call), List.of())).containsExactly(Samples.exact(part));
    }

    @Test
    void similarNamesThePartThatItCannotCoverAndWhy() {
        assertThat(Similar.of(disk.examine("ls && git reset --hard"), List.of()).whyNot())
                .isEqualTo("“git reset --hard”: it loses work or resources for good");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
        gcloud --quiet projects delete a                           ¦ gcloud projects delete
        git submodule foreach git push                             ¦ git push
        parallel git ::: push                                      ¦ git push
        echo 'git push' > a.sh; mv a.sh b.sh; sh b.sh              ¦ git push
        echo 'git push' > .git/hooks/post-commit                   ¦ git push
        git push origin HEAD:refs/heads/main                       ¦ git push origin main
        bash scripts/seed                                          ¦ ./scripts/seed
        cd docs && rm -rf ../src                                   ¦ rm -rf src
        =git push                                                  ¦ git push
        kill -KILL 1                                               ¦ kill -9
        kill -s KILL 1                                             ¦ kill -9
        grm -fr a                                                  ¦ rm -rf
        docker container rm a                                      ¦ docker rm
        kubectl delete ns a                                        ¦ kubectl delete namespace
        pnpm prisma migrate reset                                  ¦ npx prisma migrate reset
        ./manage.py migrate                                        ¦ python manage.py migrate
        black .                                                    ¦ folder:HOME/shop/vault
        git apply <<E⏎+++ b/vault/keys.txt⏎E                       ¦ folder:HOME/shop/vault
        source vault/keys.txt                                      ¦ read@vault/**
        git -C docs show HEAD:vault/keys.txt                       ¦ read@vault/**
        rg a -g 'vault/*'                                          ¦ read@vault/**
        docker run -v ./vault:/v a                                 ¦ read@vault/**
        python3 -c 'open(".env").read()'                           ¦ secret
        tar cf a.tar ~                                             ¦ secret
        scp a.txt b.a.example:                                     ¦ fetch@*.a.example
        """)
    void aRefusalStopsAnotherWayToTheSameEnd(String call, String refusal) {
        assertThat(disk.decide(call, "tool:Bash", null)).isEqualTo(Verdict.Kind.ALLOW);
        assertThat(disk.decide(call, "tool:Bash", refusal)).isIn(Verdict.Kind.DENY, Verdict.Kind.ESCALATE);
    }

    @Test
    void aRedirectionToAHostGetsNoProposal() {
        assertThat(Similar.of(disk.examine("cat < /dev/tcp/a.example/1"), List.of())
                        .entries())
                .isEmpty();
    }

    @Test
    void aLongValueOfAHarmlessVariableIsNotTakenForHarmless() {
        String call = "NODE_OPTIONS='" + "--no-warnings ".repeat(3000) + "' npm test";

        assertThat(disk.decide(call, "build", null)).isEqualTo(Verdict.Kind.ASK);
    }
}
