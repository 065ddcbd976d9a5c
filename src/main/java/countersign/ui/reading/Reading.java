package countersign.ui.reading;

import countersign.call.Hints;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.Effects;
import countersign.grant.EntryText;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.ui.code.Listing;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A call made readable. Working one out may touch the disk. */
public record Reading(Listing listing, List<Callout> callouts) {
    public static Reading of(Effects effects) {
        Subject subject = effects.subject();
        ToolCall call = subject.call();
        var findings = new Callouts();
        new Cautions(effects, findings).find();
        Listing listing;
        if (subject.isShell()) {
            listing = Highlighting.of(subject.script());

            if (!findings.fields(call.effectiveInput(), Set.of("command"), Callout.Level.CAUTION)) {
                JsonNode rest =
                        Json.object().setAll((ObjectNode) call.effectiveInput()).without("command");
                listing = listing.followedBy("With these fields", Highlighting.of(rest));
            }
        } else {
            listing = EditListing.of(effects, findings).orElseGet(() -> Highlighting.of(call.input()));
        }
        // The addresses in a file's content are not places that the call goes to.
        if (!call.job().changesFiles()) {
            findings.hosts(listing.text());
        }
        findings.hiddenCharacters(listing.text());
        Hints annotations = call.annotations();
        if (annotations != null) {
            findings.add(Callout.Level.NOTE, "The tool says it is", EntryText.of(annotations), Callout.NOWHERE);
        }
        // Unlike a finding, these are nowhere in the listing, so they are shown whole.
        Stream<Callout> said = call.cautions().stream()
                .map(text -> new Callout(
                        Callout.Level.CAUTION,
                        "From the agent",
                        Visible.line(text, ToolCall.MAX_CAUTION),
                        Callout.NOWHERE));
        return new Reading(
                listing, Stream.concat(said, findings.in(listing).stream()).toList());
    }

    /** Several calls as one text, each whole and under its own heading, with the cautions of all. */
    public static Reading joined(List<String> headings, List<Reading> readings) {
        var findings = new Callouts();
        for (int i = 0; i < readings.size(); i++) {
            for (Callout callout : readings.get(i).callouts()) {
                findings.add(callout.level(), callout.label(), "#" + (i + 1) + " " + callout.detail(), Callout.NOWHERE);
            }
        }
        Listing listing =
                Listing.joined(headings, readings.stream().map(Reading::listing).toList());
        return new Reading(listing, findings.in(listing));
    }
}
