package countersign.demo;

import countersign.advice.Proposals;
import countersign.advice.Similar;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.Outcome.By;
import countersign.call.Outcome.Decision;
import countersign.call.Subject;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Conversation;
import countersign.gate.Conversations;
import countersign.gate.Rules;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.history.calls.RecordedEffects;
import countersign.history.recording.ActivityLog;
import countersign.history.recording.Event;
import countersign.policy.Examination;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Gives the demo some weeks of past. The real rules decide each scripted call, and where they do not, the script says
 * what the person answered, so the grants, their use counts and the record agree with each other.
 */
public final class SampleHistory {
    private static final Duration BETWEEN_CALLS = Duration.ofSeconds(25);

    private record Ending(Outcome outcome, @Nullable Choice choice, List<Rule> rules) {}

    private final DemoFolder folder;
    private final Rules rules;
    private final Conversations conversations;
    private final ActivityLog activity;
    private Instant clock = Instant.now();

    private SampleHistory(DemoFolder folder, Rules rules, Conversations conversations, ActivityLog activity) {
        this.folder = folder;
        this.rules = rules;
        this.conversations = conversations;
        this.activity = activity;
    }

    /** It takes a demo's folder and not a home, so that it cannot be pointed at the person's own grants. */
    public static void write(DemoFolder folder) throws IOException {
        folder.home().create();
        try (var console = new Console(folder.home())) {
            var history = new SampleHistory(folder, console.rules(), console.conversations(), console.activity());
            JsonNode script = DemoFolder.script("history");
            script.path("sittings").forEach(sitting -> history.sit(sitting, script.path("routines")));
        }
    }

    private void sit(JsonNode sitting, JsonNode routines) {
        clock = Instant.now().minus(Duration.parse(Json.text(sitting, "ago")));
        var id = new ConversationId(
                Json.text(sitting, "agent"),
                sitting.path("conversation").asString(UUID.randomUUID().toString()));
        Path project = folder.resolve(Json.text(sitting, "project"));
        // Before any grant, which would start the conversation's row at today's date.
        activity.add(new Event.Seen(id, project, clock, Json.optionalText(sitting, "title")));
        activity.flush();
        Conversation conversation = conversations.get(id, project);
        for (String routine : Json.text(sitting, "does").split(" ", -1)) {
            routines.required(routine).forEach(step -> call(conversation, project, step));
        }
    }

    private void call(Conversation conversation, Path project, JsonNode step) {
        clock = clock.plus(BETWEEN_CALLS);
        Subject subject = rules.policy().subject(SampleConversation.call(step, project), conversation.site(project));
        Examination call = rules.policy().examine(subject);
        Ending ending = end(call, rules.layers(conversation, null), step);
        activity.add(new Event.Decided(
                activity.nextId(),
                conversation.id(),
                clock,
                subject,
                subject.call().input(),
                RecordedEffects.of(call.effects()),
                null,
                null,
                ending.outcome(),
                ending.outcome().by() == By.AGENT,
                ending.outcome().decision() != Decision.DENY,
                ending.choice() == null ? null : ending.choice().key(),
                ending.rules()));
    }

    private Ending end(Examination call, List<Layer> layers, JsonNode step) {
        List<RuleSet> inForce = layers.stream().map(Layer::rules).toList();
        Verdict verdict = call.decide(inForce);
        if (verdict.isFinal()) {
            return new Ending(verdict.outcome(), null, verdict.rules());
        }
        String answer = Json.optionalText(step, "answer");
        if (answer == null || answer.equals("expired")) {
            return new Ending(answer == null ? Outcome.LEFT_TO_AGENT : Outcome.EXPIRED, null, List.of());
        }
        Choice choice = Choice.valueOf(answer.toUpperCase(Locale.ROOT));
        Origin origin = step.has("everyProject") ? Origin.USER : choice.keptIn();
        List<Rule> made = origin == null
                ? List.of()
                : entries(call, inForce, step).stream()
                        .map(entry -> keep(Layer.find(layers, origin).orElseThrow(), choice.side(), entry))
                        .toList();
        return new Ending(Answer.of(choice).outcome(), choice, made);
    }

    /** Those that the script names, or else the card's Similar, or else its Exact. */
    private static List<Entry> entries(Examination call, List<RuleSet> inForce, JsonNode step) {
        List<Entry> entries = step.has("entry")
                ? List.of(EntryJson.read(step.path("entry")))
                : Similar.of(call, inForce).entries();
        return entries.isEmpty() ? List.of(Proposals.exact(call.effects().subject())) : entries;
    }

    private Rule keep(Layer layer, Side side, Entry entry) {
        Grant grant = Grant.of(entry, layer.origin().scope(), clock);
        layer.apply(List.of(new Change.Add(side, grant)));
        return Rule.of(layer.origin(), side, grant);
    }
}
