package countersign.match;

import countersign.call.Hints;
import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import java.time.Instant;

/** The entries that an answer stores. The card shows these very objects. */
public final class Proposals {
    private Proposals() {}

    public static Entry exact(Subject subject) {
        String command = subject.call().command();
        return command != null && command.matches("[\\w ./-]+")
                ? Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, command)
                : Entry.of(
                        Entry.Type.CALL,
                        Entry.Match.EXACT,
                        subject.call().keys().call());
    }

    public static Entry wholeTool(Subject subject) {
        return Entry.toolOf(subject.call(), null);
    }

    /** The grant to store for one of these entries, with the call's annotations and, for a digest, a masked preview. */
    public static Grant grant(Entry entry, Subject subject, Side side, Scope scope, Instant at) {
        Grant grant = Grant.of(entry, scope, at);
        Hints annotations = subject.call().annotations();
        return annotations == null || side != Side.ALLOW ? grant : grant.withAnnotations(annotations);
    }
}
