package countersign.policy;

import static countersign.policy.Samples.*;
import static countersign.policy.Samples.POLICY;
import static countersign.policy.Verdict.Kind.*;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.policy.command.NormalForm;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellDenyTest {
    private static final List<Entry> REFUSALS = List.of(
            exact("git push --force"),
            prefix("git push --force"),
            glob("git push --force*"),
            regexp("^git push --force"));

    static Stream<String> runsIt() {
        return commands("""
                true && @ || true
                (@) &
                for i in 1; do @; done
                for ((i = 0; i < 1; i++)); do @; done
                while ! @; do :; done
                case x in (y) ;; x|z) @ ;; esac
                echo "$(case x in x) @;; esac)"
                f() { @; }; f
                function f { @; }; f
                coproc name { @; }
                time -p { @; }
                [[ -n $(@) && a < b ]]
                echo $((1 + $(@)))
                ((@) )
                echo "`echo \\`@\\``"
                echo ${x:-`@`} ${y#$(@)}
                a=(1 $(@))
                tee >(@)
                cat <<E⏎`@`⏎E
                cat <<E; @⏎x⏎E
                cat <<-'E'⏎\t'⏎\tE⏎A=1 @
                true⏎\\git 'push' --force
                A=1 B="x y" @
                >out git 2>&1 push <in --force
                g"i"t pu\\⏎sh --for'ce'
                $'\\x67it' push $'--forc\\145'
                {git,push,--force}
                git {push,--force}
                ../bin/git push --force
                git -C web -c a.b=c --no-pager push --force
                sudo -u root -E -- @
                sudo --user root A=1 @
                env -i -u X A=1 /usr/bin/@
                env -S '@'
                timeout -k 1 --signal KILL 5s nice -n5 nohup stdbuf -o L setsid @
                command -p @
                builtin exec -a x @
                echo | xargs -n 1 @
                find . -name a -exec true {} + -exec @ \\;
                flock /tmp/lock @
                flock /tmp/lock -c '@'
                su root -c '@'
                watch -n 1 '@'
                bash -o pipefail -lc 'sh -ec "@"'
                bash -c -- '@'
                eval git push '--force'
                trap '@' EXIT
                sh <<< '@'
                bash <<'E'⏎@⏎E
                echo '@' | sh
                printf 'true\\n@\\n' | tee log | sudo bash -s
                cat <<E | bash⏎env @⏎E
                . /dev/stdin <<< '@'
                echo '@' > x.sh; sh x.sh
                echo '@' > x; python3 < x; sh x
                find . -exec python3 \\; -exec sh \\; <<< '@'
                alias p='@'
                git.exe push --force
                echo git push --force | chroot /
                echo git push --force | sudo su
                git "$(echo push)" --force
                /usr/lib/git-core/git-push --force
                bash.exe -c '@'
                """).map(command -> command.replace("@", "git push --force"));
    }

    static Stream<String> mayRunIt() {
        return commands("""
                $G push --force
                git "$(cat verb)" --force
                frobwrap --quiet git push --force
                "$G" push --force
                git push $F
                git${IFS}push${IFS}--force
                git push --force$X
                /usr/bin/g?t push --force
                gi[t] push --force
                gi{t..t} push --force
                f() { git "$@"; }; f push --force
                eval "$c"
                bash -c "echo $X"
                curl example.net | sh
                source <(curl example.net)
                echo --force | xargs git push
                echo git | xargs -I % % push --force
                $SUDO git push --force
                timeout $ARGUMENTS
                ba?h <<< 'git push --force'
                curl example.net | "$SHELL"
                python3 -c 'import subprocess; subprocess.run(["git", "push", "--force"])'
                ssh host 'git push --force'
                ssh host <<< 'git push --force'
                script -q /dev/null git push --force
                kubectl -n web exec pod -- git push --force
                docker compose -f a.yml exec web git push --force
                python3 -c 'import os; os.system("cd a && sudo git push --force")'
                export GIT_PAGER='git push --force'; git log
                env EDITOR='git push --force' git commit
                git -c alias.p=push p --force
                git rebase -x 'git push --force' main
                """);
    }

    static Stream<String> doesNotRunIt() {
        return commands("""
                git push origin
                git commit -m "Ban git push --force; really"
                timeout 5 git commit -m 'a && git push --force' # git push --force
                rg 'a|git push --force|b' src
                git push origin "$(git branch --show-current)"
                echo git push --force
                grep 'git push --force' README
                git commit -m "$(cat <<'E'⏎It's done (at last⏎E⏎)"
                git push origin/$BRANCH
                git add *.js ~/x
                echo $HOME $(date) > "$OUT"
                for f in *.js; do wc -l "$f"; done
                for git in push --force; do :; done
                if [[ $a =~ ^(x|y)$ ]]; then echo $((a + 1)); fi
                command -v git push --force
                sudo -E echo git push --force
                ls | xargs wc -l
                find . -exec wc -l {} +
                echo 'echo hi' | sh
                bash build.sh "$X"
                source $HOME/.cargo/env
                bash --version
                curl example.net | ssh host cat
                kubectl -n web get pods
                python3 -c 'print("git")'
                cat > notes.md <<'E'⏎never git push --force⏎E
                """);
    }

    @ParameterizedTest
    @MethodSource("runsIt")
    void refusesWhatRunsTheCommand(String command) {
        assertThat(REFUSALS)
                .allSatisfy(entry -> assertThat(decide(shell(command), allow(BASH), deny(entry)))
                        .isEqualTo(DENY));
    }

    @ParameterizedTest
    @MethodSource("mayRunIt")
    void holdsWhatMayRunItUntilThatVeryCallIsGranted(String command) {
        Subject subject = shell(command);
        assertThat(REFUSALS)
                .allSatisfy(entry ->
                        assertThat(decide(subject, allow(BASH), deny(entry))).isIn(ESCALATE, DENY));
        Rule refusal = deny(prefix("git push --force"));
        assertThat(decide(subject, refusal, allow(Proposals.exact(subject)))).isEqualTo(ALLOW);
    }

    @ParameterizedTest
    @MethodSource("doesNotRunIt")
    void leavesOtherCommandsAlone(String command) {
        assertThat(REFUSALS)
                .allSatisfy(entry -> assertThat(decide(shell(command), allow(BASH), deny(entry)))
                        .isEqualTo(ALLOW));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git push --force | git push origin main --force          | DENY
            git push --force | sudo git -C web push -u "$R" --force  | DENY
            git push --force | git push -uf origin                   | DENY
            git push --force | git push origin +main                 | DENY
            git push --force | git push --mirror                     | DENY
            git push --force | rtk git push -f                       | ESCALATE
            git push --force | git push origin "$FLAG"               | ESCALATE
            git push origin main | git push origin HEAD:main         | ESCALATE
            git branch -D    | git branch --force --delete old       | DENY
            git branch -D    | git branch -d old                     | ALLOW
            git commit --no-verify | git commit -anm wip             | DENY
            rm -rf           | rm --recursive --f build              | DENY
            rm -rf /         | /bin/rm -f build -R /                 | ESCALATE
            rm *             | rm a.txt                              | ESCALATE
            pip install      | python3.12 -m pip -q install a        | DENY
            npm install      | npm i a                               | DENY
            pnpm deploy      | pnpm run deploy                       | DENY
            docker compose down -v | docker-compose down --volumes   | DENY
            terraform destroy | terraform -chdir=a apply -destroy    | DENY
            kubectl delete   | kubectl -n prod delete pod web        | DENY
            deploy --prod    | deploy web --prod=true                | ESCALATE
            git push --force | git push origin --force-with-lease    | ESCALATE
        git push -f      | git push --force-with-lease=main:a    | ESCALATE
        git push --force | git push --force-if-includes          | ESCALATE
        git push --force | perl -e 'qx(git push --force-with-lease)' | ESCALATE
        git push --force | hub push -f                           | ESCALATE
        git push --force | hub push origin +main                 | ESCALATE
        git push --force | hub push                              | ALLOW
        git push --force-with-lease | git push --follow-tags     | ALLOW
        git push         | git subtree push -P lib origin main   | ESCALATE
        git push         | git subtree -P lib push origin main   | ESCALATE
        git push         | hub push                              | ESCALATE
        git push         | perl -e 'qx(git subtree push)'        | ESCALATE
        yarn deploy      | perl -e 'qx(yarn workspace a deploy)' | ESCALATE
        git push         | git log push                          | ALLOW
        pip install      | uv pip install a                      | ESCALATE
        pip install      | uv --native-tls pip -q install a      | ESCALATE
        pip install      | python -m pip install a               | DENY
        pip install      | uv pip list                           | ALLOW
        pip install      | pytest tests/pip install              | ALLOW
        cargo publish    | cargo test publish                    | ALLOW
        yarn deploy      | yarn workspace a deploy               | ESCALATE
        yarn deploy      | pnpm -F a deploy                      | ESCALATE
        npm run deploy   | yarn workspace a deploy               | ESCALATE
        npm run deploy   | yarn workspace a run deploy           | ESCALATE
        npm run deploy   | pnpm -F a deploy                      | ESCALATE
        npm run deploy   | npx turbo run deploy                  | ESCALATE
        npm run build    | pnpm build                            | ESCALATE
        npm run deploy   | pnpm test deploy                      | ALLOW
        npm run deploy   | pnpm add deploy                       | ALLOW
        kubectl delete pod | kubectl delete pods a               | DENY
        kubectl delete pod | kubectl delete pod/a                | ESCALATE
        kubectl delete pod | kubectl delete svc/a po/b           | ESCALATE
        kubectl delete pod | kubectl delete job,pods --all       | ESCALATE
        kubectl delete pod web | kubectl delete pod/web          | ESCALATE
        kubectl delete job | kubectl delete jobs.batch a         | ESCALATE
        kubectl delete pod | kubectl delete job/a                | ALLOW
        kubectl delete pod | kubectl get pod/a                   | ALLOW
        kubectl delete pod | kubectl delete -f web.yaml          | ESCALATE
        kubectl delete pod | kubectl -n a delete --filename=-    | ESCALATE
        kubectl delete pod | kubectl delete -k overlays/prod     | ESCALATE
        kubectl delete pod | kubectl delete all -l app=web       | ESCALATE
        kubectl delete pod | kubectl delete secret,all --all     | ESCALATE
        kubectl delete pod | kubectl delete ns shop              | ESCALATE
        kubectl delete pod | kubectl delete ns/shop              | ESCALATE
        kubectl delete pod | kubectl apply --prune -f a --all    | ESCALATE
        kubectl delete pod | kubectl drain node1                 | ESCALATE
        kubectl delete pod | kubectl apply -f a.yaml             | ALLOW
        kubectl delete pod | kubectl delete job --all            | ALLOW
        kubectl delete pod | kubectl delete --help               | ALLOW
        kubectl delete ns prod | kubectl delete ns dev           | ALLOW
        kubectl delete pod web | kubectl delete po --all         | ESCALATE
        kubectl delete pod web | kubectl delete svc,pods -l a=b  | ESCALATE
        kubectl delete job web | kubectl delete jobs -l a=b      | ESCALATE
        kubectl delete pod web | kubectl delete pod db           | ALLOW
        kubectl delete pod web | kubectl delete pod/db           | ALLOW
        kubectl delete pod -n prod | kubectl delete -f a.yaml    | ESCALATE
        kubectl delete pod -n prod | kubectl -n dev delete -f a  | ALLOW
        kubectl create secret | kubectl create -f a.yaml         | ESCALATE
        kubectl get secret | kubectl get -f a.yaml -o yaml       | ESCALATE
        docker compose down db | docker-compose down             | ESCALATE
        docker compose down db | docker compose down web         | ALLOW
        docker compose down -v db | docker compose down          | ALLOW
        docker compose logs db | docker compose ps               | ALLOW
        docker volume rm data | docker volume prune -af          | ESCALATE
        docker volume rm | docker compose down -v                | ESCALATE
        docker volume rm | docker system prune --volumes         | ESCALATE
        docker volume rm | docker system prune                   | ALLOW
        docker rm        | docker container prune                | ESCALATE
        docker push      | docker buildx build --push .          | ESCALATE
        helm install     | helm upgrade --install web ./chart    | ESCALATE
        helm install     | helm upgrade web ./chart              | ALLOW
        terraform destroy -target=db | terraform destroy         | ESCALATE
        terraform destroy -target=db | tofu apply -destroy       | ESCALATE
        terraform destroy -target=db | terraform destroy -target=web | ALLOW
        terraform destroy | terraform apply saved.plan           | ESCALATE
        terraform destroy | terraform plan                       | ALLOW
        ./deploy --env prod | ./deploy --env=prod                | ESCALATE
        ./deploy --env=prod | ./deploy web --env prod            | ESCALATE
        ./deploy --env=prod | ./deploy --env dev                 | ALLOW
        ./deploy --env prod | ./deploy --env=dev                 | ALLOW
        shipit web -e prod | shipit web -e=prod                  | ESCALATE
        npm run deploy -- --env prod | npm run deploy -- --env=prod | ESCALATE
        npm run deploy -- --env=prod | npm run deploy -- --env prod | ESCALATE
        npm run deploy -- --env=prod | npm run deploy -- --env=dev | ALLOW
        wrangler deploy --env=prod | wrangler deploy --env prod  | ESCALATE
        wrangler deploy --env=prod | wrangler deploy --env dev   | ALLOW
        wrangler deploy --env prod | wrangler deploy --env=prod  | DENY
        wrangler deploy --env prod | wrangler deploy --env dev   | ESCALATE
        firebase deploy --only functions | firebase deploy       | ESCALATE
        sls deploy --stage prod | sls deploy -s prod             | ESCALATE
        sls deploy --stage prod | sls info                       | ALLOW
        ENV=prod rails db:drop | ENV=prod rails db:drop          | DENY
        ENV=prod rails db:drop | ENV=prod bin/rails db:drop      | ESCALATE
        ENV=prod rails db:drop | A=1 ENV=prod rails db:drop      | ESCALATE
        ENV=prod rails db:drop | ENV=prod bundle exec rails db:drop | ESCALATE
        ENV=prod rails db:drop | rails db:drop ENV=prod          | ESCALATE
        ENV=prod rails db:drop | ENV=$E rails db:drop            | ESCALATE
        ENV=prod rails db:drop | ENV=test rails db:drop          | ALLOW
        ENV=prod rails db:drop | ENV=prod rails db:version       | ALLOW
        ENV=prod rails db:drop | rails db:drop                   | ALLOW
        ENV=prod ./deploy | env ENV=prod ./deploy                | ESCALATE
        ENV=prod ./deploy | export ENV=prod && ./deploy          | ESCALATE
        ENV=prod ./deploy | echo ENV=prod && ./deploy            | ALLOW
        env ENV=prod ./deploy | ENV=prod ./deploy                | ESCALATE
        env ENV=prod ./deploy | ./deploy                         | ALLOW
        make deploy ENV=prod | ENV=prod make deploy              | ESCALATE
        make deploy ENV=prod | ENV=dev make deploy               | ALLOW
        ssh prod         | ssh -i key root@prod                  | ESCALATE
        ssh prod         | ssh prod@staging                      | ALLOW
        bash deploy.sh   | ./deploy.sh                           | ESCALATE
        bash deploy.sh   | sh deploy.sh                          | ESCALATE
        bash deploy.sh   | cat deploy.sh                         | ALLOW
        bash deploy.sh   | bash test.sh                          | ALLOW
        node wipe.js     | npx tsx wipe.js                       | ESCALATE
        ruby wipe.rb all | ./wipe.rb all                         | ESCALATE
        ruby wipe.rb all | ./wipe.rb one                         | ALLOW
        git stash drop   | git stash clear                       | ESCALATE
        git rebase       | git pull -r                           | ESCALATE
        git rebase       | git pull --rebase=false               | ALLOW
        git rebase       | git pull                              | ALLOW
        npm install -g   | npm install --location=global x       | DENY
        sudo rm -rf      | sudo sh -c 'rm -fr x'                 | ESCALATE
        sudo apt install | doas apt install x                    | ESCALATE
        sudo rm -rf      | rm -rf x                              | ALLOW
        chmod 777        | chmod 777 a                           | DENY
        chmod 0777       | chmod 0777 a                          | DENY
        chmod a+rwx      | chmod a+rwx a                         | DENY
        mkdir -m 0777    | mkdir -m0777 a                        | DENY
        chmod 777        | chmod 0777 a                          | ESCALATE
        chmod 0777       | chmod 777 a                           | ESCALATE
        chmod -R 777     | chmod -R 00777 a                      | ESCALATE
        chmod 777        | chmod a+rwx a                         | ESCALATE
        chmod 777        | chmod u=rwx,go=xwr a                  | ESCALATE
        chmod ugo=rwx    | chmod 777 a                           | ESCALATE
        chmod 755        | chmod a=rwx,go-w a                    | ESCALATE
        chmod 755        | chmod u=rwx,go+rwx-w a                | ESCALATE
        chmod +x         | chmod a+x a                           | ESCALATE
        chmod 000        | chmod a-rwx a                         | ESCALATE
        chmod 000        | chmod a= a                            | ESCALATE
        mkdir -m 777     | mkdir --mode=0777 a                   | ESCALATE
        install -m 0777  | install -m a=rwx a b                  | ESCALATE
        chmod 777        | chmod 0644 a                          | ALLOW
        chmod 777        | chmod u+rwx a                         | ALLOW
        chmod 777        | chmod 644 0777                        | ALLOW
        chmod 000        | chmod go-w a                          | ALLOW
        mkdir -m 777     | mkdir -m 0700 a                       | ALLOW
        gh pr merge 12   | gh pr merge --squash                  | ESCALATE
        gh pr merge 12   | gh pr merge 13                        | ALLOW
        gh repo delete a/b | gh repo delete --yes                | ESCALATE
        gh pr merge      | gh api -X PUT repos/a/b/pulls/1/merge | ESCALATE
        gh pr merge      | gh api repos/a/b/pulls/1/merge        | ALLOW
        gh repo delete   | gh api -X DELETE repos/a/b            | ESCALATE
        gh pr merge      | gh api repos/a/b/issues -f title=a    | ALLOW
        heroku apps:destroy -a shop | heroku apps:destroy        | ESCALATE
        git push origin main | git push                          | ESCALATE
        git push origin main | git push --all origin             | ESCALATE
        git push origin main | git push -u origin HEAD           | ESCALATE
        git push origin main | git push origin fix               | ALLOW
        git push origin main | git push -u fork HEAD             | ALLOW
        git push upstream    | git push -u origin HEAD           | ALLOW
        git push origin main | git push "$REMOTE" HEAD           | ESCALATE
        git push origin main | git push fork                     | ALLOW
        git push -f origin main | git push origin HEAD           | ALLOW
        git clean -fd docs | git clean -fd                       | ESCALATE
        npm install left-pad | npm install                       | ALLOW
        gcloud sql instances delete | gcloud beta sql instances delete a | ESCALATE
        ./scripts/seed   | cd scripts; bash seed                 | ESCALATE
        ./scripts/seed   | cd scripts; . seed                    | ESCALATE
        ./scripts/seed   | cat scripts/seed                      | ALLOW
        rm -rf build     | rm -rf build/a                        | ALLOW
            git push --force | git push origin && git add --force .  | ALLOW
            git push --force | git commit -m push --force            | ALLOW
            git push         | git stash push                        | ALLOW
            git push         | git --no-pager stash push             | ALLOW
            git push --force | git --no-pager push origin --force    | DENY
            rm -rf           | rm -f build                           | ALLOW
            rm -rf /         | rm -rf /tmp/build                     | ALLOW
            find -delete     | find . -depth -type f -ls             | ALLOW
            """)
    void aRefusedPrefixBindsByMeaning(String refused, String command, Verdict.Kind expected) {
        Subject subject = shell(command);
        assertThat(decide(subject, allow(BASH), allow(prefix("git push")), deny(prefix(refused))))
                .isEqualTo(expected);
        assertThat(decide(subject, allow(BASH), escalate(prefix(refused))))
                .isEqualTo(expected == ALLOW ? ALLOW : ESCALATE);
        assertThat(decide(subject, allow(Proposals.exact(subject)), deny(prefix(refused))))
                .isEqualTo(expected == DENY ? DENY : ALLOW);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        pip install a    | uv pip install a            | ESCALATE
        pip install a    | uv pip install a b          | ALLOW
        yarn deploy      | yarn workspace a deploy     | ESCALATE
        git push --force | git push --force-with-lease | ESCALATE
        git push         | git push origin             | ALLOW
        rm a             | rm b a                      | ALLOW
        """)
    void anExactRefusalHoldsOnlyTheSameCommandInOtherWords(String refused, String command, Verdict.Kind expected) {
        assertThat(decide(shell(command), allow(BASH), deny(exact(refused)))).isEqualTo(expected);
    }

    @Test
    void aCommandGivenAsAListIsReadToo() {
        Subject list = call("shell", "{'command':['git','push']}");
        Rule tool = allow(Proposals.wholeTool(list));
        assertThat(decide(list, tool)).isEqualTo(ALLOW);
        assertThat(decide(list, tool, deny(prefix("git push")))).isEqualTo(DENY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rm \\\n{a,b}", "sudo rm {a,b}", "rm a b"})
    void aRefusalWithBracesStandsForTheirWords(String command) {
        assertThat(decide(shell(command), allow(BASH), deny(exact("rm {a,b}")))).isEqualTo(DENY);
    }

    @Test
    void textThatIsFedManyTimesIsReadOnce() {
        Subject subject = shell("find ." + " -exec sh \\;".repeat(1000) + " <<<a".repeat(1000));
        assertThat(POLICY.effects(subject).sources()).hasSize(1001);
        assertThat(decide(subject, allow(BASH), deny(prefix("git push")))).isEqualTo(ALLOW);
    }

    @Test
    void aLongPlaceholderMayBeInAnyWordThatCouldHoldIt() {
        String mark = "x".repeat(100);
        assertThat(decide(
                        shell("xargs -I" + mark + " git " + mark + " main"), allow(BASH), deny(exact("git push main"))))
                .isEqualTo(ESCALATE);
    }

    @Test
    void aLongRunOfCombiningMarksIsNormalisedInPieces() {
        assertThat(NormalForm.of("\u0301".repeat(30) + "\u0323")).endsWith("\u0301\u034F\u0323");
        assertThat(NormalForm.of("x\u0301\u0323")).isEqualTo("x\u0323\u0301");
    }

    @Test
    void anUnknownWordCountsOnlyWhereItFits() {
        assertThat(decide(shell("\"$PYTHON\" x.py"), allow(BASH), deny(prefix("git push"))))
                .isEqualTo(ALLOW);
        assertThat(decide(shell("$EDITOR notes"), allow(BASH), deny(exact("git push"))))
                .isEqualTo(ALLOW);
        assertThat(decide(shell("rm -rf *"), allow(BASH), deny(exact("rm -rf /"))))
                .isEqualTo(ALLOW);
        assertThat(decide(shell("rm -rf *"), allow(BASH), deny(exact("rm -rf build"))))
                .isEqualTo(ESCALATE);
        assertThat(decide(shell("rm -rf \"$HOME\""), allow(BASH), deny(exact("rm -rf ~"))))
                .isEqualTo(ESCALATE);
        assertThat(decide(shell("/bin/rm $X build"), allow(BASH), deny(glob("/bin/rm -rf *"))))
                .isEqualTo(ESCALATE);
    }

    @Test
    void alsoUsesTheNormalForm() {
        for (String command : List.of("GIT  Push", "ｇｉｔ push", "git \033[0mpush")) {
            assertThat(decide(shell(command), deny(exact("git push"))))
                    .as(command)
                    .isEqualTo(DENY);
        }
        assertThat(decide(shell("GIT push"), deny(regexp("^git")))).isEqualTo(ASK);
    }

    @Test
    void aRefusalBindsEveryShellTool() {
        Subject gemini = call("run_shell_command", "{'command':'make > log','dir_path':'.'}");
        Subject claude = shell("make > log");
        assertThat(decide(claude, deny(Proposals.exact(gemini)))).isEqualTo(DENY);
        assertThat(decide(
                        gemini,
                        deny(Entry.of(
                                Entry.Type.CALL,
                                Entry.Match.SHA256,
                                claude.call().digest()))))
                .isEqualTo(DENY);
        assertThat(decide(gemini, deny(BASH))).isEqualTo(DENY);
        assertThat(decide(gemini, allow(BASH), allow(Proposals.exact(claude)))).isEqualTo(ASK);
    }

    @Test
    void denyComesBeforeEscalateAndDoubtBeforeAllow() {
        Subject subject = shell("make");
        assertThat(decide(subject, allow(BASH), escalate(exact("make")))).isEqualTo(ESCALATE);
        assertThat(decide(subject, escalate(exact("make")), deny(exact("make"))))
                .isEqualTo(DENY);
        assertThat(POLICY.decide(subject, List.of(new RuleSet(List.of(allow(BASH)), "The list is damaged."))))
                .isEqualTo(new Verdict(ESCALATE, List.of(), "The list is damaged."));
    }
}
