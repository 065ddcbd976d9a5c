package countersign.agent.past;

import countersign.text.Json;
import countersign.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one import did.
 *
 * @param files all that were found, of which {@code unchanged} had been imported as they are
 * @param conversations those that were added or gained calls
 * @param calls those that were added, of which {@code refused} had been refused
 * @param known calls that were in the history already
 * @param damaged lines that could not be read, or were cut off
 * @param tooLong lines beyond {@link Lines#MAX_BYTES}
 * @param unclear calls in scripts whose input only running the script would tell
 * @param problems why files or folders could not be read
 */
public record ImportReport(
        int files,
        int unchanged,
        int conversations,
        long calls,
        long refused,
        long known,
        long damaged,
        long tooLong,
        long unclear,
        List<String> problems,
        boolean cancelled) {
    private static final int NAMED_PROBLEMS = 5;

    /** For a person. {@code keepDays} is empty while that setting cannot be read. */
    public List<String> sentences(Optional<Integer> keepDays) {
        List<String> said = new ArrayList<>();
        String added = Words.count(calls, "call") + " in " + Words.count(conversations, "conversation")
                + (refused == 0 ? "" : String.format(Locale.ENGLISH, ", %,d of them refused", refused));
        said.add(
                cancelled
                        ? "Cancelled after " + added + ". They stay, and the next import goes on from there."
                        : conversations > 0
                                ? "Imported " + added + "."
                                : files == 0
                                        ? "No transcripts were found."
                                        : "Nothing new in " + Words.count(files, "transcript") + ".");
        count(said, "Already in the history: %s.", known, "call");
        count(said, "Skipped as damaged or cut off: %s.", damaged, "line");
        count(said, "Skipped as longer than " + (Lines.MAX_BYTES >> 20) + " MiB: %s.", tooLong, "line");
        count(said, "Left out because a script computed their input: %s.", unclear, "call");
        problems.stream().limit(NAMED_PROBLEMS).forEach(cause -> said.add("Not read: " + cause + "."));
        count(said, "Not read either: %s.", problems.size() - NAMED_PROBLEMS, "other file");
        if (calls > 0) {
            said.add("The calls grant nothing"
                    + keepDays.map(days -> ", and are kept for " + Words.count(days, "day") + " from today")
                            .orElse("") + ".");
        }
        return said;
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("files", files)
                .put("unchanged", unchanged)
                .put("conversations", conversations)
                .put("calls", calls)
                .put("refused", refused)
                .put("known", known)
                .put("damaged", damaged)
                .put("tooLong", tooLong)
                .put("unclear", unclear);
        problems.forEach(json.putArray("problems")::add);
        return json;
    }

    private static void count(List<String> said, String sentence, long count, String noun) {
        if (count > 0) {
            said.add(sentence.formatted(Words.count(count, noun)));
        }
    }
}
