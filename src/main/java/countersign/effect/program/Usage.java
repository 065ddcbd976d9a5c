package countersign.effect.program;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.effect.EffectKind;
import countersign.effect.program.Form.Slot;
import countersign.effect.program.OptionParser.Given;
import countersign.shell.Span;
import countersign.shell.Word;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command as its row reads it: what it does, and what each word is for. */
public final class Usage {

    /**
     * A word in its role.
     *
     * @param at its index in the command
     * @param word only the value, where that is attached to an option
     * @param option the option that it belongs to; empty for an operand
     */
    public record Use(Role role, Word word, int at, String option) {}

    private final OptionParser parsed;
    private final boolean open;
    private final Set<String> options = new LinkedHashSet<>();
    private final Set<EffectKind> effects = EnumSet.noneOf(EffectKind.class);
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<Use> uses = new ArrayList<>();
    private final List<List<String>> mayAmountTo = new ArrayList<>();
    private final Map<Integer, Role> assigned = new HashMap<>();
    private final List<String> path;
    private @Nullable List<Slot> slots;
    private @Nullable Role input;
    private Prints prints = Prints.UNKNOWN;
    private String printsPath = "";
    private boolean undecided;

    private Usage(Row program, List<Word> words, boolean open) {
        this.parsed = new OptionParser(program, words);
        this.open = open;
        Row.Content row = parsed.row.content();
        this.path = parsed.row.path();
        traits.addAll(row.traits());
        for (Given given : parsed.given) {
            options.add(given.option().name());
            options.addAll(given.option().implies());
        }
        Set<EffectKind> base = row.head().slots == null ? Set.of(EffectKind.RUN) : Set.of();
        Map<Role, Role> swaps = new EnumMap<>(Role.class);
        for (Form form :
                Stream.concat(Stream.of(row.head()), row.forms().stream()).toList()) {
            if (form.conditions.isEmpty()
                    || form.conditions.stream().anyMatch(all -> all.stream().allMatch(this::holds))) {
                base = requireNonNullElse(form.effects, base);
                swaps.putAll(form.swaps);
                apply(form);
            }
        }
        effects.addAll(base);
        for (Given given : parsed.given) {
            effects.addAll(given.option().effects());
            if (given.role() != null && given.value() != null) {
                use(given.role(), given.value(), given.at(), given.option().name());
            } else if (given.role() == Role.CODE || given.role() == Role.HOOK) {
                effects.add(EffectKind.CODE);
            }
        }
        assignOperands();
        uses.replaceAll(use -> new Use(swaps.getOrDefault(use.role, use.role), use.word, use.at, use.option));
    }

    /**
     * Null if the table does not know the program.
     *
     * @param open whether further words may follow, as they may a prefix. Nothing then follows from their absence.
     */
    public static @Nullable Usage of(Programs table, String program, List<Word> words, boolean open) {
        List<String> names = table.mainName(program);
        Row row = program.startsWith("@") ? null : table.named(names.getFirst());
        if (row == null) {
            return null;
        }
        for (String name : names.subList(1, names.size())) {
            row = requireNonNull(row.children.get(name));
        }
        return new Usage(row, words, open);
    }

    /** The words of a rule, which others may follow. Null if there are none, or the table does not know the program. */
    public static @Nullable Usage ofPattern(List<Word> words) {
        return words.isEmpty()
                ? null
                : of(Programs.standard(), words.getFirst().name().toLowerCase(Locale.ROOT), words, true);
    }

    /** Stands for the words into which a shell or xargs may cut the names of files. */
    public static Word pieces() {
        return Word.literal("-").plus(Word.of(new Span(0, 0), "*", Word.MATCHED));
    }

    public static boolean isPieces(Word word) {
        return word.value().equals("-*") && word.marks().charAt(1) == Word.MATCHED;
    }

    /** The index of the word that ends an action of {@code find}. */
    public static int actionEnd(List<Word> words, int start) {
        int end = start;
        while (end < words.size()
                && !words.get(end).value().equals(";")
                && !(words.get(end).value().equals("+")
                        && words.get(end - 1).value().equals("{}"))) {
            end++;
        }
        return end;
    }

    /** The program and its subcommands, each in its main spelling. */
    public List<String> path() {
        return path;
    }

    public Set<EffectKind> effects() {
        return effects;
    }

    public List<Use> uses() {
        return uses;
    }

    /** Other subcommands of its program whose work it may do, on whatever they could name. */
    public List<List<String>> mayAmountTo() {
        return mayAmountTo;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** The known options in their main spelling, with those that they or the operands imply. */
    public Set<String> options() {
        return options;
    }

    /** The same without those that are short for others, and with the unknown ones as written. */
    public Set<String> optionsMeant() {
        Set<String> meant = new LinkedHashSet<>(options);
        for (Given given : parsed.given) {
            if (given.option().implies().size() > 1) {
                meant.remove(given.option().name());
            }
        }
        parsed.unknown.forEach(at -> meant.add(parsed.words.get(at).value()));
        meant.remove("");
        return meant;
    }

    public List<Word> operands() {
        return parsed.operands.stream().map(parsed.words::get).toList();
    }

    /** The operands with the words after unknown options: all of those, or only those before the last operand. */
    public List<Word> possibleOperands(boolean all) {
        int end = all ? parsed.words.size() : parsed.operands.isEmpty() ? 0 : parsed.operands.getLast();
        return Stream.concat(parsed.operands.stream(), parsed.strays.stream().filter(at -> at < end))
                .sorted()
                .map(parsed.words::get)
                .toList();
    }

    /** The options, given or implied, that lose something or raise privileges. */
    public List<String> gravestOptions() {
        Map<String, Option> known = parsed.row.content().options();
        return options.stream()
                .filter(name -> known.containsKey(name)
                        && !Collections.disjoint(
                                known.get(name).effects(), Set.of(EffectKind.DESTROY, EffectKind.PRIVILEGE)))
                .toList();
    }

    /** The operands, with all the words of a command among them. */
    public List<Word> arguments() {
        return Stream.concat(operands().stream(), parsed.words.stream().skip(parsed.rest + 1L))
                .toList();
    }

    /** Whether every option before the last subcommand is known, so that {@link #plain} says the same. */
    public boolean isPlainFaithful() {
        return parsed.unknown.stream().allMatch(at -> at >= parsed.named);
    }

    /** Whether a word that is not known could be an option. */
    public boolean mayHaveMoreOptions() {
        return parsed.mayBeAnyOption;
    }

    /** Whether some option does more than read. */
    public boolean hasRiskyOptions() {
        return parsed.row.content().risky();
    }

    /** The command without the options before its subcommands. */
    public List<Word> plain() {
        return parsed.plain;
    }

    /** How many words it takes to name the subcommand. */
    public int named() {
        return parsed.named;
    }

    /** What it takes its input for; null if that is only data. */
    public @Nullable Role input() {
        return input;
    }

    public Prints prints() {
        return prints;
    }

    /** From the root or from {@code ~}. A final star is any name. */
    public String printsPath() {
        return printsPath;
    }

    public List<Word> unknownOptions() {
        return parsed.unknown.stream().map(parsed.words::get).toList();
    }

    /** Whether its operands are ones that the row does not know: most likely a subcommand. */
    public boolean hasUnknownOperands() {
        return slots == null && !(parsed.operands.isEmpty() && (parsed.strays.isEmpty() || !has(Trait.VERBS)));
    }

    /** Whether it says little until a further word names what to do. */
    public boolean wantsSubcommand() {
        return parsed.operands.isEmpty() && (!parsed.row.children.isEmpty() || (has(Trait.VERBS) && slots == null));
    }

    /** The roles that further operands would have. */
    public List<Role> rolesToCome() {
        List<Slot> all = requireNonNullElse(slots, List.of());
        return parsed.rest < parsed.words.size()
                ? List.of()
                : all.stream().skip(parsed.operands.size()).map(Slot::role).toList();
    }

    /** Whether a word that is not known could make it do something else. */
    public boolean isUndecided() {
        return undecided || (parsed.mayBeAnyOption && !isHarmlessWithAnyOption());
    }

    private boolean isHarmlessWithAnyOption() {
        Row.Content row = parsed.row.content();
        return !row.risky()
                && parsed.row.children.isEmpty()
                && effects.equals(Set.of(EffectKind.READ))
                && row.options().values().stream()
                        .allMatch(option -> option.roles().stream().allMatch(Role::isPlain))
                && slots != null
                && slots.stream().allMatch(slot -> slot.role().isPlain());
    }

    /** Whether a file's name could be taken for an option that does more than read. */
    public boolean fileMayBeOption() {
        return parsed.fileMayBeOption && parsed.row.content().risky();
    }

    private void apply(Form form) {
        effects.addAll(form.added);
        traits.addAll(form.traits);
        mayAmountTo.addAll(form.mayAmountTo);
        slots = form.slots == null ? slots : form.slots;
        input = form.input == null ? input : form.input;
        prints = requireNonNullElse(form.prints, prints);
        printsPath = form.prints == null ? printsPath : form.printsPath;
        for (String meant : form.means) {
            if (meant.startsWith("-")) {
                options.add(meant);
            } else {
                path.subList(1, path.size()).clear();
                path.addAll(List.of(meant.split(",", -1)));
            }
        }
    }

    /**
     * One of {@code -x}, {@code -x=globs}, {@code arg=globs}, {@code first=globs}, {@code --}, {@code bare},
     * {@code bundled}, {@code late} (an option follows an operand) and {@code 2+}, or its opposite. The globs
     * {@code a|b\c} hold if some one value matches a or b, but not c. One that starts with a caret is a regexp.
     */
    private boolean holds(String condition) {
        if (condition.startsWith("!")) {
            return !holds(condition.substring(1));
        }
        int equals = condition.indexOf('=');
        if (equals > 0) {
            String[] globs = condition.substring(equals + 1).split("\\\\", 2);
            return values(condition.substring(0, equals)).stream()
                    .anyMatch(value -> matches(globs[0], value) && (globs.length == 1 || !matches(globs[1], value)));
        }
        return switch (condition) {
            case "--" -> parsed.dashes;
            case "bundled" -> parsed.bundled;
            case "late" ->
                !parsed.operands.isEmpty()
                        && parsed.given.stream().anyMatch(given -> given.at() > parsed.operands.getFirst());
            case "bare" -> !open && parsed.operands.isEmpty() && parsed.rest == parsed.words.size();
            case "1+", "2+", "3+" ->
                parsed.operands.size() >= condition.charAt(0) - '0'
                        || (!parsed.operands.isEmpty() && operands().stream().anyMatch(Usage::mayBeSeveral));
            default -> options.contains(main(condition));
        };
    }

    private List<Word> values(String name) {
        if (name.equals("arg") || name.equals("first")) {
            return name.equals("arg")
                    ? operands()
                    : operands().stream().limit(1).toList();
        }
        String option = main(name);
        List<Word> values = parsed.given.stream()
                .filter(given -> given.option().name().equals(option))
                .map(Given::value)
                .filter(Objects::nonNull)
                .toList();
        undecided |= values.stream().anyMatch(Word::isComputed);
        return values;
    }

    private static boolean matches(String globs, Word value) {
        String text = value.value().toLowerCase(Locale.ROOT);
        return Stream.of(globs.toLowerCase(Locale.ROOT).split("\\|", -1))
                .anyMatch(glob -> glob.startsWith("^") ? text.matches(glob) : Glob.matches(glob, text));
    }

    private String main(String name) {
        return requireNonNull(parsed.row.content().options().get(name), () -> path + " has no option " + name)
                .name();
    }

    private void assignOperands() {
        parsed.strays.forEach(at -> use(Role.ARGUMENT, parsed.words.get(at), at, "?"));
        parsed.unknown.forEach(at -> use(Role.ARGUMENT, parsed.words.get(at), at, "?"));
        assign(parsed.operands);
        if (!parsed.doubtful.isEmpty()) {
            Set<Integer> doubtful = Set.copyOf(parsed.doubtful);
            assign(parsed.operands.stream().filter(at -> !doubtful.contains(at)).toList());
        }
    }

    private void assign(List<Integer> operands) {
        List<Slot> all = requireNonNullElse(slots, List.of());
        int repeating = 0;
        while (repeating < all.size() && !all.get(repeating).repeats()) {
            repeating++;
        }
        int count = operands.size();
        for (int i = 0; i < count; i++) {
            // The slots after the one that repeats are filled from the end.
            int slot = i <= repeating || repeating == all.size() ? i : Math.max(repeating, all.size() - (count - i));
            int at = operands.get(i);
            Role role = slot < all.size() ? all.get(slot).role() : Role.ARGUMENT;
            if (role != assigned.put(at, role)) {
                use(role, parsed.words.get(at), at, "");
            }
            if (slot >= all.size() && !has(Trait.VERBS)) {
                effects.add(EffectKind.RUN);
            }
        }
        // A search that was to supply the paths may find none.
        boolean mayLackPath = operands().stream()
                .skip(repeating)
                .allMatch(word -> word.marks().indexOf(Word.FOUND) >= 0);
        if (has(Trait.DOT) && !open && mayLackPath && repeating < all.size()) {
            use(all.get(repeating).role(), Word.literal("."), 0, "");
        }
    }

    /** A wildcard may become several words, of which the later ones land in other roles. */
    private void use(Role role, Word word, int at, String option) {
        uses.add(new Use(role, word, at, option));
        if (at > 0
                && !role.takesRest()
                && role != Role.ACTION
                && mayBeSeveral(word)
                && !parsed.words.get(at).value().startsWith("-")) {
            parsed.fileMayBeOption |= !option.isEmpty() && !word.startsLiterally(1);
            for (Slot slot : requireNonNullElse(slots, List.<Slot>of())) {
                boolean later = !option.isEmpty()
                        || slots == null
                        || slots.stream().map(Slot::role).toList().indexOf(role) < slots.indexOf(slot)
                        || role == Role.INTO;
                if (later
                        && slot.role() != role
                        && !slot.role().isPlain()
                        && (slot.role() != Role.INTO || parsed.operands.size() == 1)) {
                    undecided |= slot.role().takesRest();
                    uses.add(new Use(slot.role().takesRest() ? Role.LIST : slot.role(), word, at, ""));
                }
            }
        }
    }

    private static boolean mayBeSeveral(Word word) {
        return word.splits()
                || (word.hasWildcard()
                        && word.marked(Word.NAME, Word.QUOTED)
                                .marked(Word.NUMBER, Word.QUOTED)
                                .marked(Word.MATCHED, Word.QUOTED)
                                .hasWildcard());
    }
}
