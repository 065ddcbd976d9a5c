package countersign.gate;

import countersign.grant.Side;
import countersign.policy.Origin;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The person's answers. */
public enum Choice {
    ONCE(Side.ALLOW, null),
    TURN(Side.ALLOW, Origin.TURN),
    SESSION(Side.ALLOW, Origin.CONVERSATION),
    ALWAYS(Side.ALLOW, Origin.PROJECT),
    DENY(Side.DENY, null),
    DENY_ALWAYS(Side.DENY, Origin.PROJECT),
    /** Leaves the call to the agent's own prompt. */
    HAND_BACK(Side.ESCALATE, null);

    private final Side side;
    private final @Nullable Origin keptIn;

    Choice(Side side, @Nullable Origin keptIn) {
        this.side = side;
        this.keptIn = keptIn;
    }

    public Side side() {
        return side;
    }

    /** Where the answer is kept; null when it ends with the call. */
    public @Nullable Origin keptIn() {
        return keptIn;
    }

    /** {@code everywhere} moves what would be kept in the project to every project, and changes nothing else. */
    public @Nullable Origin keptIn(boolean everywhere) {
        return everywhere && keptIn == Origin.PROJECT ? Origin.USER : keptIn;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
