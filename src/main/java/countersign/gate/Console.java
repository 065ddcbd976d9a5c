package countersign.gate;

import countersign.gate.board.Board;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Database;
import countersign.history.db.Recovery;
import countersign.history.recording.ActivityLog;
import countersign.history.recording.Pruner;
import countersign.history.recording.Remasking;
import countersign.project.CheckedGrants;
import countersign.project.DigestKeyFile;
import countersign.project.Home;
import countersign.project.config.ConfigFile;
import countersign.project.lists.Projects;
import countersign.project.lists.UserLists;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The running console without its window and its socket: the gate and all that it needs, wired together. Only the code
 * that puts the program together sees it; every other class is given the parts that it uses.
 */
public final class Console implements AutoCloseable {
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private final Notices notices = new Notices(this::changed);
    private final Home home;
    private final ConfigFile config;
    private final Rules rules;
    private final Database database;
    private final ActivityLog activity;
    private final Pruner pruner;
    private final Remasking remasking;
    private final UserLists userLists;
    private final Projects projects;
    private final WaitingCalls waiting;
    private final Conversations conversations;

    private final Gate gate;
    private final Upkeep upkeep;
    private final Board board;
    private volatile Runnable raiser = () -> {};

    /** Never throws for a damaged or unwritable file: the notices say what is wrong. One console runs on a home. */
    public Console(Home home) {
        this.home = home;
        this.config = new ConfigFile(home, notices);

        var recovery = new Recovery(home.database(), config.get().history().isKept(home), notices);
        this.database = recovery.database();
        var keys = new DigestKeyFile(home, notices, true);
        var upgrade = new DigestUpgrade(keys, new CheckedGrants(home), database);
        this.projects = Projects.ofConsole(home, notices, upgrade::project);
        this.userLists = new UserLists(home, notices);
        this.rules = new Rules(home, config, userLists, projects, keys);
        if (config.get().history().enabled().isEmpty() && !Files.exists(home.database())) {
            notices.report("No history was started, because its setting in config.json cannot be read."
                    + " Session grants will not survive a restart.");
        }
        this.activity = new ActivityLog(database, notices);
        this.pruner = new Pruner(database, config::get, notices::report);
        pruner.start();

        this.waiting = new WaitingCalls(activity, this::changed);
        this.conversations = new Conversations(
                new ConversationTable(database), upgrade, projects, activity, notices, waiting, this::changed);

        this.remasking = new Remasking(database, rules.policy(), upgrade.maskedSince(), conversations::upgradeAll);
        this.gate = new Gate(rules, conversations, waiting, activity, notices, this::changed);
        this.upkeep = new Upkeep(recovery, conversations, config, userLists, keys, projects, notices);
        this.board = new Board(
                conversations, waiting, database.durable() ? home.folder().resolve("board.json") : null);
        watch(board::lookSoon);
    }

    /** Runs, on any thread, when the queue, the notices, a grant or a conversation's state changes; not for a covered call. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    /** Names what brings the window to the front. It is run on any thread. */
    public void onRaise(Runnable action) {
        raiser = action;
    }

    public void raise() {
        raiser.run();
    }

    public Home home() {
        return home;
    }

    public Gate gate() {
        return gate;
    }

    public Rules rules() {
        return rules;
    }

    public Levels levels() {
        return new Levels(config, this::changed);
    }

    public ConfigFile config() {
        return config;
    }

    public WaitingCalls waiting() {
        return waiting;
    }

    public Conversations conversations() {
        return conversations;
    }

    public Board board() {
        return board;
    }

    public UserLists userLists() {
        return userLists;
    }

    public Projects projects() {
        return projects;
    }

    public Notices notices() {
        return notices;
    }

    public Database database() {
        return database;
    }

    public ActivityLog activity() {
        return activity;
    }

    /** Releases every waiting call without allowing it, and lets no more wait. The socket can then be closed. */
    public void release() {
        waiting.close();
    }

    @Override
    public void close() {
        release();
        board.close();
        upkeep.close();
        pruner.close();
        remasking.close();
        activity.close();
        database.close();
    }

    private void changed() {
        watchers.forEach(Runnable::run);
    }
}
