package countersign.ui.setup;

import static java.util.stream.Collectors.joining;

import countersign.advice.Suggestion;
import countersign.advice.Suggestions;
import countersign.advice.Tally;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Suggestions in plain words, each on one line that is safe to show. */
final class SuggestionText {
    private static final int MAX_LINE = 4096;
    private static final int NAMED_IN_RECEIPT = 3;

    private SuggestionText() {}

    static String place(Optional<Path> project) {
        return project.map(root -> Visible.line(ProjectLists.name(root), 40)).orElse("every project");
    }

    static String title(List<Entry> entries) {
        return Words.capital(actions(entries));
    }

    static String meaning(List<Entry> entries) {
        return Visible.line(entries.stream().map(GrantLabel::reach).distinct().collect(joining(" ")), MAX_LINE);
    }

    /** "12 prompts", "40 calls", "40 calls, 12 prompted". */
    static String count(Tally gain) {
        if (gain.calls() == gain.prompts()) {
            return Words.count(gain.prompts(), "prompt");
        }
        return Words.count(gain.calls(), "call")
                + (gain.prompts() == 0 ? "" : String.format(Locale.ENGLISH, ", %,d prompted", gain.prompts()));
    }

    /** Empty if it needs no other. */
    static String dependence(Suggestion suggestion) {
        int together = suggestion.gain().calls() - suggestion.alone();
        return together == 0
                ? ""
                : String.format(
                        Locale.ENGLISH,
                        "%,d of these calls also %s another suggestion.",
                        together,
                        together == 1 ? "needs" : "need");
    }

    static String basis(Suggestions found) {
        if (!found.starters().isEmpty()) {
            return "With little or no history to go by, here is a starter set. None of it covers a danger.";
        }
        return found.recorded() == 0
                ? ""
                : "From the last " + Words.count(found.recorded(), "call") + ". Never a danger, nor what you refused.";
    }

    static String withheld(Suggestions.Withheld withheld) {
        return "Not suggested: " + actions(withheld.entries()) + ". You refused “"
                + Visible.line(withheld.refused(), 100) + "”.";
    }

    static String stored(Optional<Path> project, List<Entry> entries) {
        int more = entries.size() - NAMED_IN_RECEIPT;
        return "Granted for " + place(project) + ": "
                + entries.stream()
                        .limit(NAMED_IN_RECEIPT)
                        .map(entry -> Visible.line(action(entry), 70))
                        .collect(joining("; "))
                + (more > 0 ? "; and " + more + " more." : ".");
    }

    private static String actions(List<Entry> entries) {
        return Visible.line(entries.stream().map(SuggestionText::action).collect(joining(", and ")), MAX_LINE);
    }

    private static String action(Entry entry) {
        if (entry.type() != Entry.Type.EFFECT) {
            return "run " + GrantLabel.lowerFirst(EntryText.kind(entry)) + " “" + EntryText.subject(entry) + "”";
        }
        return switch (entry.effect()) {
            case READ -> entry.path() == null ? "read the project" : "read " + entry.path();
            case WRITE -> "edit the project";
            case COMMIT -> "use git locally";
            case BUILD -> "build and test";
            case QUERY -> "look things up";
            case FETCH -> "download from " + entry.host();
            default -> GrantLabel.lowerFirst(EntryText.of(entry));
        };
    }
}
