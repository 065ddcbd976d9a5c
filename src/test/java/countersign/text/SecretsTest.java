package countersign.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SecretsTest {
    private static final String RANDOM = "a1B2c3D4e5".repeat(4);
    private static final String BEGIN = "-----BEGIN RSA PRIVATE" + " KEY-----";

    /** The secret is between « and ». */
    static Stream<String> secrets() {
        return Stream.concat(
                Stream.of(
                                "ghp_",
                                "github_pat_",
                                "glpat-",
                                "sk-",
                                "sk-ant-api03-",
                                "AIza",
                                "xoxb-1",
                                "sk_live_",
                                "npm_",
                                "pypi-Ag",
                                "hf_",
                                "eyJhbGciOiJ9.")
                        .map(prefix -> "use\\n«" + prefix + RANDOM + "» here"),
                Stream.concat(
                        Stream.of(
                                "«AKIA" + "A1B2C3D4E5F6G7H8»",
                                BEGIN + "\n«" + RANDOM + "\nabc=»\n-----END RSA",
                                BEGIN + "\\n«" + RANDOM + "\\nab»",
                                "https://a.example/?q=1&key=«" + RANDOM.substring(1) + "»&b=2",
                                BEGIN + "\n-«" + RANDOM + "»",
                                BEGIN + "\n   2\t«" + RANDOM + "»",
                                "db:\n  password: |\n    «one\n    two»\n  port: 1",
                                "- name: DB_PASSWORD\n  value: «swordfish»\n",
                                "A=1\r\nDB_PASS=«x»\r\nB=2"),
                        """
                        curl -H 'Authorization: Bearer «abc»' https://a.example
                        curl -H "Cookie: «a=1; b=2»" -H "X-Api-Key: «abc123»" x
                        curl -H 'Content-Type: a; b' -su me:«swordfish» x
                        psql postgres://me:«p@ss»@db.example/x
                        https://a.example/?access_token=«abc»&page=2
                        export AWS_SECRET_ACCESS_KEY=«/aB+c/d» && make
                        docker run -e POSTGRES_PASSWORD=«mysecretpassword» -p 80:80 postgres
                        PGPASSWORD='«two words»' psql
                        password: «swordfish»
                        password: «correct horse battery»
                        password = «hunter2»
                        api_key = "«abc»"
                        const apiKey: string = '«abc»';
                        os.environ["TOKEN"] = "«abc»"
                        {"clientSecret": "«a\\"b»", "n": 1}
                        -d "{\\"password\\":\\"«abc»\\"}"
                        <password>«abc»</password>
                        Server=db;Password=«abc»;Database=x
                        deploy password=«my.secret» now
                        password: «my.secret»
                        password = «my.secret»
                        spring.datasource.password=«open.sesame!»
                        //registry.example/:_authToken=«abc»
                        tool --password «x» --token=«y» --verbose
                        run(["tool", "--password", "«abc»"])
                        mysql -u root -p«swordfish» app
                        sshpass -p «abc» ssh -p 22 host
                        docker login -u me -p «abc» registry.example
                        echo «abc» | docker login --password-stdin
                        redis-cli -a «abc» ping
                        run cargo login «abc» first
                        echo «abc» | gh secret set DEPLOY_KEY
                        aws configure set aws_secret_access_key «abc»
                        CREATE USER a IDENTIFIED BY '«abc»';
                        my password is «swordfish» so log in
                        The password for the database is «hunter2».
                        log in with password «hunter2» please
                        the API key is «abc123def»
                        API_KEY_OPENAI=«abc» DB_PASSWORD_LOCAL=«swordfish» GITHUB_TOKEN_READONLY=«abc» make
                        export STRIPE_SECRET_EU_WEST_1="«abc»" DB_PASS_REPLICA=«abc»
                        db_password_local: «swordfish»
                        {"apiKeyOpenai": "«abc»", "tokenForCi": "«a1B2c3D4e5f6»"}
                        define('DB_PASSWORD', '«swordfish»');
                        define( "NONCE_SALT",   "«a b#c»" );
                        System.setProperty("db.password", "«abc»");
                        headers.set("Authorization", "Bearer «abc»")
                        os.getenv("API_TOKEN", "«abc»")
                        #define WIFI_PASSWORD "«abc»"
                        setx DB_PASSWORD «abc»
                        const key = process.env.API_KEY || "«abc»";
                        PASS=${DB_PASSWORD:-«swordfish»}
                        db.example:5432:shop:me:«swordfish»
                        add *:*:*:postgres:«sword\\:fish» to the file
                        aws secretsmanager put-secret-value --secret-id db --secret-string «abc»
                        """.lines()));
    }

    static Stream<String> ordinary() {
        return """
                git show 3f786850e387550fdab836ed7e6dc881de23001b
                key=123e4567-e89b-12d3-a456-426614174000
                TOKEN=$TOKEN PASSWORD="${DB_PASSWORD}" SECRET=$(cat f) make
                curl -H "Authorization: Bearer $TOKEN" -u "me:$PASS" https://a.example:8080/a@b
                token: ${{ secrets.TOKEN }}
                max_tokens: 100
                mkdir -p x && docker run -p 80:80 -u 1:1 x && mysql -p app
                git commit -m "fix password reset"
                git commit -m "auth: refresh the token when it expires"
                git commit -m "fix token: handle expiry"
                grep -rn token src
                grep -rn "password=" src
                docker login --password-stdin < file
                PWD=/home/me TOKEN_FILE=a.txt PRIVATE_KEY=~/.ssh/id
                password: string;
                const token = await getToken();
                self.password = password
                connect(password=password, token=self.token)
                if (token == other) return;
                the password is wrong
                Bearer authentication is used
                pip install sk-learn-extra-tools-for-everyone
                cat src/token.ts:12 docs/secret:1
                git clone ssh://git@a.example:22/x
                kubectl get secret my-secret -o yaml
                PASSWORD_MIN_LENGTH=8 TOKEN_URL=https://a.example SECRET_NAME=db API_KEY_HEADER=X-Key make
                TOKEN_BUDGET=4000 MAX_TOKEN_AGE=1h PASSWORD_STORE_DIR=store SECRET_MANAGER=vault TOKENIZER_MODE=fast
                {"tokenKind": "word", "passwordLabel": "Password", "token_stream": "main"}
                get("password", None) or pick("token", 3) or ["password", "email"]
                test -n "${DB_PASSWORD:-}" && echo ${TOKEN:-$OTHER}
                src/a.c:12:5:error:unknown at 10:20:30:40:50 on fe80:0:0:1:2
                """.lines();
    }

    private static String plain(String marked) {
        return marked.replaceAll("[«»]", "");
    }

    private static String masked(String marked) {
        return marked.replaceAll("«[^»]*»", Secrets.MASK);
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void masksTheSecretAndNothingElse(String marked) {
        assertThat(Secrets.mask(plain(marked))).isEqualTo(masked(marked));
    }

    @ParameterizedTest
    @MethodSource("ordinary")
    void leavesOrdinaryTextAlone(String text) {
        assertThat(Secrets.mask(text)).isEqualTo(text);
        JsonNode input = Json.object().put("command", text);
        assertThat(Secrets.mask(input)).isSameAs(input);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':[{'apiKey':'«abc»','max_tokens':5,'pageToken':'abc','key':'Enter'}]}",
                "{'headers':{'Authorization':'Basic «abc»','Cookie':'«a=b»'}}",
                "{'env':[{'name':'DB_PASSWORD','value':'«abc»'},{'name':'PORT','value':'1'}]}",
                "{'argv':['tool','--password','«a b»','x']}",
                "{'command':'mysql','args':['-p«abc»','app']}",
                "[['X-Api-Key','«abc»'],['password','email']]",
                "{'TOKEN=«abc»':true,'password':'$PASSWORD'}"
            })
    void masksJsonWithoutChangingItsArgument(String quoted) {
        String marked = quoted.replace('\'', '"');
        JsonNode input = Json.parse(plain(marked));
        assertThat(Secrets.mask(input)).isEqualTo(Json.parse(masked(marked)));
        assertThat(input).isEqualTo(Json.parse(plain(marked)));
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void aCutNeverShowsTheStartOfASecret(String marked) {
        String text = plain(marked) + "\n" + "more ".repeat(2000);
        String whole = Secrets.mask(text);
        for (int limit = 1; limit < masked(marked).length(); limit += 7) {
            assertThat(Secrets.maskedStart(text, limit)).isEqualTo(whole.substring(0, limit) + "…");
        }
    }

    @Test
    void aStartIsCutOnlyWhenTooLongAndNeverInsideACharacter() {
        assertThat(Secrets.maskedStart("abc", 3)).isEqualTo("abc");
        assertThat(Secrets.maskedStart("a😀", 2)).isEqualTo("a…");
    }

    @Provide
    Arbitrary<String> jumbles() {
        return Arbitraries.of(
                        "password",
                        "TOKEN",
                        "Cookie",
                        "Authorization",
                        "Bearer ",
                        "=",
                        ": ",
                        " ",
                        "\n",
                        "\"",
                        "'",
                        "\\",
                        "--",
                        " is ",
                        "curl -u ",
                        "mysql -p",
                        "://",
                        ":",
                        "@",
                        "|",
                        "x",
                        "ghp_",
                        RANDOM,
                        BEGIN,
                        Secrets.MASK)
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 3000)
    void maskingTwiceChangesNothing(@ForAll("jumbles") String text) {
        String once = Secrets.mask(text);
        assertThat(Secrets.mask(once)).isEqualTo(once);
    }
}
