package countersign.ui.presence;

import countersign.call.ToolCall;
import countersign.gate.Pending;
import countersign.text.Secrets;
import countersign.text.Visible;
import countersign.text.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the desktop is told. It may be shown on a locked screen and kept, so secrets are masked. */
record Notification(String title, String body) {
    private static final int MAX_LISTED = 3;

    static Notification of(List<Pending> calls) {
        return listing(Words.count(calls.size(), "new call") + " waiting", calls, Notification::line);
    }

    static <T> Notification listing(String title, List<T> items, Function<T, String> line) {
        String more = items.size() > MAX_LISTED ? "\nand " + (items.size() - MAX_LISTED) + " more" : "";
        return new Notification(
                title, items.stream().limit(MAX_LISTED).map(line).collect(Collectors.joining("\n", "", more)));
    }

    private static String line(Pending pending) {
        ToolCall call = pending.call();
        return "%s in %s · %s: %s"
                .formatted(
                        masked(pending.conversation().id().agentName(), 30),
                        masked(pending.conversation().project().name(), 30),
                        masked(call.name(), 40),
                        masked(
                                call.withInput(Secrets.mask(pending.maskedInput()))
                                        .gist(),
                                100));
    }

    static String masked(String text, int limit) {
        return Visible.line(Secrets.maskedStart(text, limit), limit + 1);
    }
}
