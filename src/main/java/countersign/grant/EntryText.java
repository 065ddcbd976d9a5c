package countersign.grant;

import static java.util.stream.Collectors.joining;

import countersign.call.Hint;
import countersign.call.Hints;
import countersign.grant.Entry.Match;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An entry in words, for the window and the commands. The text is neither escaped nor cut. */
public final class EntryText {
    private EntryText() {}

    /** What kind of thing the entry covers: "Commands starting with". */
    public static String kind(Entry entry) {
        return switch (entry.type()) {
            case SHELL ->
                switch (entry.matcher()) {
                    case EXACT -> "The command";
                    case PREFIX -> "Commands starting with";
                    default -> "Commands matching the " + entry.matcher().key();
                };
            case TOOL, MCP_TOOL ->
                switch (entry.matcher()) {
                    case EXACT -> "Any call of";
                    case HINT -> "Tools that are";
                    default -> "Tools matching the " + entry.matcher().key();
                };
            case CALL -> entry.matcher() == Match.EXACT ? "Exactly the call" : "One exact call, kept by digest:";
            case PATH -> "File edits inside";
        };
    }

    /** The pattern with its server and host. */
    public static String subject(Entry entry) {
        String subject = entry.matcher() == Match.HINT ? hints(entry.hints()) : entry.pattern();
        if (entry.server() != null) {
            subject +=
                    entry.server().equals(Entry.ANY_SERVER) ? " on any MCP server" : " on MCP server " + entry.server();
        }
        return entry.host() == null ? subject : subject + " to " + entry.host();
    }

    /** As {@link #subject(Entry)}, but a digest gives way to the masked call that it stands for. */
    public static String subject(Grant grant) {
        String preview = grant.preview();
        return preview != null && grant.entry().matcher() == Match.SHA256 ? preview : subject(grant.entry());
    }

    public static String of(Entry entry) {
        return kind(entry) + " " + subject(entry);
    }

    public static String of(Grant grant) {
        return kind(grant.entry()) + " " + subject(grant);
    }

    public static String of(Hint hint, boolean value) {
        return switch (hint) {
            case READ_ONLY -> value ? "read-only" : "not read-only";
            case DESTRUCTIVE -> value ? "destructive" : "not destructive";
            case IDEMPOTENT -> value ? "idempotent" : "not idempotent";
            case OPEN_WORLD -> value ? "open-world" : "closed-world";
        };
    }

    public static String of(Hints hints) {
        return Stream.of(Hint.values()).map(hint -> of(hint, hints.get(hint))).collect(joining(", "));
    }

    private static String hints(Map<Hint, Boolean> hints) {
        return new TreeMap<>(hints)
                .entrySet().stream()
                        .map(hint -> of(hint.getKey(), hint.getValue()))
                        .collect(joining(" and "));
    }
}
