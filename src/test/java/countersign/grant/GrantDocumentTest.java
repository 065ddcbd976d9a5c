package countersign.grant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.call.Hint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrantDocumentTest {
    private static final String ENTRY = "{\"type\":\"shell\",\"matcher\":\"exact\",\"pattern\":\"ls\"}";
    private static final Grant OTHER =
            Grant.of(Entry.of(Entry.Type.TOOL, Entry.Match.EXACT, "read"), Scope.SESSION, Instant.EPOCH);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{",
                "[]",
                "null",
                "{\"allow\":[%s]}",
                "{\"version\":2,\"allow\":[%s]}",
                "{\"version\":\"1\",\"allow\":[%s]}"
            })
    void whatIsUnreadableHoldsNoGrants(String stored) {
        Grants grants = read(stored.replace("%s", "{\"entry\":" + ENTRY + "}")).grants();

        assertThat(grants.isEmpty()).isTrue();
        assertThat(grants.problem()).contains("cannot be read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                                                               | must be an object
            {"type":"ship","matcher":"exact","pattern":"x"}                 | unknown type
            {"type":"shell","matcher":"exact"}                              | is missing
            {"type":"shell","matcher":"exact","pattern":1}                  | must be a string
            {"type":"shell","matcher":"exact","pattern":"x","until":1}      | has no key
            {"type":"shell","matcher":"exact","pattern":"x","host":"h"}     | only a tool
            {"type":"shell","matcher":"prefix","pattern":" "}               | at least one word
            {"type":"tool","matcher":"exact","pattern":"x","host":null}     | must not be null
            {"type":"tool","matcher":"prefix","pattern":"x"}                | has no matcher
            {"type":"tool","matcher":"hint","pattern":{}}                   | one or more hints
            {"type":"mcpTool","matcher":"exact","pattern":"x"}              | needs a "server"
            {"type":"call","matcher":"sha256","pattern":"abc"}              | 64 lowercase
            {"type":"path","matcher":"subtree","pattern":"src"}             | absolute
            """)
    void aMalformedEntryIsSkippedAlone(String entry, String cause) {
        Grants grants = read("{\"version\":1,\"allow\":[{\"entry\":%s},{\"entry\":%s}]}".formatted(entry, ENTRY))
                .grants();

        assertThat(grants.on(Side.ALLOW))
                .extracting(grant -> grant.entry().pattern())
                .containsExactly("ls");
        assertThat(((Member.Skipped) grants.allow().getFirst()).cause()).contains(cause);
    }

    @Test
    void everyScopeLoadsAsSession() {
        GrantDocument document = read("{\"version\":1,\"deny\":[{\"entry\":" + ENTRY + ",\"scope\":\"always\"}]}");

        assertThat(document.loaded(Side.DENY))
                .extracting(grant -> grant.json().get("scope").stringValue())
                .containsExactly("session");
    }

    @Test
    void anEditKeepsWhatItDoesNotUnderstand() {
        String stored =
                "{\"version\":1,\"x\":1.50,\"allow\":[[7],{\"entry\":" + ENTRY + ",\"note\":\"mine\"}],\"deny\":[]}";
        Change add = new Change.Add(Side.ALLOW, OTHER);

        String added = read(stored).with(List.of(add)).write();

        assertThat(read(added).with(List.of(add.inverse())).write()).isEqualTo(stored);
    }

    @Test
    void aRevokeTakesEveryCopy() {
        GrantDocument twice = read("{\"version\":1,\"allow\":[{\"entry\":%s},{\"entry\":%s}]}".formatted(ENTRY, ENTRY));

        assertThat(twice.with(List.of(new Change.Remove(
                                Side.ALLOW, twice.grants().allow().getFirst())))
                        .write())
                .isNull();
    }

    @Test
    void anEditNeverRevivesARevokedGrant() {
        assertThatThrownBy(() -> read(null).with(List.of(new Change.Replace(Side.ALLOW, OTHER, OTHER))))
                .isInstanceOf(StoreFailure.class);
    }

    @Property(seed = "1")
    void grantsComeBackAsWrittenAndLeaveNullBehind(@ForAll("entries") List<Entry> entries, @ForAll boolean allow) {
        Side side = allow ? Side.ALLOW : Side.DENY;
        List<Change> changes = entries.stream()
                .<Change>map(entry -> new Change.Add(side, Grant.of(entry, Scope.SESSION, Instant.EPOCH)))
                .toList();

        String written = read(null).with(changes).write();
        GrantDocument back = read(written == null ? null : new String(written.getBytes(UTF_8), UTF_8));

        assertThat(back.grants().on(side).stream().map(Grant::entry).toList())
                .isEqualTo(entries.stream().distinct().toList());
        assertThat(back.with(changes.stream().map(Change::inverse).toList()).write())
                .isNull();
    }

    @Provide
    Arbitrary<List<Entry>> entries() {
        return Arbitraries.strings()
                .withChars("a *\"\\\n\0é\ud800")
                .ofMinLength(1)
                .ofMaxLength(6)
                .flatMap(text -> Arbitraries.of(
                        Entry.of(Entry.Type.SHELL, Entry.Match.GLOB, text),
                        Entry.of(Entry.Type.CALL, Entry.Match.EXACT, text),
                        new Entry(Entry.Type.MCP_TOOL, Entry.Match.EXACT, text, Map.of(), text, text, true),
                        new Entry(
                                Entry.Type.TOOL, Entry.Match.HINT, "", Map.of(Hint.READ_ONLY, true), null, text, null)))
                .list()
                .ofMaxSize(6);
    }

    private static GrantDocument read(String stored) {
        return GrantDocument.read(stored, Dialect.COUNTERSIGN);
    }

    @Test
    void somethingOtherThanAListOutlivesTheLastGrant() {
        GrantDocument document = GrantDocument.read("""
                {"version":1,"allow":{"later":1},"deny":[{"entry":{"type":"tool","matcher":"exact","pattern":"a"}}]}""", Dialect.COUNTERSIGN);

        GrantDocument emptied = document.with(
                List.of(new Change.Remove(Side.DENY, document.grants().deny().getFirst())));

        assertThat(emptied.write()).isEqualTo("{\"version\":1,\"allow\":{\"later\":1},\"deny\":[]}");
    }
}
