package countersign.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.grant.Entry;
import countersign.grant.Scope;
import countersign.history.sloth.Stores;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class GrantsCommandTest {
    private record Ran(int status, String out, String err) {}

    @TempDir
    Path user;

    @Test
    void aRevokeHoldsForTheRunningConsolesNextCall() throws IOException {
        Home home = Programs.homeIn(user);
        home.create();
        try (var served = ServedConsole.on(home);
                SocketClient agent = served.connect()) {
            grant(served, agent, "one", "abc");
            assertThat(agent.post("/v1/calls", call("one", "abc"))
                            .json()
                            .path("by")
                            .asString())
                    .isEqualTo("conversation");
            assertThat(run("conversations", "--json").out()).contains("\"session\":\"abc\"", "\"allowCount\":1");
            assertThat(run("grants", "list", "1", "--history", home.database().toString())
                            .out())
                    .contains("Any call of deploy");

            assertThat(run("grants", "revoke", "abc", "--index", "1"))
                    .isEqualTo(new Ran(0, "Revoked: Any call of deploy\n", ""));

            agent.send("POST", "/v1/calls", call("one", "abc"));
            served.answer(Answer.of(Choice.DENY));
            assertThat(agent.receive().json().path("decision").asString()).isEqualTo("deny");
        }
    }

    @Test
    void anIdThatNamesTwoConversationsRevokesNothing() throws IOException {
        Home home = Programs.homeIn(user);
        home.create();
        try (var served = ServedConsole.on(home);
                SocketClient agent = served.connect()) {
            grant(served, agent, "one", "abc");
            grant(served, agent, "two", "1");
        }

        assertFails(run("grants", "revoke", "1", "--all"), "'#1' (one, abc) or '#2' (two, 1)");
        assertThat(run("grants", "revoke", "#1", "--all", "--json").out())
                .startsWith("{\"conversation\":1,\"revoked\":[{");
        assertThat(run("grants", "list", "--json")
                        .out()
                        .lines()
                        .map(line -> Json.parse(line).path("allow").size()))
                .containsExactly(1, 0);
    }

    @Test
    void withoutAHistoryNothingIsCreated() throws IOException {
        Home home = Programs.homeIn(user);
        Map<Path, String> before = Stores.contents(user);

        assertThat(run("conversations").out()).isEqualTo("No conversations.\n");
        assertThat(run("grants", "list", "--json"))
                .matches(ran -> ran.status() == 0 && ran.out().isEmpty());
        assertFails(run("grants", "revoke", "1", "--all"), "no history yet");
        assertFails(run("conversations", "--history", user.resolve("absent.db").toString()), "does not exist");
        assertThat(Stores.contents(user)).isEqualTo(before);

        home.create();
        Files.writeString(home.config(), "{\"history\":{\"enabled\":false}}");
        assertFails(run("grants", "list", "1"), "switched off");
    }

    @Test
    void listsASlothStoreAndNamesWhatItSkips() throws IOException {
        String path = sloth().path().toString();

        Ran json = run("grants", "list", "--json", "--history", path);
        assertThat(json.status()).isZero();
        assertThat(json.out().lines()).hasSize(2).first().isEqualTo("{\"conversation\":10,\"allow\":[],\"deny\":[]}");
        assertThat(json.out()).doesNotContain("always");
        assertThat(json.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("conversation 10", "version 2"),
                        line -> assertThat(line).contains("conversation 1:", "allow entry 1 was skipped"));

        assertThat(withoutTimes(run("conversations", "--history", path))).isEqualTo("""
                ID  AGENT        ACTIVE            ALLOW  DENY  PROJECT  TITLE
                10  gaunt-sloth  0000-00-00 00:00  ?      ?     /b       -
                1   gaunt-sloth  0000-00-00 00:00  2      1     /a       Fix\\u{1B}[2J\\nit
                """);
        assertThat(withoutTimes(run("grants", "list", "--history", path))).isEqualTo("""
                ID  LIST   INDEX  GRANTED           COVERS
                1   allow  1      0000-00-00 00:00  The command ls
                1   allow  2      0000-00-00 00:00  The command make\\r
                1   deny   -      0000-00-00 00:00  The command rm
                """);
    }

    @Test
    void revokesInASlothStoreAndReportsAGrantThatIsBack() throws IOException {
        Stores stores = sloth();
        String path = stores.path().toString();
        String before = Stores.stored(stores.path(), 1).getFirst();
        assertFails(run("grants", "revoke", "1", "--index", "3", "--history", path), "has 2 allow grants");
        assertFails(run("grants", "revoke", "1", "--index", "0", "--history", path), "no index 0");
        assertFails(run("grants", "revoke", "10", "--all", "--history", path), "version 2");
        assertFails(run("grants", "revoke", "5", "--all", "--history", path), "no conversation 5");

        Ran ran = run("grants", "revoke", "1", "--index", "2", "--history", path);
        assertThat(ran.out()).isEqualTo("Revoked: The command make\\r\n");
        assertThat(ran.err()).contains("write them back");

        stores.write(1, before);
        assertThat(run("grants", "list", "1", "--history", path).err())
                .contains("a revoked grant is back: The command make");
        run("grants", "revoke", "1", "--all", "--history", path);
        assertThat(Stores.stored(stores.path(), 1))
                .hasSize(2)
                .allMatch(text -> text.contains("\"allow\":[7]") && text.contains("\"rm\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"grants", "grants revoke 1", "grants revoke --all", "grants revoke 1 --all --index 1"})
    void refusesACommandLineThatMakesNoSense(String line) {
        assertThat(run(line.split(" ")).status()).isEqualTo(2);
    }

    private Stores sloth() throws IOException {
        String document = "{\"version\":1,\"allow\":[7,%s,%s],\"deny\":[%s]}"
                .formatted(Stream.of("ls", "make\r", "rm")
                        .map(command -> Json.compact(
                                Stores.shell(command).withScope(Scope.ALWAYS).json()))
                        .toArray());
        return new Stores(user.resolve("sloth.db"), Stores.Layout.FOLDER)
                .add(1, "/a", document, "Fix\u001b[2J\nit")
                .add(10, "/b", "{\"version\":2}");
    }

    private void grant(ServedConsole served, SocketClient client, String agent, String session) throws IOException {
        client.send("POST", "/v1/calls", call(agent, session));
        served.answer(Answer.of(Choice.SESSION, Entry.of(Entry.Type.TOOL, Entry.Match.EXACT, "deploy")));
        client.receive();
    }

    private String call(String agent, String session) {
        ObjectNode request =
                Json.object().put("agent", agent).put("conversation", session).put("cwd", user.toString());
        request.putObject("call").put("name", "deploy").putObject("input");
        return Json.compact(request);
    }

    private static String withoutTimes(Ran ran) {
        return ran.out().replaceAll("2026-09-1\\d \\d\\d:\\d\\d", "0000-00-00 00:00");
    }

    private static void assertFails(Ran ran, String cause) {
        assertThat(ran.err()).contains(cause);
        assertThat(ran.status()).isEqualTo(1);
    }

    private Ran run(String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        var terminal = new Terminal(
                Programs.homeIn(user).environment(),
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(err));
        return new Ran(Cli.run(terminal, args), out.toString(), err.toString());
    }
}
