package countersign.effect.program;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.effect.EffectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A program, or one of its subcommands. Its lines are parsed when a call first needs them. */
public final class Row {

    /** What its lines say. */
    record Content(Form head, List<Form> forms, Map<String, Option> options, Set<Trait> traits, boolean risky) {}

    final String name;
    final Map<String, Row> children = new LinkedHashMap<>();
    final List<String> lines = new ArrayList<>();
    final StringBuilder head = new StringBuilder();

    private final @Nullable Row parent;
    private final Programs table;
    private volatile @Nullable Content content;

    Row(String name, @Nullable Row parent, Programs table) {
        this.name = name;
        this.parent = parent;
        this.table = table;
    }

    /** The program's name and those of the subcommands, each in its main spelling. */
    public List<String> path() {
        List<String> path = parent == null ? new ArrayList<>() : parent.path();
        path.add(name);
        return path;
    }

    public boolean has(Trait trait) {
        return content().traits().contains(trait);
    }

    /** Whether it has the effect when no option changes that. */
    public boolean has(EffectKind effect) {
        Set<EffectKind> effects = content().head().effects;
        return effects != null && effects.contains(effect);
    }

    public List<Row> children() {
        return children.values().stream().distinct().toList();
    }

    public List<Option> options() {
        return content().options().values().stream().distinct().toList();
    }

    /** The roles of its operands when no option changes them. */
    public List<Role> operands() {
        return requireNonNullElse(content().head().slots, List.<Form.Slot>of()).stream()
                .map(Form.Slot::role)
                .toList();
    }

    Content content() {
        Content known = content;
        if (known == null) {
            content = known = parse();
        }
        return known;
    }

    private Content parse() {
        var own = new Form("", head.toString());
        Map<String, Option> options = new LinkedHashMap<>();
        List<Form> forms = new ArrayList<>();
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        traits.addAll(own.traits);
        if (parent != null) {
            parent.content().traits().stream().filter(Trait::isInherited).forEach(traits::add);
            if (parent.has(Trait.SHARED)) {
                options.putAll(parent.content().options());
            }
        }
        read(lines, options, forms);
        boolean risky = false;
        for (Option option : options.values()) {
            risky |= !option.effects().isEmpty() || !option.roles().stream().allMatch(Role::onlyReads);
        }
        for (Form form : forms) {
            risky |= form.isRisky();
        }
        return new Content(own, forms, options, traits, risky);
    }

    private void read(List<String> from, Map<String, Option> options, List<Form> forms) {
        for (String line : from) {
            if (line.startsWith("with ")) {
                int colon = line.indexOf(": ");
                forms.add(new Form(line.substring("with ".length(), colon), line.substring(colon + 1)));
            } else if (!line.startsWith(">") && !line.startsWith("#")) {
                for (String token : Programs.tokens(line)) {
                    if (token.startsWith("@")) {
                        read(requireNonNull(table.named(token), token).lines, options, forms);
                    } else if (token.startsWith("-[")) {
                        token.substring(2, token.length() - 1)
                                .chars()
                                .mapToObj(letter -> "-" + (char) letter)
                                .forEach(flag -> options.put(flag, Option.read(flag)));
                    } else {
                        Option option = Option.read(token);
                        option.names().forEach(each -> options.put(each, option));
                    }
                }
            }
        }
    }
}
