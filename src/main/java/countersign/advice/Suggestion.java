package countersign.advice;

import countersign.grant.Entry;
import java.util.List;

/**
 * Entries that are worth granting together.
 *
 * @param gain what it spares. A call that takes several suggestions is counted for just one of them.
 * @param alone how many of those calls it covers without any other suggestion
 * @param examples the most frequent of those calls, masked as in the record
 */
public record Suggestion(List<Entry> entries, Tally gain, int alone, List<String> examples) {}
