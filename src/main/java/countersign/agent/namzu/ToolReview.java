package countersign.agent.namzu;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Gate;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.gate.WaitingCalls;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Visible;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/** One {@code tool_review} request: a batch of calls that gets a single reply. */
public final class ToolReview {
    private final List<Item> items = new ArrayList<>();

    /** {@code forbidden} is a call that Namzu's own policy has refused, so that no answer would make it run. */
    private record Item(String id, Request request, boolean escalated, boolean forbidden) {}

    /**
     * Namzu does not say where it runs, so its handler has to.
     *
     * @param cwd null if the handler did not
     * @param nowhere stands in for the folder then, and must be in no project of the person's
     */
    public ToolReview(JsonNode json, @Nullable String cwd, Path nowhere, Duration timeout) {
        if (!json.path("type").stringValue("").equals("tool_review")) {
            throw new BadInput("\"type\" must be \"tool_review\"");
        }
        if (!json.hasNonNull("sessionId") && !json.hasNonNull("runId")) {
            throw new BadInput("\"sessionId\" or \"runId\" is missing");
        }
        JsonNode calls = json.path("toolCalls");
        if (!calls.isArray() || calls.isEmpty() || calls.size() > WaitingCalls.MAX_CALLS) {
            throw new BadInput("\"toolCalls\" must be an array of 1 to " + WaitingCalls.MAX_CALLS + " calls");
        }
        var conversation =
                new ConversationId("namzu", Json.text(json, json.hasNonNull("sessionId") ? "sessionId" : "runId"));
        String turn = Json.optionalText(json, json.hasNonNull("turnId") ? "turnId" : "runId");
        Path folder = cwd == null ? nowhere : Request.cwd(cwd);
        Set<String> ids = new HashSet<>();
        for (JsonNode call : calls) {
            String id = Json.text(call, "id");
            if (!ids.add(id)) {
                throw new BadInput("two calls have the id " + Visible.line(id, 80));
            }
            boolean escalated = isSet(call.path("escalation"));
            boolean personal = escalated
                    || isSet(call.path("requiresApproval"))
                    || isSet(call.at("/authorization/explicitReview"));
            var request = new Request(
                    conversation,
                    turn == null ? Turn.UNKNOWN : new Turn.Named(turn),
                    folder,
                    ToolCall.read(call).withCautions(cautions(call, personal, cwd == null)),
                    id,
                    null,
                    timeout,
                    Request.Stage.DECIDE,
                    // An edit could reach other places than the ones that Namzu found and the card showed.
                    Set.of(personal ? Request.Trait.ONCE_ONLY : Request.Trait.EDITABLE));
            boolean forbidden =
                    call.at("/authorization/decision").stringValue("").equals("deny");
            items.add(new Item(id, request, escalated, forbidden));
        }
    }

    /** Puts every call to the gate. Cancelling the result withdraws those that still wait. */
    public CompletableFuture<JsonNode> decide(Gate gate) {
        var forbidden = new Outcome(Outcome.Decision.DENY, Outcome.By.AGENT, "Namzu's own policy refuses this call.");
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
        Runnable withdraw = () -> outcomes.forEach(outcome -> outcome.cancel(false));
        try {
            for (Item item : items) {
                outcomes.add(
                        item.forbidden() ? CompletableFuture.completedFuture(forbidden) : gate.submit(item.request()));
            }
        } catch (RuntimeException e) {
            withdraw.run();
            throw e;
        }
        CompletableFuture<JsonNode> decision = CompletableFuture.allOf(outcomes.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ ->
                        reply(outcomes.stream().map(CompletableFuture::join).toList()));
        var _ = decision.whenComplete((_, _) -> withdraw.run());
        return decision;
    }

    /** Never with {@code remember}: Namzu would go on allowing what is revoked here. */
    private JsonNode reply(List<Outcome> outcomes) {
        ArrayNode modifications = Json.array();
        ArrayNode confirmed = Json.array();
        List<String> refusals = new ArrayList<>();
        boolean edited = false;
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            Outcome outcome = outcomes.get(i);
            ObjectNode modification = modifications.addObject().put("toolCallId", item.id());
            if (outcome.decision() != Outcome.Decision.ALLOW) {
                modification.put("action", "deny");
                refusals.add((items.size() == 1 ? "" : item.request().call().name() + " (" + item.id() + "): ")
                        + outcome.reason());
            } else if (outcome.editedInput() != null) {
                modification.put("action", "modify").set("modifiedInput", outcome.editedInput());
                edited = true;
            } else {
                modification.put("action", "approve");
                if (item.escalated()) {
                    confirmed.add(item.id());
                }
            }
        }
        if (refusals.size() == items.size()) {
            return Json.object().put("action", "reject_tools").put("feedback", String.join("\n", refusals));
        }
        ObjectNode reply = refusals.isEmpty() && !edited
                ? Json.object().put("action", "approve_tools")
                : Json.object().put("action", "modify_tools").set("modifications", modifications);
        return confirmed.isEmpty() ? reply : reply.set("confirmedEscalations", confirmed);
    }

    private static List<String> cautions(JsonNode call, boolean personal, boolean unplaced) {
        List<String> cautions = new ArrayList<>();
        if (isSet(call.path("isDestructive"))) {
            cautions.add("This call is destructive.");
        }
        if (isSet(call.path("escalation"))) {
            cautions.add("This call goes past its usual bounds: " + Json.compact(call.path("escalation")));
        } else if (personal) {
            cautions.add("This call needs a person's approval each time.");
        }
        if (unplaced) {
            cautions.add("No working folder was given, so no project's rules apply.");
        }
        return cautions;
    }

    /** A mark in a shape that is new to us is still a mark. */
    private static boolean isSet(JsonNode mark) {
        return !mark.isMissingNode() && !mark.isNull() && !mark.equals(BooleanNode.FALSE);
    }
}
