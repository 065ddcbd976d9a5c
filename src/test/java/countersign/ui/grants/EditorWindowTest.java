package countersign.ui.grants;

import countersign.call.ConversationId;
import countersign.editor.Item;
import countersign.effect.EffectKind;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.ui.WindowTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.ListView;

/** What the tests of the editor's screens share: ways to store grants and to read the list. */
abstract class EditorWindowTest extends WindowTest {
    static final ConversationId ID = new ConversationId("claude", "first");

    static Entry exact(String command) {
        return Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, command);
    }

    static Entry prefix(String words) {
        return Entry.of(Entry.Type.SHELL, Entry.Match.PREFIX, words);
    }

    static Entry effect(EffectKind kind) {
        return Entry.ofEffect(kind, null, null);
    }

    static Entry mcp(String tool) {
        return new Entry(Entry.Type.MCP_TOOL, Entry.Match.EXACT, tool, Map.of(), "github", null, null);
    }

    static List<Entry> entries(GrantStore store, Side side) {
        return store.read().on(side).stream().map(Grant::entry).toList();
    }

    GrantStore lists() {
        return console().projects().at(project);
    }

    void store(GrantStore store, Side side, Entry... entries) {
        store(store, side, Instant.now(), entries);
    }

    void store(GrantStore store, Side side, Instant made, Entry... entries) {
        console()
                .gate()
                .edit(
                        store,
                        Stream.of(entries)
                                .<Change>map(entry -> new Change.Add(side, Grant.of(entry, Scope.ALWAYS, made)))
                                .toList());
    }

    ListView<Item> list() {
        return robot.lookup("#grants").queryListView();
    }

    void awaitListed(String... patterns) {
        until(() -> patterns(list().getItems()).equals(List.of(patterns)));
    }

    void awaitSelected(String... patterns) {
        until(() -> patterns(list().getSelectionModel().getSelectedItems()).equals(List.of(patterns)));
    }

    private static List<String> patterns(List<Item> items) {
        return items.stream().map(item -> item.grant().entry().pattern()).toList();
    }
}
