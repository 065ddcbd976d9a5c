package countersign.effect;

import countersign.call.Checkout;
import countersign.effect.place.Places;
import countersign.effect.program.Prints;
import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.effect.program.Usage.Use;
import countersign.shell.Escapes;
import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** What a known program prints, so that a command which is given it can be read too. */
final class Outputs {

    private static final Set<String> NAME_TESTS = Set.of("-name", "-iname");
    private static final Set<String> NEGATIONS = Set.of("!", "-not");
    private static final Pattern ACTION = Pattern.compile("-(exec|ok|print|fprint|delete).*");

    private Outputs() {}

    static Output of(Usage usage, Step step, Context context, Places places) {
        if (!usage.unknownOptions().isEmpty() || step.obstacle != null) {
            return context.inputOrUnseen().changed();
        }
        if (!step.inner.isEmpty()) {
            return usage.operands().size() <= 2 && step.inner.size() == 1 && usage.prints() == Prints.INPUT
                    ? step.inner.getFirst().output
                    : step.inner.getLast().output.changed();
        }
        Output input = context.inputOrUnseen();
        boolean filters = usage.uses().stream()
                .noneMatch(use -> use.at() > 0 && !use.role().isPlain() && use.role() != Role.WRITE);
        Optional<Path> folder = Optional.of(step.folders())
                .filter(all -> all.size() == 1)
                .map(all -> all.iterator().next());
        return switch (usage.prints()) {
            case UNKNOWN -> input.changed();
            case NUMBER ->
                usage.uses().stream().noneMatch(use -> use.role().isPath()) ? Output.any(Word.NUMBER) : Output.UNSEEN;
            case NAME -> Output.any(Word.NAME);
            case WORDS, FORMAT -> printed(usage);
            case INPUT -> filters ? input : input.changed();
            case LINES -> filters && !input.lines().isEmpty() ? input : input.changed();
            case FILES -> Output.lines(found(usage, step.words()));
            case TRACKED -> Output.lines(List.of(pattern("**/*")));
            case FOLDER -> folder.map(Outputs::text).orElse(Output.UNSEEN);
            case ROOT ->
                folder.map(places::real)
                        .flatMap(places::checkoutOf)
                        .map(Checkout::top)
                        .map(Outputs::text)
                        .orElse(Output.UNSEEN);
            case PATH -> path(usage.printsPath(), places);
            case TEMPORARY ->
                usage.operands().isEmpty()
                        ? text(Path.of("/tmp/tmp.XXXXXXXXXX"))
                        : Output.text(usage.operands().getFirst());
        };
    }

    /** A search for text passes over links, and so does a search for plain files. */
    static boolean mayNameLinks(Usage usage, List<Word> words) {
        if (usage.prints() != Prints.FILES && !usage.path().getFirst().equals("find")) {
            return usage.prints() == Prints.TRACKED;
        }
        if (!usage.path().getFirst().equals("find")) {
            return usage.uses().stream().anyMatch(use -> use.role() == Role.LIST)
                    && !usage.path().getFirst().equals("rg");
        }
        List<String> all = words.stream().map(Word::value).toList();
        int depth = 0;
        boolean plain = false;
        boolean acted = false;
        for (int i = 1; i < all.size(); i++) {
            String word = all.get(i);
            depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
            if (depth == 0 && (word.equals("-o") || word.equals("-or") || word.equals(","))) {
                return true;
            }
            acted |= ACTION.matcher(word).matches();
            plain |= depth == 0
                    && !acted
                    && word.equals("f")
                    && all.get(i - 1).equals("-type")
                    && !NEGATIONS.contains(all.get(i - 2));
        }
        return !plain;
    }

    /** Patterns for the files that a search may find. */
    static List<Word> found(Usage usage, List<Word> words) {
        List<Word> found = new ArrayList<>();
        for (Use use : usage.uses()) {
            if (use.option().isEmpty() && !use.role().isPlain()) {
                Word root = use.word().marked(Word.BARE, use.word().hasWildcard() ? Word.MATCHED : Word.QUOTED);
                for (String name : names(words)) {
                    Word below = new Word(new Span(0, 0), "", root.value(), root.marks())
                            .plus(Word.literal("/"))
                            .plus(pattern("**/" + name));
                    // A search of its own folder may print bare names.
                    found.add(use.at() == 0 && !usage.path().getFirst().equals("find") ? pattern("**/" + name) : below);
                }
            }
        }
        return found;
    }

    /** The names of which find's tests let only one through. Anything but plain alternatives could let any. */
    private static List<String> names(List<Word> words) {
        List<String> all = words.stream().map(Word::value).toList();
        List<String> names = new ArrayList<>();
        boolean acted = false;
        for (int i = 1; i < all.size(); i++) {
            String word = all.get(i);
            boolean alternative = word.equals("-o") || word.equals("-or") || word.equals(",");
            boolean betweenNames = i > 2
                    && i + 2 < all.size()
                    && NAME_TESTS.contains(all.get(i - 2))
                    && NAME_TESTS.contains(all.get(i + 1))
                    && !NEGATIONS.contains(all.get(i - 3));
            if ((alternative && (!betweenNames || acted)) || (word.equals("(") && NEGATIONS.contains(all.get(i - 1)))) {
                return List.of("*");
            }
            acted |= ACTION.matcher(word).matches();
            if (NAME_TESTS.contains(word) && !acted && !NEGATIONS.contains(all.get(i - 1)) && i + 1 < all.size()) {
                Word name = words.get(++i);
                names.add(
                        name.isComputed()
                                        || name.value().contains("\\")
                                        || name.value().contains("/")
                                ? "*"
                                : Word.of(name.span(), name.value(), Word.BARE).outline());
            }
        }
        return names.isEmpty() || !all.getFirst().endsWith("find") ? List.of("*") : names;
    }

    private static Output printed(Usage usage) {
        List<Word> words = usage.operands();
        boolean formats = usage.prints() == Prints.FORMAT;
        var value = new StringJoiner(formats ? "\n" : " ");
        var marks = new StringJoiner(String.valueOf(Word.QUOTED));
        for (Word word : words) {
            value.add(word.value());
            marks.add(word.marked(Word.BARE, word.hasWildcard() ? Word.UNKNOWN : Word.QUOTED)
                    .marks());
        }
        var text = new Word(new Span(0, 0), "", value.toString(), marks.toString());
        boolean exact = !(formats && (words.size() > 1 || text.value().contains("%")));
        if (!text.value().contains("\\")) {
            return new Output(List.of(text), words, List.of(), !exact, false);
        }
        // Whether echo decodes escapes depends on the shell.
        Word decoded = Word.literal(Escapes.decode(text.asCode()));
        return new Output(
                List.of(decoded, text),
                words,
                List.of(),
                !exact || !text.isReadable() || text.value().replace("\\n", "").contains("\\"),
                false);
    }

    private static Word pattern(String text) {
        return new Word(
                new Span(0, 0),
                text,
                text,
                text.replaceAll("[^*]", String.valueOf(Word.QUOTED)).replace('*', Word.FOUND));
    }

    private static Output text(Path path) {
        return Output.text(Word.literal(path.toString()));
    }

    private static Output path(String written, Places places) {
        Path home = places.home();
        Word path = Word.literal((written.startsWith("~") ? home + written.substring(1) : written).replace("*", ""));
        return home == null
                ? Output.UNSEEN
                : Output.text(written.endsWith("*") ? path.plus(Word.of(path.span(), "*", Word.NAME)) : path);
    }
}
