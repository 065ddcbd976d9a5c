package countersign.ui.queue;

import static java.util.Objects.requireNonNull;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Offers;
import countersign.gate.Pending;
import countersign.grant.Entry;
import countersign.match.Verdict;
import countersign.text.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What each answer would do to the call on the card, as things stand.
 *
 * @param held why the call is asked although the agent or a grant might have let it run; empty if it is simply new
 */
record Prospects(Pending pending, Map<Width, Prospect> widths, String held) {
    /**
     * @param obstacles why a choice is not open at this width
     * @param inConversation how many waiting calls Session would settle
     * @param inProject how many Always would
     */
    record Prospect(List<Entry> entries, Map<Choice, String> obstacles, int inConversation, int inProject) {
        String settles() {
            if (inProject > inConversation) {
                return "settles " + inConversation + " here, " + inProject + " in the project";
            }
            return inConversation == 0 ? "" : "settles " + Words.count(inConversation, "call");
        }
    }

    static Prospects of(Console console, Pending pending, Map<Width, List<Entry>> entries) {
        Map<Width, Prospect> widths = new EnumMap<>(Width.class);
        entries.forEach((width, stored) -> widths.put(width, prospect(console.offers(), pending, stored)));
        Verdict verdict = console.rules().decide(pending);
        return new Prospects(pending, widths, verdict.kind() == Verdict.Kind.ESCALATE ? verdict.reason() : "");
    }

    private static Prospect prospect(Offers offers, Pending pending, List<Entry> entries) {
        Map<Choice, String> obstacles = new EnumMap<>(Choice.class);
        for (Choice choice : Choice.values()) {
            offers.obstacle(pending, new Answer(choice, entries, "", null))
                    .ifPresent(why -> obstacles.put(choice, why));
        }
        return new Prospect(
                entries,
                obstacles,
                obstacles.containsKey(Choice.SESSION) ? 0 : offers.settles(pending, Choice.SESSION, entries),
                obstacles.containsKey(Choice.ALWAYS) ? 0 : offers.settles(pending, Choice.ALWAYS, entries));
    }

    Prospect at(Width width) {
        return requireNonNull(widths.get(width));
    }
}
