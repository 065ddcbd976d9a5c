package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.policy.Policy;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ToolGrantSetTest {
    private static final ToolCall READ = new ToolCall("read", Json.parse("{\"path\":\"a\",\"mode\":1}"));
    private final ToolGrantSet set = new ToolGrantSet();

    @Test
    void anExactKeyCoversItsCallInAnyOrderAndNoOther() {
        set.grant(List.of(grant(Entry.Type.CALL, READ.keys().call())));

        assertThat(covers(new ToolCall("read", Json.parse("{\"mode\":1,\"path\":\"a\"}"))))
                .isTrue();
        assertThat(covers(new ToolCall("read", Json.parse("{\"mode\":2,\"path\":\"a\"}"))))
                .isFalse();
        assertThat(covers(new ToolCall(READ.keys().call(), Json.object()))).isFalse();
    }

    @Test
    void aToolKeyCoversAnyInputOfThatTool() {
        set.grant(List.of(grant(Entry.Type.TOOL, "read")));

        assertThat(covers(READ)).isTrue();
        assertThat(covers(new ToolCall("reader", Json.object()))).isFalse();
    }

    @Test
    void aToolNamedLikeAnExactKeyDoesNotGrantThatCall() {
        set.grant(List.of(grant(Entry.Type.TOOL, READ.keys().call())));

        assertThat(covers(READ)).isFalse();
    }

    @Test
    void listsEachKeyOnceInOrderAndIgnoresEmptyOnes() {
        set.grant(List.of());
        set.grant(Stream.of("b", "", "a", "b")
                .map(key -> grant(Entry.Type.TOOL, key))
                .toList());

        assertThat(set.size()).isEqualTo(2);
        assertThat(set.list()).extracting(grant -> grant.entry().pattern()).containsExactly("b", "a");
    }

    @Test
    void holdsNothingOnceOver() {
        set.grant(List.of(grant(Entry.Type.TOOL, "read")));
        set.end();
        set.grant(List.of(grant(Entry.Type.TOOL, "read")));

        assertThat(covers(READ)).isFalse();
    }

    private boolean covers(ToolCall call) {
        Path project = Path.of("/project");
        return set.covers(new Subject(call, new Site(project, List.of(project))), new Policy(List.of(), Map.of()));
    }

    private static Grant grant(Entry.Type type, String key) {
        return Grant.of(Entry.of(type, Entry.Match.EXACT, key), Scope.SESSION, Instant.EPOCH);
    }
}
