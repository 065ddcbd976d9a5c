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
public record Meaning(List<Entry> about, String skipped, String note, String caution) {

    public Meaning {
        about = about.stream().distinct().toList();
        skipped = Secrets.mask(skipped);
    }

    public static Meaning of(Entry... entries) {
        return of(List.of(entries));
    }

    public static Meaning of(List<Entry> entries) {
        return new Meaning(entries, "", "", "");
    }

    public static Meaning skip(String why) {
        return of().skipped(why);
    }

    /** All of them together. One that is skipped takes the others with it, as half a refusal is a narrower one. */
    public static Meaning all(List<Meaning> parts) {
        return new Meaning(
                parts.stream().flatMap(part -> part.about.stream()).toList(),
                sentences(parts.stream().map(Meaning::skipped)),
                sentences(parts.stream().map(Meaning::note)),
                sentences(parts.stream().map(Meaning::caution)));
    }

    public boolean isSkipped() {
        return !skipped.isEmpty();
    }

    /** The first reason stays. */
    public Meaning skipped(String why) {
        return isSkipped() ? this : new Meaning(about, why, "", "");
    }

    public Meaning noting(String more) {
        return isSkipped() ? this : new Meaning(about, "", sentences(Stream.of(note, more)), caution);
    }

    public Meaning cautioning(String more) {
        return isSkipped() ? this : new Meaning(about, "", note, sentences(Stream.of(caution, more)));
    }

    private static String sentences(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty()).distinct().collect(Collectors.joining(" "));
    }
}
