package countersign.policy;

import static java.util.Objects.requireNonNullElse;

import countersign.call.KnownAgents;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.CallSecrets;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.policy.command.NormalForm;
import countersign.policy.command.Spelling;
import countersign.policy.index.DigestedCommands;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.util.Optional;

/** Takes the secrets out of what an earlier version, which knew fewer of them, stored in and about its grants. */
public final class OldSecrets {
    private static final String COMMAND = EntryText.kind(Entry.of(Entry.Type.SHELL, Match.EXACT, "")) + " ";
    private static final String CALL = EntryText.kind(Entry.of(Entry.Type.CALL, Match.EXACT, "")) + " ";
    private static final String DIGEST = EntryText.kind(byDigest("0".repeat(64))) + " ";

    private OldSecrets() {}

    /**
     * A grant that matches the same calls and shows no secret; the grant itself if it shows none. A new digest has yet to be
     * keyed. A glob or a regexp has no digest, and stays.
     */
    public static Grant inGrant(Grant grant, Side side) {
        Entry entry = grant.entry();
        String preview = grant.preview();
        if (entry.matcher() == Match.SHA256) {
            return preview == null ? grant : grant.withPreview(inPreview(preview));
        }
        Grant masked = grant;
        if (entry.type() == Entry.Type.SHELL && (entry.matcher() == Match.EXACT || entry.matcher() == Match.PREFIX)) {
            masked = ofCommand(grant, entry.pattern(), side);
        } else if (entry.type() == Entry.Type.CALL) {
            masked = Entries.example(entry)
                    .map(call -> ofCall(grant, call, side))
                    .orElse(grant);
        }
        // One that can never match is reported, and a digest would hide that.
        return masked.equals(grant) || Mistakes.in(entry, side).isPresent() ? grant : masked;
    }

    /** A tool's name, a colon and the call's gist. */
    public static String inPreview(String preview) {
        int colon = preview.indexOf(": ");
        Tool tool = colon < 0 ? null : KnownAgents.tool(preview.substring(0, colon));
        return tool != null && tool.job().runsCommands()
                ? preview.substring(0, colon + 2) + inCommand(preview.substring(colon + 2))
                : Secrets.mask(preview);
    }

    /**
     * A rule in words, as the record keeps it. A long one is cut there.
     *
     * @param ofMaskedCall whether a call that it took part in is not recorded whole
     */
    public static String inRecord(String text, boolean ofMaskedCall) {
        if (text.startsWith(COMMAND)) {
            return COMMAND + inCommand(text.substring(COMMAND.length()));
        }
        if (text.startsWith(DIGEST)) {
            return DIGEST + inPreview(text.substring(DIGEST.length()));
        }
        if (!text.startsWith(CALL)) {
            return Secrets.mask(text);
        }
        Optional<Subject> call = Entries.example(Entry.of(Entry.Type.CALL, Match.EXACT, text.substring(CALL.length())))
                .map(OldSecrets::nowhere);
        if (call.isPresent()) {
            return call.filter(Entries::holdsSecret)
                    .map(subject -> CALL + Entries.preview(subject))
                    .orElse(text);
        }
        return ofMaskedCall ? text.substring(0, text.indexOf(':') + 1) + Secrets.MASK : Secrets.mask(text);
    }

    private static Grant ofCall(Grant grant, ToolCall call, Side side) {
        if (!Entries.holdsSecret(nowhere(call))) {
            return grant;
        }
        // A refused call's command is refused wherever it stands.
        String command = side == Side.ALLOW ? null : call.command();
        return command == null
                ? grant.withEntry(byDigest(call.digest())).withPreview(Entries.preview(nowhere(call)))
                : ofCommand(grant.withEntry(Entry.of(Entry.Type.SHELL, Match.EXACT, command)), command, side);
    }

    private static Grant ofCommand(Grant grant, String command, Side side) {
        Match matcher = grant.entry().matcher();
        // The words after a client such as vault count as secret, but in a prefix they are its subcommands.
        String masked = matcher == Match.PREFIX ? Secrets.mask(command) : inCommand(command);
        if (masked.equals(command)) {
            return grant;
        }
        String strict = Spelling.strict(command);
        if ((strict == null && side == Side.ALLOW)
                || (matcher == Match.PREFIX && command.length() > DigestedCommands.MAX_PREFIX)) {
            return grant;
        }
        return grant.withEntry(
                        byDigest(DigestedCommands.digest(requireNonNullElse(strict, NormalForm.of(command)), matcher)))
                .withPreview(DigestedCommands.preview(Visible.shorten(masked, Entries.MAX_PREVIEW), matcher));
    }

    private static String inCommand(String command) {
        return Secrets.mask(CallSecrets.mask(nowhere(ToolCall.ofCommand(command)))
                .path("command")
                .stringValue(command));
    }

    private static Subject nowhere(ToolCall call) {
        return new Subject(call, Entries.NOWHERE);
    }

    private static Entry byDigest(String digest) {
        return Entry.of(Entry.Type.CALL, Match.SHA256, digest);
    }
}
