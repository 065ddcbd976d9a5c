package countersign.agent;

import countersign.call.Outcome;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.match.Verdict;
import countersign.text.Json;
import tools.jackson.databind.JsonNode;

/** Answers a hook while no console runs. Stored refusals hold and the rest is left to the agent: it never allows. */
public final class OfflineHook {
    private OfflineHook() {}

    public static JsonNode answer(HookAgent agent, JsonNode payload, StoredRules rules) {
        if (!(agent.read(payload) instanceof HookEvent.Call(Request request))) {
            return Json.object();
        }
        Verdict verdict = rules.decide(request.call(), request.cwd(), request.conversation());
        Outcome.Decision decision = switch (verdict.kind()) {
            case DENY -> Outcome.Decision.DENY;
            case ESCALATE -> Outcome.Decision.HAND_BACK;
            case ALLOW, ASK -> Outcome.Decision.PASS;
        };
        return agent.reply(request.stage(), new Outcome(decision, Outcome.By.CONFIG, verdict.reason()));
    }
}
