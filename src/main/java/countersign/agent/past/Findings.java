package countersign.agent.past;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.history.recording.ImportWriter;
import countersign.history.recording.PastCall;
import countersign.history.recording.PastEnding;
import countersign.text.BadInput;
import countersign.text.Visible;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a reader finds in one transcript. A call is held until its result comes. A file that has grown is read from its
 * start again, for the sake of its context, and only what its new lines tell is written.
 */
public final class Findings {
    /** Calls whose results never came must not pile up. */
    private static final int MAX_OPEN = 256;

    private static final int MAX_SUBAGENT = 60;
    private static final String USUAL_TIME = "0000-00-00T00:00:00.000Z";
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    /** The lines of one conversation. A file may begin with those of the one that it was resumed from. */
    private static final class Stretch {
        final ConversationId id;
        final Path project;
        final Instant first;
        Instant last;
        boolean isNew;

        @Nullable
        String prompt;

        Stretch(ConversationId id, Path project, Instant first) {
            this.id = id;
            this.project = project;
            this.first = first;
            this.last = first;
        }
    }

    private record Open(PastCall call, Path project, boolean isNew) {}

    private final String agent;
    private final ImportWriter writer;
    private final SequencedMap<String, Open> open = new LinkedHashMap<>();
    private @Nullable Stretch stretch;
    private Instant now = Instant.EPOCH;
    private @Nullable String title;
    private boolean newLine;
    private long unclear;

    Findings(String agent, ImportWriter writer) {
        this.agent = agent;
        this.writer = writer;
    }

    /** The line belongs to this conversation. It comes before whatever else is said of the line. */
    public void at(String session, Path cwd, String timestamp) {
        now = time(timestamp);
        Stretch current = stretch;
        if (current == null || !current.id.session().equals(session)) {
            var id = new ConversationId(agent, session);
            endStretch();
            stretch = current = new Stretch(id, writer.projectOf(id, cwd), now);
        }
        current.last = now.isAfter(current.last) ? now : current.last;
        current.isNew |= newLine;
    }

    public boolean wantsPrompt() {
        return stretch != null && stretch.prompt == null;
    }

    /** The first that is not blank is the title, unless one is chosen. */
    public void prompt(String text) {
        if (stretch != null && stretch.prompt == null && !text.isBlank()) {
            stretch.prompt = text;
        }
    }

    /** What the person or the agent chose to call the conversation. The last counts. */
    public void title(String text) {
        title = text.isBlank() ? title : text;
    }

    public void called(String id, ToolCall call, Path cwd, @Nullable String subagent) {
        if (stretch == null || id.length() > PastCall.MAX_ID) {
            throw new BadInput("a call has no conversation, or no proper id");
        }
        String who = subagent == null ? null : Visible.line(subagent, MAX_SUBAGENT);
        var past = new PastCall(stretch.id, id, now, cwd, call, who, PastEnding.UNTOLD, null);
        write(open.put(id, new Open(past, stretch.project, newLine)));
        if (open.size() > MAX_OPEN) {
            write(open.pollFirstEntry().getValue());
        }
    }

    public void ended(String id, PastEnding ending) {
        Open call = open.remove(id);
        if (call != null) {
            write(new Open(call.call().ended(ending, now), call.project(), newLine));
        }
    }

    /** A script made calls whose input only running it would tell. */
    public void unclear(int calls) {
        unclear += newLine ? calls : 0;
    }

    long unclear() {
        return unclear;
    }

    void nextLine(boolean isNew) {
        newLine = isNew;
    }

    void finish() {
        open.values().forEach(this::write);
        endStretch();
    }

    private void endStretch() {
        Stretch ended = stretch;
        if (ended == null) {
            return;
        }
        if (ended.isNew) {
            writer.seen(ended.id, ended.project, ended.first, ended.last);
        }
        String name = title == null ? ended.prompt : title;
        if (name != null) {
            writer.entitle(ended.id, name, title != null);
        }
        title = null;
    }

    private void write(@Nullable Open call) {
        if (call != null && call.isNew()) {
            writer.add(call.call(), call.project());
        }
    }

    /** Nearly every line has a time, and {@link Instant#parse} takes a twentieth of an import. */
    private static boolean isUsual(String text) {
        boolean fits = text.length() == USUAL_TIME.length();
        for (int i = 0; fits && i < text.length(); i++) {
            char c = text.charAt(i);
            fits = USUAL_TIME.charAt(i) == '0' ? c >= '0' && c <= '9' : c == USUAL_TIME.charAt(i);
        }
        return fits;
    }

    private static Instant usual(String text) {
        IntBinaryOperator number = (from, to) -> Integer.parseInt(text, from, to, 10);
        return LocalDateTime.of(
                        number.applyAsInt(0, 4),
                        number.applyAsInt(5, 7),
                        number.applyAsInt(8, 10),
                        number.applyAsInt(11, 13),
                        number.applyAsInt(14, 16),
                        number.applyAsInt(17, 19),
                        number.applyAsInt(20, 23) * 1_000_000)
                .toInstant(ZoneOffset.UTC);
    }

    private static Instant time(String text) {
        try {
            Instant time = isUsual(text) ? usual(text) : Instant.parse(text);
            if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
                throw new BadInput("\"timestamp\" is out of range");
            }
            return time;
        } catch (DateTimeException e) {
            throw new BadInput("\"timestamp\" is not a time", e);
        }
    }
}
