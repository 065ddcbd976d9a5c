package countersign.advice;

import countersign.call.Hints;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.policy.Entries;
import countersign.policy.Mistakes;
import countersign.policy.Rule;
import countersign.policy.WiderRules;
import countersign.text.Visible;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds wide, unused, redundant and shadowed grants among the rules that apply together. */
public final class Flags {
    private static final Duration NEVER_USED_AFTER = Duration.ofDays(1);
    private static final Duration STALE_AFTER = Duration.ofDays(30);
    private static final int AT_A_GLANCE = 200;

    private final WiderRules index;
    private final Reaches reaches;

    public Flags(List<Rule> rules, Reaches reaches) {
        this.reaches = reaches;
        index = new WiderRules(rules);
    }

    /** The flags that follow from the rules alone. */
    public List<Flag> of(Rule rule) {
        List<Flag> flags = new ArrayList<>();
        List<Rule> wider = index.of(rule.entry()).stream()
                .filter(other -> !other.equals(rule))
                .toList();
        Mistakes.in(rule.entry(), rule.side())
                .ifPresent(mistake -> flags.add(new Flag(Flag.Kind.BROKEN, "It can never match: " + mistake + ".")));
        if (rule.side() == Side.ALLOW) {
            reaches.width(
                            rule.entry(),
                            rule.grant() == null ? null : rule.grant().annotations())
                    .ifPresent(why -> flags.add(new Flag(Flag.Kind.WIDE, why)));
            wider.stream()
                    .filter(other -> other.side() != Side.ALLOW)
                    .findFirst()
                    .ifPresent(other -> flags.add(new Flag(
                            Flag.Kind.SHADOWED,
                            "It has no effect: " + name(other)
                                    + (other.side() == Side.DENY ? " refuses" : " escalates")
                                    + " all that it covers.")));
        }
        // Only a rule that lasts at least as long can stand in for this one.
        wider.stream()
                .filter(other -> other.side() == rule.side() && other.origin().compareTo(rule.origin()) <= 0)
                .findFirst()
                .ifPresent(
                        other -> flags.add(new Flag(Flag.Kind.REDUNDANT, name(other) + " covers all that it does.")));
        return flags;
    }

    /** What to know before accepting an entry from outside. Nothing that it says of itself is taken on trust. */
    public static List<Flag> ofUnaccepted(Member member) {
        if (!(member instanceof Member.Unaccepted(Grant grant))) {
            return List.of();
        }
        Optional<String> why = grant.entry().matcher() == Match.SHA256
                ? Optional.of("It is a digest, so it could stand for any call, whatever its preview says.")
                : width(grant.entry(), null, Proposals.runsAnything(grant.entry()))
                        .or(() -> Optional.of(
                                        "It is too long for its line, and its end may do more than its start. Read all of it in allowlist.json.")
                                .filter(_ -> EntryText.subject(grant.entry()).length() > AT_A_GLANCE));
        return why.map(text -> new Flag(Flag.Kind.WIDE, text)).stream().toList();
    }

    public static Optional<Flag> unused(Rule rule, GrantRecords.Use use, Instant now) {
        Instant made = rule.grant() == null ? null : rule.grant().grantedAt();
        if (rule.side() != Side.ALLOW
                || made == null
                || made.plus(NEVER_USED_AFTER).isAfter(now)) {
            return Optional.empty();
        }
        if (use.last() == null) {
            return Optional.of(new Flag(Flag.Kind.UNUSED, "It has allowed no call since it was made."));
        }
        return use.last().plus(STALE_AFTER).isBefore(now)
                ? Optional.of(new Flag(
                        Flag.Kind.UNUSED, "It has allowed no call for over " + STALE_AFTER.toDays() + " days."))
                : Optional.empty();
    }

    /** The rule and where it is kept, to stand in a sentence. */
    public static String name(Rule rule) {
        return "“" + Visible.line(rule.text(), 120) + "” in " + rule.origin().place();
    }

    static Optional<String> width(Entry entry, @Nullable Hints hints, boolean runsAnything) {
        if (runsAnything) {
            return Optional.of("It lets an agent do practically anything.");
        }
        if (entry.type() == Entry.Type.EFFECT) {
            return Optional.of("It covers every host.")
                    .filter(_ -> entry.effect() == EffectKind.FETCH && entry.host() == null);
        }
        if (entry.type() == Entry.Type.SHELL && entry.matcher() != Match.EXACT) {
            // A place that the words name may well lie in the project, of which nothing is known here.
            return Entries.alone(Reach.firstWords(entry)).list().stream()
                    .map(Effect::kind)
                    .filter(kind -> kind.isDanger() && kind != EffectKind.OUTSIDE)
                    .findFirst()
                    .map(danger -> "It " + EntryText.does(danger) + ", whatever words follow.");
        }
        if (!entry.type().takesHost() || entry.host() != null) {
            return Optional.empty();
        }
        EffectKind effect = Reach.ofTool(entry, hints);
        if (effect.isDanger()) {
            return Optional.of("By its name, the tool " + EntryText.does(effect) + ", and any input is covered.");
        }
        if (entry.matcher() != Match.EXACT) {
            return Optional.of("It covers every tool that matches, with any input.")
                    .filter(_ -> effect != EffectKind.QUERY);
        }
        return switch (effect) {
            case READ -> Optional.of("It reads anywhere on the disk, not only in the project.");
            case FETCH -> Optional.of("It covers every host.");
            default ->
                Optional.of("The tool does not rule out that it destroys, and any input is covered.")
                        .filter(_ -> hints != null && !hints.readOnly() && hints.destructive());
        };
    }
}
