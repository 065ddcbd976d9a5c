package countersign.history.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.history.calls.CallExport;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls with a secret that nothing but their meaning gives away, and all the files that answering them writes. */
class StoredSecretsTest extends ConsoleFixture {
    private static final String SECRET = "swordfish";

    static Stream<ToolCall> calls() {
        Stream<ToolCall> commands = """
                echo swordfish > config/master.key
                echo "db:5432:shop:me:swordfish" >> ~/.pgpass
                printf 'A=%s\\n' swordfish | tee -a .env
                cat > .env.local <<'EOF'¶OPENAI=swordfish¶EOF
                cd web && cat <<EOF >> .env¶HOME_DIR=$HOME¶OPENAI=swordfish¶EOF
                { echo A=1; echo B=swordfish; } > .env
                V=swordfish; echo "B=$V" >> .env
                bash -c 'echo B=swordfish >> .env'
                sudo tee /root/.netrc <<< 'machine a user b account swordfish'
                echo swordfish | base64 > tls.key
                sed -i 's/CHANGE_ME/swordfish/' .env
                sed 's/CHANGE_ME/swordfish/' .env.example > .env
                sed -e 's/CHANGE_ME/swordfish/' .env.example | tee .env
                perl -pi -e 's/CHANGE_ME/swordfish/' .env
                awk '{ sub(/CHANGE_ME/, "swordfish"); print }' .env.example > .env
                yq -i '.db = "swordfish"' secrets.yaml
                jq '.db = "swordfish"' secrets.json > tmp.json && mv tmp.json secrets.json
                echo swordfish > new && mv new .env
                python3 -c "open('.env', 'a').write('B=swordfish')"
                python3 - <<'EOF'¶from pathlib import Path¶Path(".env").write_text("B=swordfish")¶EOF
                node -e "fs.appendFileSync('.env', 'B=swordfish')"
                git apply <<'EOF'¶--- a/.env¶+++ b/.env¶@@ -1 +1 @@¶-B=¶+B=swordfish¶EOF
                apply_patch <<'EOF'¶*** Begin Patch¶*** Add File: .env¶+B=swordfish¶*** End Patch¶EOF
                ./render swordfish > .env
                echo B=swordfish >> .env; case (
                echo swordfish | gh secret set DEPLOY
                gh secret set DEPLOY -b swordfish
                gh secret set DEPLOY <<< swordfish
                aws secretsmanager create-secret --name db --secret-string swordfish
                aws ssm put-parameter --name db --value swordfish
                aws configure set aws_secret_access_key swordfish
                echo -n swordfish | gcloud secrets create db --data-file=-
                printf swordfish | gcloud secrets versions add db --data-file=-
                az keyvault secret set --vault-name v --name db --value swordfish
                az login --service-principal -u me -p swordfish
                cargo login swordfish
                kubectl create secret generic db --from-literal=db=swordfish
                echo swordfish | docker secret create db -
                echo swordfish | podman secret create db -
                echo swordfish | wrangler secret put DB
                echo swordfish | npx wrangler secret put DB
                echo swordfish | vercel env add DB production
                netlify env:set DB swordfish
                railway variables --set DB=swordfish
                fly secrets set DB=swordfish
                heroku config:set DB=swordfish
                doppler secrets set DB swordfish
                infisical secrets set DB=swordfish
                pulumi config set --secret db swordfish
                glab variable set DB swordfish
                vault kv put secret/db value=swordfish
                vault kv put list value=swordfish
                dotnet user-secrets set Db swordfish
                dotenvx set DB swordfish
                dotenv set DB swordfish
                ansible-vault encrypt_string swordfish --name db
                op item create --title db credential=swordfish
                echo swordfish | firebase functions:secrets:set DB
                huggingface-cli login --token swordfish
                wandb login swordfish
                ngrok config add-authtoken swordfish
                snyk auth swordfish
                doctl auth init -t swordfish
                helm registry login -u me -p swordfish registry.example
                npm config set //registry.example/:_auth swordfish
                nmcli device wifi connect Home password swordfish
                wpa_passphrase Home swordfish
                rabbitmqctl add_user me swordfish
                mc alias set local https://s3.example me swordfish
                openssl passwd -6 swordfish
                mkpasswd swordfish
                keytool -list -keystore a.jks -storepass swordfish
                echo me:swordfish | sudo chpasswd
                """.lines().map(line -> shell(line.replace('¶', '\n')));
        Stream<ToolCall> edits = """
                {"name":"Edit","input":{"file_path":".env","old_string":"your-key-here","new_string":"swordfish"}}
                {"name":"MultiEdit","input":{"file_path":"web/.env.production","edits":[{"old_string":"swordfish","new_string":"b"}]}}
                {"name":"Write","input":{"file_path":"config/master.key","content":"swordfish"}}
                {"name":"Write","input":{"file_path":"settings","content":"swordfish"}}
                {"name":"Write","input":{"file_path":"wp-config.php","content":"swordfish"}}
                {"name":"write_file","input":{"file_path":".pgpass","content":"swordfish"}}
                {"name":"replace","input":{"file_path":".env","old_string":"a","new_string":"b","instruction":"Put swordfish in"}}
                {"name":"apply_patch","input":{"command":"*** Begin Patch\\n*** Update File: .env\\n@@ B=swordfish\\n-A=\\n+A=swordfish\\n*** End Patch"}}
                {"name":"mcp__files__write_file","input":{"path":".env","content":"B=swordfish"}}
                {"name":"mcp__files__edit_file","input":{"path":".env","edits":[{"oldText":"a","newText":"swordfish"}]}}
                {"name":"mcp__terminal__run","input":{"command":"echo B=swordfish >> .env"}}
                {"name":"execute","input":{"command":"echo B=swordfish >> .env"}}
                {"name":"Bash","input":{"command":"echo swordfish > a.key","description":"Store swordfish as the key"}}
                """.lines().map(line -> ToolCall.read(Json.parse(line)));
        return Stream.concat(commands, edits);
    }

    @Test
    void noFileHoldsTheSecretAndTheGrantStillCoversItsCall() throws IOException {
        Files.createSymbolicLink(project.resolve("settings"), Files.createFile(project.resolve(".env")));
        Files.createDirectory(project.resolve("web"));
        for (ToolCall call : calls().toList()) {
            answer(call, Choice.ALWAYS);
            assertThat(fate(call)).as(call.gist()).isEqualTo("allow project");
        }

        assertThat(column("SELECT DISTINCT call FROM calls"))
                .filteredOn(call -> call.contains(SECRET))
                .isEmpty();
        CallExport.write(new CallQueries(console.database()), CallFilter.ALL, root.resolve("export"));
        console.close();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1).lines())
                        .as("%s", file)
                        .noneMatch(line -> line.toLowerCase(Locale.ROOT).contains(SECRET));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cp .env.example .env && chmod 600 .env",
                "sed -n 1,5p .env",
                "sed -i s/a/b/ README.md && cat .env",
                "echo .env >> .gitignore",
                "echo A=1 > .env.example",
                "python3 -c \"print(open('.env').read())\"",
                "python3 -c \"open('a.txt', 'w').write(item.key + process.env.HOME)\"",
                "git commit -m 'write .env in the setup'",
                "gh secret list"
            })
    void aCallThatWritesNoSecretIsKeptWhole(String command) {
        answer(shell(command), Choice.ONCE);

        assertThat(column("SELECT gist FROM calls WHERE whole")).containsExactly(command);
    }

    @Test
    void aCommandThatThePersonEditedIsMaskedToo() {
        Pending pending = waiting(new Request(
                FIRST,
                Turn.CURRENT,
                project,
                shell("echo A=CHANGE_ME > .env"),
                null,
                null,
                Duration.ofHours(1),
                Request.Stage.DECIDE,
                Set.of(Request.Trait.EDITABLE)));

        console.gate()
                .answer(
                        pending,
                        new Answer(
                                Choice.ONCE,
                                List.of(),
                                "",
                                shell("echo swordfish > a.key").input()));

        assertThat(column("SELECT gist FROM calls")).containsExactly("echo •••• > a.key");
    }
}
