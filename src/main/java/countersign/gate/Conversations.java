package countersign.gate;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.gate.board.AgentProcess;
import countersign.gate.board.Doing;
import countersign.gate.board.Progress;
import countersign.gate.board.TerminalWait;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationDocuments;
import countersign.history.conversations.ConversationTable;
import countersign.history.conversations.Titles;
import countersign.history.recording.ActivityLog;
import countersign.history.recording.Event;
import countersign.project.lists.Projects;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conversations that this run of the console has met, and the turns of their lives. */
public final class Conversations {

    /** Beyond this many, the longest idle are forgotten; their grants come back from the database. */
    private static final int MAX_OPEN = 2048;

    private final ConversationTable table;
    private final DigestUpgrade upgrade;
    private final Projects projects;
    private final ActivityLog activity;
    private final Notices notices;
    private final WaitingCalls waiting;
    private final Runs runs;
    private final Runnable changed;
    private final Map<ConversationId, Conversation> open = new ConcurrentHashMap<>();
    /** Keeps a late save from bringing back a conversation that is being deleted. */
    private final Object saving = new Object();

    Conversations(
            ConversationTable table,
            DigestUpgrade upgrade,
            Projects projects,
            ActivityLog activity,
            Notices notices,
            WaitingCalls waiting,
            Runnable changed) {
        this.table = table;
        this.upgrade = upgrade;
        this.projects = projects;
        this.activity = activity;
        this.notices = notices;
        this.waiting = waiting;
        this.runs = new Runs(waiting, activity, notices, this::find);
        this.changed = changed;
    }

    /** The agent opened the conversation: a new one, or an old one again. Whatever turn was running is over. */
    public void started(ConversationId id, Path cwd) {
        find(id).ifPresent(Conversation::end);
        note(hear(id, cwd), null);
    }

    /** The first prompt becomes the title. It is null when the agent prompted itself. */
    public void turnStarted(ConversationId id, Path cwd, @Nullable String turn, @Nullable String prompt) {
        Conversation conversation = hear(id, cwd);
        conversation.startTurn(turn);
        conversation.progress().become(Doing.WORKING, Instant.now());
        Optional<String> line = Titles.of(prompt);
        line.ifPresent(conversation::prompted);
        entitle(conversation, line.orElse(null));
    }

    /** Gives the conversation a title if it has none. */
    public void titled(ConversationId id, Path cwd, String title) {
        Conversation conversation = hear(id, cwd);
        if (conversation.title() == null) {
            entitle(conversation, Titles.of(title).orElse(null));
        }
    }

    /** The agent stopped waiting for this conversation's calls, although their connections may still be open. */
    public void interrupted(ConversationId id) {
        find(id).ifPresent(conversation -> conversation.progress().endTurn(Doing.INTERRUPTED, Instant.now()));
        withdraw(id, "The agent was interrupted before an answer.");
    }

    /** The turn is over, and the agent waits for the next prompt. */
    public void finished(ConversationId id, Path cwd) {
        Progress progress = hear(id, cwd).progress();
        Doing doing = progress.state(Instant.now()).doing();
        // Some agents say so twice, or after an interruption too.
        if (doing != Doing.INTERRUPTED && doing != Doing.FINISHED) {
            progress.become(Doing.FINISHED, Instant.now());
        }
    }

    /** The agent is at work, with no new turn: its terminal has been answered, or a subagent of its is still busy. */
    public void working(ConversationId id, Path cwd) {
        hear(id, cwd).progress().become(Doing.WORKING, Instant.now());
    }

    /** A prompt that is told without its call, while a card of the conversation waits, is that card's twin. */
    public void waitsInTerminal(ConversationId id, Path cwd, TerminalWait wait) {
        Progress progress = hear(id, cwd).progress();
        if (wait.kind() != Doing.PROMPT
                || wait.tool() != null
                || waiting.list().stream()
                        .noneMatch(pending -> pending.request().conversation().equals(id))) {
            progress.await(wait);
        }
    }

    /** The prompt in the terminal is about this shell command. An agent may tell of a yes only when the command is over. */
    public void promptIsFor(ConversationId id, String command) {
        find(id).ifPresent(conversation -> conversation.progress().promptIsFor(command));
    }

    /** The conversation ends when this process does. */
    public void runsIn(ConversationId id, AgentProcess process) {
        find(id).filter(Conversation::isLive)
                .ifPresent(conversation -> conversation.progress().runIn(process));
    }

    /** Names the agent's transcript, which shows the ends of turns that no event tells. */
    public void writesTo(ConversationId id, Path transcript) {
        find(id).ifPresent(conversation -> conversation.progress().writeTo(transcript));
    }

    public Runs runs() {
        return runs;
    }

    public void ended(ConversationId id) {
        interrupted(id);
        find(id).ifPresent(Conversation::end);
        changed.run();
    }

    /**
     * Erases the conversation's record and its grants, and refuses its waiting calls. If its agent goes on, that is a
     * new conversation. Throws {@link StoreFailure}, with nothing changed, if the database cannot be written.
     */
    public void delete(ConversationId id) {
        activity.forget(id, () -> {
            synchronized (saving) {
                table.delete(id);
                find(id).ifPresent(Conversation::forget);
            }
            withdraw(id, "The conversation was deleted before an answer.");
        });
        notices.list().stream()
                .filter(notice -> notice instanceof Notice.Restored restored
                        && restored.conversation().equals(id))
                .forEach(notices::dismiss);
        changed.run();
    }

    /** The conversation if this run has met it. Never touches the disk. */
    public Optional<Conversation> find(ConversationId id) {
        return Optional.ofNullable(open.get(id));
    }

    /**
     * The conversation, loaded if need be, without counting it as live.
     *
     * @param cwd decides the project of a conversation that is new
     */
    public Conversation get(ConversationId id, Path cwd) {
        Conversation known = open.get(id);
        if (known != null) {
            if (!known.isPlaced()) {
                placeLate(known);
            }
            return known;
        }
        forgetIdle();
        Conversation loaded = load(id, cwd);
        return requireNonNullElse(open.putIfAbsent(id, loaded), loaded);
    }

    Conversation hear(ConversationId id, Path cwd) {
        Conversation conversation = get(id, cwd);
        conversation.progress().hear(cwd, Instant.now());
        if (conversation.isPlaced() && conversation.hear()) {
            announce(conversation);
        }
        return conversation;
    }

    /** One that this run has met was upgraded as it was loaded. */
    void upgrade(ConversationDocuments.Row row) {
        if (!open.containsKey(row.summary().id())) {
            upgrade.conversation(
                    row.summary().id(), row.summary().project(), row.document().grants());
        }
    }

    /** Returns whether none is left that needs it. */
    boolean upgradeAll(Stream<ConversationDocuments.Row> rows) {
        rows.forEach(this::upgrade);
        return !upgrade.isUnfinished();
    }

    public Collection<Conversation> all() {
        return open.values();
    }

    boolean hasUnsaved() {
        return documents().anyMatch(ConversationGrants::hasUnsaved);
    }

    /** Throws {@link StoreFailure} if the database still will not take the changes. */
    void saveUnsaved() {
        synchronized (saving) {
            documents().forEach(ConversationGrants::save);
        }
    }

    void keepRefusals() {
        documents().forEach(ConversationGrants::keepRefusals);
    }

    private Stream<ConversationGrants> documents() {
        return open.values().stream().map(Conversation::grants);
    }

    private void entitle(Conversation conversation, @Nullable String masked) {
        conversation.offerTitle(masked);
        note(conversation, conversation.title());
    }

    private void withdraw(ConversationId id, String reason) {
        waiting.endAll(
                pending -> pending.request().conversation().equals(id),
                _ -> new Outcome(Outcome.Decision.DENY, Outcome.By.WITHDRAWN, reason));
    }

    private void announce(Conversation conversation) {
        Grants grants = conversation.grants().read();
        List<Grant> allow = grants.on(Side.ALLOW);
        List<Grant> deny = grants.on(Side.DENY);
        if (grants.problem() != null) {
            notices.report("“" + conversation.label() + "” came back without its grants. " + grants.problem());
        } else if (!allow.isEmpty() || !deny.isEmpty()) {
            notices.post(new Notice.Restored(conversation.id(), conversation.label(), allow, deny));
        }
    }

    private void note(Conversation conversation, @Nullable String title) {
        activity.add(new Event.Seen(conversation.id(), conversation.project().root(), Instant.now(), title));
        changed.run();
    }

    private Conversation load(ConversationId id, Path cwd) {
        try {
            Optional<ConversationTable.Stored> stored = table.find(id);
            if (stored.isPresent()
                    && upgrade.conversation(
                            id, stored.get().project(), stored.get().document().grants())) {
                stored = table.find(id);
            }
            Conversation conversation = blank(
                    id,
                    stored.map(ConversationTable.Stored::project)
                            .orElseGet(() -> Checkout.around(cwd).project()));
            conversation.grants().adopt(stored);
            place(conversation, stored);
            mendMoves(conversation);
            return conversation;
        } catch (StoreFailure e) {
            // Its grants meet the same failure, and have every call asked with the cause.
            return blank(id, Checkout.around(cwd).project());
        }
    }

    /** A move that was cut short left the very same grant in both places. It stays in the project. */
    private void mendMoves(Conversation conversation) {
        List<Grant> own = conversation.grants().read().on(Side.ALLOW);
        if (own.isEmpty()) {
            return;
        }
        Map<Entry, Grant> shared = new HashMap<>();
        conversation.project().read().on(Side.ALLOW).forEach(grant -> shared.put(grant.entry(), grant));
        List<Grant> twins = own.stream()
                .filter(grant -> shared.containsKey(grant.entry())
                        && grant.withScope(Scope.ALWAYS).equals(shared.get(grant.entry())))
                .toList();
        try {
            if (!twins.isEmpty()) {
                conversation.grants().revoke(twins);
            }
        } catch (StoreFailure e) {
            // The change holds, and is saved as soon as it can be.
        }
    }

    private Conversation blank(ConversationId id, Path root) {
        return new Conversation(id, projects.at(root), new ConversationGrants(table, id, root));
    }

    private void placeLate(Conversation conversation) {
        try {
            place(conversation, table.find(conversation.id()));
        } catch (StoreFailure e) {
            // The next call tries again.
        }
    }

    private void place(Conversation conversation, Optional<ConversationTable.Stored> stored) {
        stored.ifPresent(row -> conversation.offerTitle(row.title()));
        conversation.place(stored.map(row -> projects.at(row.project())).orElse(conversation.project()));
    }

    private synchronized void forgetIdle() {
        if (open.size() < MAX_OPEN) {
            return;
        }
        Set<ConversationId> asking = waiting.list().stream()
                .map(pending -> pending.request().conversation())
                .collect(Collectors.toSet());
        open.values().stream()
                .filter(idle -> !asking.contains(idle.id()) && !idle.grants().hasUnsaved())
                .map(idle -> Map.entry(idle.lastHeard(), idle.id()))
                .sorted(Map.Entry.comparingByKey())
                .limit(MAX_OPEN / 4)
                .forEach(idle -> open.remove(idle.getValue()));
    }
}
