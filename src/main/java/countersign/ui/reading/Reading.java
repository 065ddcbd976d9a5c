package countersign.ui.reading;

import countersign.call.FileEdit;
import countersign.call.Hints;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.Effects;
import countersign.grant.EntryText;
import countersign.ui.code.Listing;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A call made readable. Working one out may touch the disk.
 *
 * @param summary what it does, in one line; empty for several calls
 */
public record Reading(String summary, Listing listing, List<Callout> callouts) {
    public static Reading of(Effects effects) {
        Subject subject = effects.subject();
        ToolCall call = subject.call();
        var findings = new Callouts();
        List<Danger> dangers = Danger.in(effects);
        new Cautions(effects, findings).find(dangers);
        FileEdit edit = FileEdit.of(call).orElse(null);
        Listing listing;
        if (subject.isShell() || edit != null) {
            listing = edit == null
                    ? Highlighting.of(subject.script(), dangers)
                    : EditListing.of(edit, new OnDisk.Folder(subject.site().cwd(), true), findings);
            Set<String> shown = edit == null ? Set.of("command") : edit.fields();
            boolean doubtful = edit == null || effects.steps().getLast().obstacle() != null;
            if (!findings.fields(call.effectiveInput(), shown, doubtful ? Callout.Level.CAUTION : Callout.Level.NOTE)) {
                listing = Edits.withOtherFields(listing, call.effectiveInput(), shown);
            }
        } else {
            listing = Highlighting.of(call.input());
        }
        String summary = Summary.of(effects);
        // The addresses in a file's content are not places that the call goes to.
        if (!call.job().changesFiles()) {
            findings.hosts(listing.text(), summary);
        }
        findings.hiddenCharacters(listing.text());
        Hints annotations = call.annotations();
        if (annotations != null) {
            findings.add(Callout.Level.NOTE, "The tool says it is", EntryText.of(annotations), Callout.NOWHERE);
        }
        if (!findings.agentCautions(call.cautions())) {
            listing = listing.followedBy("From the agent", Listing.plain(String.join("\n", call.cautions())));
        }
        return new Reading(summary, listing, findings.in(listing));
    }

    /** The names of the call's dangers, the gravest first, and last that there may be more. */
    public static List<String> warnings(Effects effects) {
        return Stream.concat(
                        Danger.in(effects).stream().map(Danger::label),
                        Stream.of(Cautions.PARTLY_READ).filter(_ -> Cautions.isPartlyRead(effects)))
                .toList();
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
        return new Reading("", listing, findings.in(listing));
    }
}
