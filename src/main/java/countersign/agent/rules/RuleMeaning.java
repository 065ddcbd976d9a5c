package countersign.agent.rules;

import countersign.grant.Entry;
import countersign.text.Secrets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a rule becomes. Each text is whole sentences, or empty.
 *
 * @param about the entries. For a skipped rule they are only the calls that it may be about, and are never stored.
 * @param skipped why it becomes nothing
 * @param note where the entries differ from the rule
 * @param caution why the person should look before taking it, so that it starts unticked
 */
public record RuleMeaning(List<Entry> about, String skipped, String note, String caution) {

    public RuleMeaning {
        about = about.stream().distinct().toList();
        skipped = Secrets.mask(skipped);
    }

    public static RuleMeaning of(Entry... entries) {
        return of(List.of(entries));
    }

    public static RuleMeaning of(List<Entry> entries) {
        return new RuleMeaning(entries, "", "", "");
    }

    public static RuleMeaning skip(String why) {
        return of().skipped(why);
    }

    /** All of them together. One that is skipped takes the others with it, as half a refusal is a narrower one. */
    public static RuleMeaning all(List<RuleMeaning> parts) {
        return new RuleMeaning(
                parts.stream().flatMap(part -> part.about.stream()).toList(),
                sentences(parts.stream().map(RuleMeaning::skipped)),
                sentences(parts.stream().map(RuleMeaning::note)),
                sentences(parts.stream().map(RuleMeaning::caution)));
    }

    public boolean isSkipped() {
        return !skipped.isEmpty();
    }

    /** The first reason stays. */
    public RuleMeaning skipped(String why) {
        return isSkipped() ? this : new RuleMeaning(about, why, "", "");
    }

    public RuleMeaning noting(String more) {
        return isSkipped() ? this : new RuleMeaning(about, "", sentences(Stream.of(note, more)), caution);
    }

    public RuleMeaning cautioning(String more) {
        return isSkipped() ? this : new RuleMeaning(about, "", note, sentences(Stream.of(caution, more)));
    }

    private static String sentences(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty()).distinct().collect(Collectors.joining(" "));
    }
}
