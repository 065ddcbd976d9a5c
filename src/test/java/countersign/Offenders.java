package countersign;

import countersign.call.ConversationId;
import countersign.editor.Edit;
import countersign.editor.Editor;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Conversation;
import countersign.gate.Gate;
import countersign.gate.Levels;
import countersign.gate.Pending;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Sql;
import countersign.project.Home;
import countersign.project.config.Config;
import countersign.project.config.ConfigFile;
import countersign.project.config.Level;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What no route or command may do, for {@link ArchitectureTest} to find. Never run. */
final class Offenders {
    private Offenders() {}

    record ByAnswer(Gate gate, Pending call) {
        Runnable later() {
            return () -> gate.answer(call, Answer.of(Choice.ALWAYS));
        }
    }

    record ByEdit(Gate gate) {
        BiConsumer<GrantStore, List<Change>> later() {
            return gate::edit;
        }
    }

    record ByAnyStore(GrantStore store, Change change) {
        void run() {
            store.apply(List.of(change.inverse()));
        }
    }

    record ByTurn(Conversation conversation, Grant grant) {
        void run() {
            conversation.turn().grant(List.of(grant));
        }
    }

    record ByTable(ConversationTable table, ConversationId id, Grant grant) {
        void run() {
            table.change(id, Path.of("/"), List.of(new Change.Add(Side.ALLOW, grant)));
        }
    }

    record ByConfig(ConfigFile config) {
        void run() {
            config.edit(json -> json.putObject("approvals"));
        }
    }

    record BySetting(Levels setting) {
        void run() {
            setting.set("claude", Level.FOLLOW);
        }
    }

    record ByEditor(Editor editor, Edit edit) {
        void run() {
            editor.apply(edit);
        }
    }

    record ByFile(Home home) {
        void run() {
            Config.file(home.config()).update(_ -> Optional.of(Json.object()));
        }
    }

    record BySql(Sql sql) {
        void run() {
            sql.update("UPDATE conversations SET grants = NULL");
        }
    }
}
