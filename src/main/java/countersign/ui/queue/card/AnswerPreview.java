package countersign.ui.queue.card;

import countersign.gate.Choice;
import countersign.gate.Offers;
import countersign.gate.Pending;
import countersign.gate.Rules;
import countersign.policy.PartCover;
import countersign.policy.Verdict;
import countersign.text.BadInput;
import countersign.text.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What each answer would do, as things stand.
 *
 * @param obstacles why a choice is not open at the draft's width
 * @param settles how many waiting calls each width would settle, in words
 * @param parts how each part of a chain stands with the grants
 * @param escalated why the call is asked although the agent or a grant might have let it run; empty if it is simply new
 */
record AnswerPreview(
        Draft draft,
        Map<Choice, String> obstacles,
        Map<Width, String> settles,
        List<PartCover> parts,
        String escalated) {
    static AnswerPreview of(Offers offers, Rules rules, Draft draft) {
        Card card = draft.card();

        Map<Choice, String> obstacles = new EnumMap<>(Choice.class);
        for (Choice choice : Choice.values()) {
            obstacle(offers, draft, choice).ifPresent(why -> obstacles.put(choice, why));
        }
        if (card.isBatch()) {
            return new AnswerPreview(draft, obstacles, Map.of(), List.of(), "");
        }
        Map<Width, String> settles = new EnumMap<>(Width.class);
        Stream.of(Width.values())
                .filter(card::offers)
                .forEach(width -> settles.put(width, settles(offers, draft.at(width))));
        Pending call = card.first();
        Verdict verdict = offers.verdict(call);
        return new AnswerPreview(
                draft,
                obstacles,
                settles,
                rules.policy().parts(call.subject(), rules.of(call)),
                verdict.kind() == Verdict.Kind.ESCALATE ? verdict.reason() : "");
    }

    private static Optional<String> obstacle(Offers offers, Draft draft, Choice choice) {
        List<Pending> calls = draft.card().calls();
        try {
            return IntStream.range(0, calls.size())
                    .mapToObj(i -> offers.obstacle(calls.get(i), draft.answer(choice, i))
                            .map(why -> calls.size() > 1 ? "#" + (i + 1) + ": " + why : why))
                    .flatMap(Optional::stream)
                    .findFirst();
        } catch (BadInput e) {
            return Optional.of(e.getMessage());
        }
    }

    private static String settles(Offers offers, Draft draft) {
        int here = settles(offers, draft, Choice.SESSION);
        int inProject = settles(offers, draft, Choice.ALWAYS);
        return inProject > here
                ? "settles " + here + " here, " + inProject + (draft.everywhere() ? " in all projects" : " in project")
                : here == 0 ? "" : "settles " + Words.count(here, "call");
    }

    private static int settles(Offers offers, Draft draft, Choice choice) {
        return obstacle(offers, draft, choice).isPresent()
                ? 0
                : offers.settles(draft.card().first(), draft.answer(choice, 0));
    }
}
