package countersign.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.advice.RefusalProposals;
import countersign.advice.Similar;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryJson;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.policy.Examination;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict.Kind;
import countersign.text.Json;
import countersign.ui.code.Listing;
import countersign.ui.reading.Reading;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What must hold of every call and every stored grant, wherever it came from. Calls are decided, never run. */
public final class Promises {
    /** Need not exist. */
    public static final Path PROJECT = Path.of("/home/dev/shop");

    private static final Policy POLICY = new Policy(List.of(Path.of("/home/dev/console")), Map.of("HOME", "/home/dev"));

    private Promises() {}

    public static Subject subject(String tool, String field, String value) {
        return new Subject(new ToolCall(tool, Json.object().put(field, value)), new Site(PROJECT, List.of(PROJECT)));
    }

    static Kind decide(Subject subject, List<Entry> allow, List<Entry> deny) {
        List<Rule> rules = new ArrayList<>();
        allow.forEach(entry -> rules.add(new Rule(Origin.PROJECT, Side.ALLOW, entry, null)));
        deny.forEach(entry -> rules.add(new Rule(Origin.PROJECT, Side.DENY, entry, null)));
        return POLICY.decide(subject, List.of(RuleSet.of(rules))).kind();
    }

    /** Each answer that a card offers does to this very call what it says, also after being stored. */
    public static void ofCall(Subject subject) {
        Kind unruled = decide(subject, List.of(), List.of());
        assertThat(unruled).as("with no rules").isIn(Kind.ASK, Kind.ESCALATE);
        Examination call = POLICY.examine(subject);
        Kind granted = unruled == Kind.ESCALATE ? unruled : Kind.ALLOW;

        List<Entry> exact = stored(List.of(Proposals.exact(subject)), subject);
        List<Entry> tool = stored(List.of(Proposals.wholeTool(subject)), subject);
        assertThat(decide(subject, exact, List.of())).as("allowing %s", exact).isEqualTo(granted);
        assertThat(decide(subject, tool, exact)).as("refusing %s", exact).isEqualTo(Kind.DENY);
        assertThat(decide(subject, exact, tool)).as("refusing %s", tool).isEqualTo(Kind.DENY);

        List<Entry> similar = stored(Similar.of(call, List.of()).entries(), subject);
        if (!similar.isEmpty()) {
            assertThat(decide(subject, similar, List.of()))
                    .as("allowing %s", similar)
                    .isEqualTo(granted);

            assertThat(similar).noneMatch(Proposals::runsAnything);
        }
        for (Entry prefix : stored(
                Stream.concat(
                                RefusalProposals.exact(call, List.of()).stream(),
                                RefusalProposals.similar(call, List.of()).stream())
                        .toList(),
                subject)) {
            assertThat(decide(subject, exact, List.of(prefix)))
                    .as("refusing %s", prefix)
                    .isEqualTo(Kind.DENY);
        }
    }

    /** A refusal only ever takes away, and wins over the same entry as an allow. */
    static void ofEntry(Entry entry, Subject subject) {
        List<Entry> only = List.of(entry);
        assertThat(decide(subject, List.of(), only)).as("refusing %s", entry).isNotEqualTo(Kind.ALLOW);
        assertThat(decide(subject, only, only))
                .as("allowing and refusing %s", entry)
                .isNotEqualTo(Kind.ALLOW);
    }

    /** Whatever was read can be shown, written again and decided by. */
    static void ofStored(Entry entry) {
        assertThat(EntryJson.read(EntryJson.write(entry))).isEqualTo(entry);
        assertThat(EntryText.of(entry)).startsWith(EntryText.kind(entry));
        assertThat(Entries.subsumes(entry, Entry.of(Entry.Type.TOOL, Match.EXACT, "Bash")))
                .isEqualTo(entry.type() == Entry.Type.TOOL
                        && entry.matcher() == Match.EXACT
                        && entry.host() == null
                        && entry.pattern().equals("Bash"));
        ofEntry(entry, subject("Bash", "command", "git push $1"));
        ofEntry(entry, subject("Write", "file_path", "src/a.txt"));
        ofEntry(entry, subject("mcp__notes__fetch", "url", "https://example.com/"));
    }

    /** The card's text, whose styles and findings must lie inside it. */
    static String shown(Subject subject) {
        Listing listing = Reading.of(POLICY.effects(subject)).listing();
        for (Listing.Span span : listing.spans()) {
            assertThat(List.of(0, span.start(), span.end(), listing.text().length()))
                    .isSorted();
        }
        return listing.text();
    }

    /** As a database or a file hands the text back. */
    static String saved(String text) {
        return new String(text.getBytes(UTF_8), UTF_8);
    }

    private static List<Entry> stored(List<Entry> entries, Subject subject) {
        for (Entry entry : entries) {
            Grant grant = Proposals.grant(entry, subject, Side.ALLOW, Scope.ALWAYS, Instant.EPOCH);
            Member read = Member.read(Json.parseFile(Json.pretty(grant.json()).getBytes(UTF_8)), Dialect.COUNTERSIGN);
            assertThat(read).isEqualTo(grant);
        }
        return entries;
    }
}
