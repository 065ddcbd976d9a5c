package countersign.effect.program;

import static java.util.Objects.requireNonNullElse;

import countersign.shell.Word;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts a command's words into subcommands, options and operands: clusters, attached values and abbreviations too. */
final class OptionParser {

    /** {@code at} is where the value stands among the command's words. */
    record Given(
            Option option, @Nullable Word value, @Nullable Role role, int at) {}

    final List<Word> words;
    final List<Given> given = new ArrayList<>();
    final List<Integer> operands = new ArrayList<>();
    final List<Integer> unknown = new ArrayList<>();

    /** The words of unknown options that may be their values. */
    final List<Integer> strays = new ArrayList<>();

    /** The operands that may instead be the values of unknown options. */
    final List<Integer> doubtful = new ArrayList<>();

    /** The program, its subcommands and all after the last of them. */
    final List<Word> plain = new ArrayList<>();

    Row row;

    /** How many words it takes to name the row. */
    int named = 1;

    /** Where a command of its own begins, or a list of words with no options; the end if there is none. */
    int rest;

    boolean dashes;
    boolean bundled;
    boolean mayBeAnyOption;
    boolean fileMayBeOption;

    private int at = 1;
    private boolean ended;

    OptionParser(Row program, List<Word> words) {
        this.row = program;
        this.words = words;
        this.rest = words.size();
        plain.add(words.getFirst());
        for (; at < words.size(); at++) {
            Word word = words.get(at);
            mayBeAnyOption |= word.splits() && !ended;
            if (ended || !option(word)) {
                operand(word);
            }
        }
        plain.addAll(words.subList(named, words.size()));
    }

    /** Returns whether the word was an option, or stood for pieces of file names. */
    private boolean option(Word word) {
        String text = word.value();
        if (text.isEmpty()) {
            return false;
        }
        char first = word.marks().charAt(0);
        if (!word.startsLiterally(1)) {
            mayBeAnyOption |= word.slice(0, 1).isComputed();
            fileMayBeOption |= first != Word.NAME && first != Word.NUMBER;
            return false;
        }
        if (Usage.isPieces(word)) {
            fileMayBeOption = true;
            return true;
        }
        if (text.equals("--") && !row.has(Trait.NO_OPTIONS)) {
            ended = dashes = true;
            return true;
        }
        Map<String, Option> options = row.content().options();
        int equals = text.indexOf('=');
        String name = equals < 0 ? text : text.substring(0, equals);
        if (text.charAt(0) != '-' || text.length() == 1) {
            Option bare = options.get(
                    text.startsWith("+") && !options.containsKey(text) ? "+" : row.has(Trait.EQUALS) ? name : text);
            if (bare != null) {
                take(bare, bare.name().equals("+") ? word : equals < 0 ? null : word.slice(equals + 1, text.length()));
            } else if (at == 1 && row.has(Trait.BUNDLED)) {
                bundled = true;
                cluster(word, 0);
                return true;
            }
            return bare != null;
        }
        if (row.has(Trait.DIGITS) && word.slice(1, text.length()).asCode().matches("\\d++")) {
            return true;
        }
        if (row.has(Trait.NO_OPTIONS) && !options.containsKey(text)) {
            return false;
        }
        if (text.startsWith("--") || row.has(Trait.SINGLE_DASH) || (name.length() > 2 && options.containsKey(name))) {
            mayBeAnyOption |= !word.startsLiterally(name.length());
            named(word, name, equals < 0 ? null : word.slice(equals + 1, text.length()));
        } else {
            cluster(word, 1);
        }
        return true;
    }

    private void named(Word word, String name, @Nullable Word attached) {
        Map<String, Option> options = row.content().options();
        Option option = options.get(name);
        if (option == null && row.has(Trait.SINGLE_DASH)) {
            option = options.get(name.startsWith("--") ? name.substring(1) : "-" + name);
        }
        if (option != null) {
            take(option, attached);
            return;
        }
        for (Map.Entry<String, Option> entry : options.entrySet()) {
            String known = entry.getKey();
            if (known.endsWith("*") && name.startsWith(Glob.head(known))) {
                take(
                        entry.getValue(),
                        word.slice(known.length() - 1, word.value().length()));
                return;
            }
        }
        Set<Option> meant = new LinkedHashSet<>();
        options.forEach((known, each) -> {
            if (name.startsWith("--") && known.startsWith(name)) {
                meant.add(each);
            }
        });
        if (meant.size() != 1 || !row.has(Trait.ABBREVIATES)) {
            unknown(attached == null && meant.isEmpty() && !name.startsWith("--no-"));
        }
        // A program may know more options than its row does, so each that could be meant counts.
        int from = at;
        int to = at;
        for (Option each : meant) {
            at = from;
            take(each, attached);
            to = Math.max(to, at);
        }
        at = Math.max(to, at);
    }

    private void cluster(Word word, int from) {
        String text = word.value();
        boolean separate = from == 0 || row.has(Trait.SEPARATE_VALUES);
        for (int i = from; i < text.length(); i++) {
            Option option = row.content().options().get("-" + text.charAt(i));
            if (option == null) {
                unknown(text.length() == 2);
            } else if (option.roles().isEmpty() || separate || i + 1 == text.length()) {
                take(option, null);
            } else {
                mayBeAnyOption |= !word.startsLiterally(i + 1);
                take(option, word.slice(i + 1, text.length()));
                return;
            }
        }
        mayBeAnyOption |= !word.startsLiterally(text.length());
    }

    private void unknown(boolean mayTakeValue) {
        if (unknown.isEmpty() || unknown.getLast() != at) {
            unknown.add(at);
        }
        if (mayTakeValue && at + 1 < words.size() && !words.get(at + 1).value().startsWith("-")) {
            strays.add(at + 1);
        }
    }

    private void take(Option option, @Nullable Word attached) {
        List<Role> roles = option.roles();
        if (roles.isEmpty() || (attached == null && (option.optional() || at + 1 >= words.size()))) {
            given.add(new Given(option, attached, roles.isEmpty() || option.optional() ? null : roles.getFirst(), at));
            return;
        }
        for (int i = 0; i < roles.size() && (at + 1 < words.size() || (i == 0 && attached != null)); i++) {
            Word value = i == 0 && attached != null ? attached : words.get(++at);
            mayBeAnyOption |= value.splits() && roles.get(i) != Role.ACTION;
            // git takes some options out first, and then writes to the word after them.
            boolean writes = roles.get(i).isPath() && !roles.get(i).onlyReads();
            mayBeAnyOption |= writes && attached == null && value.value().matches("(?s)-.+");
            given.add(new Given(option, value, roles.get(i), at));
        }
        if (roles.getFirst().takesRest()) {
            rest = at;
            at = words.size();
        } else if (roles.getFirst() == Role.ACTION) {
            at = Usage.actionEnd(words, at);
        }
    }

    private void operand(Word word) {
        Row child = operands.isEmpty() && word.isLiteral() && !dashes ? row.children.get(word.value()) : null;
        if (child != null) {
            row = child;
            named = at + 1;
            plain.add(word);
            return;
        }
        boolean stray = !strays.isEmpty() && strays.getLast() == at;
        if (stray && (row.has(Trait.VERBS) || (operands.isEmpty() && !row.children.isEmpty()))) {
            return;
        }
        if (stray) {
            doubtful.add(strays.removeLast());
        }
        List<Form.Slot> slots = requireNonNullElse(row.content().head().slots, List.of());
        Role role = operands.size() < slots.size() ? slots.get(operands.size()).role() : Role.WORD;
        if (role.takesRest() && row.has(Trait.ASSIGNS) && word.outline().indexOf('=') > 0) {
            given.add(new Given(Option.read("=assignment"), word, Role.ASSIGNMENT, at));
            return;
        }
        operands.add(at);
        if (role.takesRest()) {
            rest = at;
            at = words.size();
        }
        ended |= row.has(Trait.ORDERED) && !stray;
    }
}
