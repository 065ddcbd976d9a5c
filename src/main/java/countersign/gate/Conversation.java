package countersign.gate;

import static java.util.Objects.requireNonNullElse;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Site;
import countersign.gate.board.Progress;
import countersign.history.conversations.Titles;
import countersign.project.lists.ProjectLists;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the running console knows of one conversation. Its plain getters never touch the disk. */
public final class Conversation {

    private final ConversationId id;

    private final ConversationGrants grants;
    private final RecentCalls recent = new RecentCalls();
    private final Progress progress = new Progress();
    private volatile ProjectLists project;
    private volatile boolean placed;
    private volatile @Nullable String title;
    private volatile @Nullable String prompt;
    private volatile @Nullable Site lastSite;
    private boolean seenUnattended;
    private @Nullable Instant heard;
    private @Nullable String turnId;
    private ToolGrantSet turn = new ToolGrantSet();

    Conversation(ConversationId id, ProjectLists project, ConversationGrants grants) {
        this.id = id;
        this.project = project;
        this.grants = grants;
    }

    public ConversationId id() {
        return id;
    }

    public ProjectLists project() {
        return project;
    }

    public ConversationGrants grants() {
        return grants;
    }

    /** The first prompt, masked; null if none was seen. */
    public @Nullable String title() {
        return title;
    }

    /** The latest prompt, masked; null if this run has seen none. It is not stored. */
    public @Nullable String prompt() {
        return prompt;
    }

    public String label() {
        return Titles.label(title, id);
    }

    public synchronized ToolGrantSet turn() {
        return turn;
    }

    public boolean isLive() {
        return progress.known(Instant.now()).isPresent();
    }

    public Site site(Path cwd) {
        Site site = lastSite;
        if (site == null || !site.cwd().equals(cwd)) {
            lastSite = site = Checkout.site(project.root(), cwd);
        }
        return site;
    }

    /** False while the database could not say which project the conversation began in. */
    boolean isPlaced() {
        return placed;
    }

    void place(ProjectLists home) {
        project = home;
        lastSite = null;
        placed = true;
    }

    /** Returns whether the conversation was away until now. */
    synchronized boolean hear() {
        boolean away = heard == null;
        heard = Instant.now();
        return away;
    }

    /** True once in each run of the console, so that the person is told once. */
    synchronized boolean firstUnattended() {
        boolean first = !seenUnattended;
        seenUnattended = true;
        return first;
    }

    synchronized Instant lastHeard() {
        return requireNonNullElse(heard, Instant.EPOCH);
    }

    synchronized void end() {
        heard = null;
        startTurn(null);
        progress.end();
    }

    void forget() {
        grants.dropUnsaved();
        title = null;
        prompt = null;
        recent.clear();
        end();
    }

    void prompted(String masked) {
        prompt = masked;
    }

    void offerTitle(@Nullable String offered) {
        if (title == null) {
            title = offered;
        }
    }

    synchronized void startTurn(@Nullable String next) {
        turn.end();
        turn = new ToolGrantSet();
        turnId = next;
    }

    /** The grant set of the call's turn, which this may start; null if the call has no turn. */
    synchronized @Nullable ToolGrantSet enter(Turn of) {
        if (of instanceof Turn.Named(String named) && !named.equals(turnId)) {
            startTurn(named);
        }
        return of instanceof Turn.Unknown ? null : turn;
    }

    public Progress progress() {
        return progress;
    }

    RecentCalls recent() {
        return recent;
    }
}
