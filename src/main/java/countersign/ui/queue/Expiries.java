package countersign.ui.queue;

import countersign.gate.Pending;
import countersign.gate.WaitingCalls;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Tasks;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Counts the calls that expired unanswered, on whichever screen the person is, until they have seen that. */
public final class Expiries {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE HH:mm", Locale.ENGLISH);

    /** {@code lastCall} is the id of its record, and {@code about} says when it expired and what it was. */
    public record Tally(int count, long lastCall, String about) {
        public String text() {
            return Words.count(count, "call") + " expired unanswered" + (count == 1 ? " on " : ", the last on ")
                    + about;
        }
    }

    public final ObjectProperty<@Nullable Tally> shown = new SimpleObjectProperty<>();

    private final AtomicReference<@Nullable Tally> tally = new AtomicReference<>();

    Expiries(WaitingCalls waiting, Tasks tasks) {
        Runnable publish = tasks.coalesced(() -> shown.set(tally.get()));
        waiting.onExpiry(call -> {
            String about = about(call);
            tally.updateAndGet(before -> new Tally(before == null ? 1 : before.count() + 1, call.id(), about));
            publish.run();
        });
    }

    public void dismiss() {
        tally.compareAndSet(shown.get(), null);
        shown.set(tally.get());
    }

    private static String about(Pending call) {
        return TIME.format(call.deadline().atZone(ZoneId.systemDefault())) + ": “"
                + Visible.line(call.call().gist(), 60) + "” from "
                + call.conversation().id().agentName() + " in "
                + Visible.line(call.conversation().project().name(), 60) + ".";
    }
}
