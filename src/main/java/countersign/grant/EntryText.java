package countersign.grant;

import static java.util.stream.Collectors.joining;

import countersign.call.Hint;
import countersign.call.Hints;
import countersign.effect.EffectKind;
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
            case PATH -> entry.matcher() == Match.PROJECT ? "The project's grants also in" : "File edits inside";
            case EFFECT -> "Calls with the effect";
        };
    }

    /** The pattern with its server and host. */
    public static String subject(Entry entry) {
        String subject = entry.matcher() == Match.HINT ? hints(entry.hints()) : entry.pattern();
        if (entry.server() != null) {
            subject +=
                    entry.server().equals(Entry.ANY_SERVER) ? " on any MCP server" : " on MCP server " + entry.server();
        }
        return subject + bounds(entry);
    }

    /** " at docs/**", " from example.org"; empty for an entry with neither a path nor a host. */
    public static String bounds(Entry entry) {
        String path = entry.path() == null ? "" : " at " + entry.path();
        return entry.host() == null
                ? path
                : path + (entry.type() == Entry.Type.EFFECT ? " from " : " to ") + entry.host();
    }

    /** What an effect entry, or a folder that joins the project, covers and where it stops. Empty for any other entry. */
    public static String meaning(Entry entry, Side side) {
        if (entry.type() != Entry.Type.EFFECT) {
            return entry.matcher() == Match.PROJECT
                    ? "What is granted for the project may also be done in " + entry.pattern() + ", but nothing more."
                    : "";
        }
        String where = entry.path() != null
                ? " at " + entry.path()
                : entry.host() != null
                        ? " from " + entry.host()
                        : entry.effect() == EffectKind.FETCH
                                ? " from any host"
                                : side == Side.ALLOW ? " in the project and the temporary folder" : "";
        if (side != Side.ALLOW) {
            return "It binds every tool and program that " + does(entry.effect()) + where
                    + (entry.effect() == EffectKind.READ && entry.path() != null
                            ? "; not a search of a folder above it."
                            : ".");
        }
        return switch (entry.effect()) {
            case READ -> "Reads, lists and searches files" + where + ", but no credentials.";
            case WRITE ->
                "Creates, edits, moves and removes files" + where
                        + ", but no deleting of whole folders, credentials or files that run unasked.";
            case COMMIT ->
                "Uses git" + where + " to add, commit, branch, stash and merge, but never to push or to discard work.";
            case BUILD ->
                "Runs build, test, lint and format tools" + where
                        + ", which run the project's own code, but no install or deploy.";
            case QUERY ->
                "Looks things up through clients such as git, gh, docker and kubectl, but changes nothing there and prints no credentials.";
            case FETCH -> "Downloads" + where + ", but uploads nothing and runs nothing that it gets.";
            case RUN -> "Runs any program" + where + ", unless it is known to have a danger.";
            case DESTROY, PUBLISH, PRIVILEGE, SECRET, CODE, AUTORUN, OUTSIDE ->
                "A danger cannot be granted as an effect.";
        };
    }

    /** "reads", "loses work for good". */
    public static String does(EffectKind effect) {
        return switch (effect) {
            case READ -> "reads";
            case WRITE -> "writes";
            case COMMIT -> "changes the local repository";
            case BUILD -> "builds, tests, lints or formats";
            case QUERY -> "looks something up";
            case FETCH -> "downloads";
            case RUN -> "runs a program that is not known";
            case DESTROY -> "loses work or resources for good";
            case PUBLISH -> "sends something to others";
            case PRIVILEGE -> "acts as another user";
            case SECRET -> "touches a credential";
            case CODE -> "runs code that cannot be read here";
            case AUTORUN -> "writes a file that is run or obeyed unasked";
            case OUTSIDE -> "writes outside the project";
        };
    }

    /** As {@link #does}, but to follow "may": "read files". */
    public static String may(EffectKind effect) {
        return switch (effect) {
            case READ -> "read files";
            case WRITE -> "change files";
            case COMMIT -> "commit";
            case BUILD -> "run builds and tests";
            case QUERY -> "look things up";
            case FETCH -> "download";
            case RUN -> "run whatever it likes";
            case DESTROY -> "lose work or resources for good";
            case PUBLISH -> "send something to others";
            case PRIVILEGE -> "act as another user";
            case SECRET -> "touch a credential";
            case CODE -> "run code that cannot be read here";
            case AUTORUN -> "write a file that is run or obeyed unasked";
            case OUTSIDE -> "write outside the project";
        };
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
