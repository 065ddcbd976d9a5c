package countersign.effect.program;

import countersign.effect.EffectKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the head of a row, or one of its {@code with} lines, says. A later form changes only what it mentions. */
final class Form {

    record Slot(Role role, boolean repeats) {}

    /** It applies if any holds. Each is a list of conditions that must all hold. */
    final List<List<String>> conditions = new ArrayList<>();

    final Set<EffectKind> added = EnumSet.noneOf(EffectKind.class);
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    final Map<Role, Role> swaps = new EnumMap<>(Role.class);
    final List<String> means = new ArrayList<>();
    final List<List<String>> mayAmountTo = new ArrayList<>();

    @Nullable
    Set<EffectKind> effects;

    @Nullable
    List<Slot> slots;

    @Nullable
    Role input;

    @Nullable
    Prints prints;

    String printsPath = "";

    Form(String conditions, String facets) {
        for (String condition : Programs.tokens(conditions)) {
            this.conditions.add(List.of(condition.split("&", -1)));
        }
        Programs.tokens(facets).forEach(this::read);
    }

    /** Whether it can make a program do more than read. */
    boolean isRisky() {
        return !added.isEmpty()
                || (effects != null && !Set.of(EffectKind.READ).containsAll(effects))
                || !swaps.values().stream().allMatch(Role::onlyReads);
    }

    private void read(String facet) {
        Optional<EffectKind> kind = EffectKind.named(facet);
        if (kind.isPresent() || facet.equals("none")) {
            effects = effects == null ? EnumSet.noneOf(EffectKind.class) : effects;
            kind.ifPresent(effects::add);
        } else if (facet.startsWith("+")) {
            added.add(EffectKind.named(facet.substring(1)).orElseThrow());
        } else if (facet.startsWith("<<")) {
            input = Role.named(facet.substring(2));
        } else if (facet.startsWith("<")) {
            slots = slots == null ? new ArrayList<>() : slots;
            slots.add(new Slot(Role.named(facet.substring(1, facet.indexOf('>'))), facet.endsWith("...")));
        } else if (facet.contains("->")) {
            String[] roles = facet.split("->", 2);
            swaps.put(Role.named(roles[0]), Role.named(roles[1]));
        } else if (facet.startsWith("prints=") && facet.contains("/")) {
            printsPath = facet.substring("prints=".length());
            prints = Prints.PATH;
        } else if (facet.startsWith("prints=")) {
            prints = Prints.valueOf(facet.substring("prints=".length()).toUpperCase(Locale.ROOT));
        } else if (facet.startsWith("means=")) {
            means.add(facet.substring("means=".length()));
        } else if (facet.startsWith("may=")) {
            mayAmountTo.add(List.of(facet.substring("may=".length()).split(",", -1)));
        } else {
            traits.add(Trait.named(facet));
        }
    }
}
