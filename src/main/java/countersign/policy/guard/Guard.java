package countersign.policy.guard;

import static java.util.Objects.requireNonNull;

import countersign.call.Subject;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.place.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Tells whether a call could change what is asked: the console's data, a project's lists or an agent's settings. */
public final class Guard {
    private final GuardedPaths paths;

    public Guard(List<Path> guarded, Map<String, String> environment) {
        this.paths = new GuardedPaths(guarded, environment);
    }

    public boolean isTouchedBy(Effects effects) {
        Subject subject = effects.subject();
        if (effects.runsCommand()) {
            boolean partlyUnread = effects.isWidened()
                    || !subject.call().input().path("command").isString();
            if ((partlyUnread && paths.areSpelledIn(subject.call().keys().call()))
                    || new CommandGuard(paths, effects).isTouched()) {
                return true;
            }
        }
        List<Path> linked = null;
        for (Effect effect : effects.list()) {
            Place place = effect.place();
            boolean writes = effect.kind() == EffectKind.WRITE;
            if (place == null || !(writes || effects.runsCommand())) {
                continue;
            }
            Path real = place.path();
            if (real == null) {
                // An edit whose place cannot be told may be anywhere.
                if (!effects.runsCommand() && effect.certain()) {
                    return true;
                }
                continue;
            }
            if (holds(place, real, writes)) {
                return true;
            }
            linked = linked == null && writes ? paths.resolvedNow(subject.site(), effects.places()) : linked;
            if (linked != null && linked.stream().anyMatch(real::startsWith)) {
                return true;
            }
        }
        return false;
    }

    /** The folder around a settings file counts where the call could replace it. */
    private boolean holds(Place place, Path real, boolean writes) {
        Path written = requireNonNull(place.written());
        String rest = place.isPattern() ? "/" + String.join("/", place.wildcards()) : "";
        boolean replaces = writes && (place.tree() || !real.equals(written));
        return paths.holds(real + rest, place.isPattern(), replaces)
                || (!real.equals(written) && paths.holds(written + rest, place.isPattern(), replaces));
    }
}
