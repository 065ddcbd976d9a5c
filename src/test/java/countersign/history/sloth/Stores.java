package countersign.history.sloth;

import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.history.db.Sql;
import countersign.text.Json;
import countersign.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sqlite.SQLiteConfig;

/** Builds Gaunt Sloth stores, and plays the other program that writes to them. */
public final class Stores {
    public enum Layout {
        TURNS_ONLY,
        OLD_FILE,
        FILE,
        FOLDER
    }

    private static final Instant GRANTED = Instant.parse("2026-09-11T09:03:00Z");
    private static final String TURN =
            "id INTEGER PRIMARY KEY, ts TEXT NOT NULL, project TEXT, command TEXT, model TEXT,"
                    + " prompt TEXT, response TEXT, tokens_input INTEGER, tokens_output INTEGER, cost_usd REAL, tools TEXT, duration_ms INTEGER";
    private static final String CONVERSATION =
            "id INTEGER PRIMARY KEY, started_ts TEXT NOT NULL, project TEXT, command TEXT, model TEXT";
    private static final String LATER = ", thread_id TEXT, grants TEXT, run_id TEXT, origin TEXT";

    private final Path path;
    private final Layout layout;

    public Stores(Path path, Layout layout) throws IOException {
        this.path = path;
        this.layout = layout;
        if (layout == Layout.FOLDER) {
            Files.createDirectories(path.resolve("threads"));
        }
        String turns = "CREATE TABLE sessions (" + TURN + ", conversation_id INTEGER);";
        try (Sql sql = connect(index())) {
            sql.script(
                    switch (layout) {
                        case TURNS_ONLY -> "CREATE TABLE sessions (" + TURN + ")";
                        case OLD_FILE -> turns + "CREATE TABLE conversations (" + CONVERSATION + ")";
                        case FILE -> turns + "CREATE TABLE conversations (" + CONVERSATION + LATER + ")";
                        case FOLDER ->
                            turns + "CREATE TABLE conversations (" + CONVERSATION + LATER + ", home_thread TEXT);"
                                    + "CREATE INDEX idx_sessions_conversation_id ON sessions (conversation_id);"
                                    + "PRAGMA user_version = 1";
                    });
        }
    }

    public Path path() {
        return path;
    }

    public Path index() {
        return layout == Layout.FOLDER ? path.resolve("index.db") : path;
    }

    public Path record(long id) {
        return path.resolve("threads/h-" + Sha256.of("legacy-conversation-" + id) + ".db");
    }

    /** Adds a conversation with a turn for each prompt, a minute apart. */
    public Stores add(long id, String project, String grants, String... prompts) {
        String started = "2026-09-11T09:00:00.000Z";
        try (Sql sql = connect(index())) {
            if (layout != Layout.TURNS_ONLY) {
                sql.update(
                        "INSERT INTO conversations (id, started_ts, project, command) VALUES (?, ?, ?, 'code')",
                        id,
                        started,
                        project);
            }
            for (int i = 0; i < prompts.length; i++) {
                sql.update(
                        "INSERT INTO sessions (ts, project, command, prompt, response, tools) VALUES (?, ?, 'code', ?, 'Done.', '[\"read_file\"]')",
                        Instant.parse(started).plusSeconds(60L * (i + 1)).toString(),
                        project,
                        prompts[i]);
                if (layout != Layout.TURNS_ONLY) {
                    sql.update("UPDATE sessions SET conversation_id = ? WHERE id = last_insert_rowid()", id);
                }
            }
            if (layout == Layout.FOLDER) {
                String thread = "legacy-conversation-" + id;
                sql.update(
                        "UPDATE conversations SET home_thread = ?, run_id = ? WHERE id = ?", thread, "run-" + id, id);
                try (Sql record = connect(record(id))) {
                    record.script("CREATE TABLE thread_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);"
                            + "CREATE TABLE conversation_records (" + CONVERSATION + LATER
                            + "); PRAGMA user_version = 1");
                    record.update("INSERT INTO thread_meta VALUES ('thread_id', ?)", thread);
                    record.update(
                            "INSERT INTO conversation_records (id, started_ts, run_id) VALUES (?, ?, ?)",
                            id,
                            started,
                            "run-" + id);
                }
            }
        }
        if (layout == Layout.FILE || layout == Layout.FOLDER) {
            write(id, grants);
        }
        return this;
    }

    /** Fills an empty store quickly. Each conversation has five turns, and every other one a grant. */
    public Stores fill(int conversations, String project) throws IOException {
        add(1, project, null, "Look at the failing test of the checkout, and tell me why it fails. ".repeat(3));
        String numbers = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) ";
        String grants = allowing("make build");
        try (Sql sql = connect(index())) {
            sql.update(
                    numbers + "INSERT INTO sessions (ts, project, command, prompt, response, tools)"
                            + " SELECT ts, project, command, prompt || i, printf('%.1000c', 'x'), tools FROM n, sessions",
                    layout == Layout.TURNS_ONLY ? conversations : 5 * conversations);
            if (layout != Layout.TURNS_ONLY) {
                sql.update("UPDATE sessions SET conversation_id = (id + 4) / 5");
                sql.update(
                        numbers + "INSERT INTO conversations (id, started_ts, project, command)"
                                + " SELECT i, started_ts, project, command FROM n, conversations",
                        conversations);
            }
            if (layout == Layout.FILE || layout == Layout.FOLDER) {
                sql.update("UPDATE conversations SET grants = ? WHERE id % 2 = 0", grants);
            }
            if (layout == Layout.FOLDER) {
                sql.update(
                        "UPDATE conversations SET home_thread = 'legacy-conversation-' || id, run_id = 'run-' || id");
            }
        }
        for (long id = 2; layout == Layout.FOLDER && id <= conversations; id++) {
            try (Sql sql = connect(Files.copy(record(1), record(id)))) {
                sql.script("PRAGMA journal_mode = OFF");
                sql.update("UPDATE thread_meta SET value = 'legacy-conversation-' || ?", id);
                sql.update(
                        "UPDATE conversation_records SET id = ?1, run_id = 'run-' || ?1, grants = ?2",
                        id,
                        id % 2 == 0 ? grants : null);
            }
        }
        return age();
    }

    /** Makes every file look as if it was written long ago. */
    public Stores age() throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.from(GRANTED));
            }
        }
        return this;
    }

    /** Replaces the whole document, as a running Gaunt Sloth does. */
    public void write(long id, Object grants) {
        run(index(), "UPDATE conversations SET grants = ? WHERE id = ?", grants, id);
        if (layout == Layout.FOLDER) {
            run(record(id), "UPDATE conversation_records SET grants = ?", grants);
        }
    }

    public static void run(Path file, String statement, Object... values) {
        try (Sql sql = connect(file)) {
            sql.update(statement, values);
        }
    }

    public static Sql connect(Path file) {
        var config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        return new Sql(Sql.uri(file), file.toString(), config);
    }

    /** The text of every copy of a conversation's grants, found without the code under test. */
    public static List<String> stored(Path store, long id) throws IOException {
        List<String> copies = new ArrayList<>();
        try (Stream<Path> files = Files.walk(store)) {
            for (Path file : files.filter(found -> found.toString().endsWith(".db") && Files.isRegularFile(found))
                    .sorted()
                    .toList()) {
                String table = file.getParent().endsWith("threads") ? "conversation_records" : "conversations";
                try (Sql sql = connect(file)) {
                    copies.addAll(
                            sql.list("SELECT grants FROM " + table + " WHERE id = ?", row -> row.getString(1), id));
                }
            }
        }
        return copies;
    }

    /** A digest of every file under the folder. */
    public static Map<Path, String> contents(Path folder) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                contents.put(
                        file,
                        Files.isDirectory(file) ? "" : Sha256.of(HexFormat.of().formatHex(Files.readAllBytes(file))));
            }
        }
        return contents;
    }

    public static Grant shell(String command) {
        return Grant.of(Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, command), Scope.SESSION, GRANTED);
    }

    /** A document that allows these commands. */
    public static String allowing(String... commands) {
        return Stream.of(commands)
                .map(command -> Json.compact(shell(command).json()))
                .collect(Collectors.joining(",", "{\"version\":1,\"allow\":[", "],\"deny\":[]}"));
    }
}
