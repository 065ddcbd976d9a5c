package countersign.effect.program;

import countersign.effect.EffectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * An option of a row: {@code -o|--output=write!danger~--implied}.
 *
 * @param roles one for each value that it takes
 * @param optional whether it takes a value only when that is attached
 * @param implies the options that it is short for
 */
public record Option(
        List<String> names, List<Role> roles, boolean optional, Set<EffectKind> effects, List<String> implies) {

    static Option read(String token) {
        if (token.equals("!")) {
            return new Option(List.of(token), List.of(), false, Set.of(), List.of());
        }
        List<String> implies = List.of(token.split("~", -1));
        List<String> effects = List.of(implies.getFirst().split("!", -1));
        String[] halves = effects.getFirst().split("=", 2);
        String values = halves.length > 1 ? halves[1] : "";
        List<Role> roles = new ArrayList<>();
        for (String role :
                values.isEmpty() ? new String[0] : values.replace("?", "").split(",", -1)) {
            roles.add(Role.named(role));
        }
        Set<EffectKind> kinds = EnumSet.noneOf(EffectKind.class);
        for (String effect : effects.subList(1, effects.size())) {
            kinds.add(EffectKind.named(effect).orElseThrow());
        }
        return new Option(
                List.of(halves[0].split("\\|", -1)),
                roles,
                values.startsWith("?"),
                kinds,
                implies.subList(1, implies.size()));
    }

    /** The one spelling that stands for all. */
    public String name() {
        return names.getLast();
    }
}
