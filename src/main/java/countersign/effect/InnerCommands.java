package countersign.effect;

import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.shell.Script;
import countersign.shell.Span;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Reads the commands and the code that one program is given to run. */
final class InnerCommands {

    private static final Set<String> STANDARD_INPUT = Set.of("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0");

    /** Searching takes the product of the two lengths. A longer placeholder may be in any word that could hold it. */
    private static final int MAX_PLACEHOLDER = 64;

    private final Reading reading;
    private final Step step;
    private final List<Word> words;
    private final Context context;

    InnerCommands(Reading reading, Step step, Context context) {
        this.reading = reading;
        this.step = step;
        this.words = step.words();
        this.context = context.deeper();
    }

    /** {@code first} stands in for the word at {@code at}. */
    void command(Word first, int at) {
        List<Word> command = new ArrayList<>(words.subList(at, words.size()));
        command.set(0, first);
        add(command, at, context);
        // The rest of the wrapper's words, and another command too, may come out of a word before it.
        if (words.subList(1, at).stream().anyMatch(Word::splits)) {
            command.addFirst(unknown());
            add(List.copyOf(command), at, context);
        }
    }

    void fed(Usage usage, int at) {
        List<Word> command = words.subList(at, words.size());
        List<Word> lines =
                usage.options().contains("--arg-file") || usage.options().contains("--delimiter")
                        ? List.of()
                        : context.inputOrUnseen().lines();
        context.inputOrUnseen()
                .texts()
                .forEach(text -> reading.unread(
                        Stream.concat(command.stream(), Stream.of(text)).toList(), step.folders()));
        String placeholder = usage.uses().stream()
                .filter(use -> use.role() == Role.PLACEHOLDER)
                .map(use -> use.word().value())
                .reduce((_, last) -> last)
                .orElse(usage.options().contains("--replace") ? "{}" : "");
        List<Word> filled = new ArrayList<>(filled(command, placeholder, lines));
        if (placeholder.isEmpty()) {
            filled.addAll(lines.isEmpty() ? List.of(unknown()) : lines);
        }
        if (!usage.options().contains("--null")
                && lines.stream().anyMatch(line -> line.marks().indexOf(Word.FOUND) >= 0)) {
            filled.add(Usage.pieces());
        }
        add(filled, at, context.fed(null)).spellings.add(command);
    }

    void action(Usage usage, int at) {
        List<Word> command = words.subList(at, Usage.actionEnd(words, at));
        if (!command.isEmpty()) {
            boolean inPlace = words.get(at - 1).value().endsWith("dir");
            add(
                    filled(command, "{}", inPlace ? List.of() : Outputs.found(usage, words)),
                    at,
                    inPlace ? context.in(Set.of()) : context);
        }
    }

    void elsewhere(int at) {
        List<Word> command = words.subList(at, words.size());
        reading.unread(command, step.folders());
        command.forEach(new PathReader(reading, step)::argument);
        int known = step.guesses.size();
        guess(command, at);
        step.guesses.get(known).elsewhere = true;
        if (command.stream().anyMatch(word -> word.value().matches("(?s).*[\\s;&|].*"))) {
            guessScript(command, at);
        }
    }

    void guess(List<Word> command, int at) {
        adopt(reading.guessing(() -> List.of(ProgramReader.read(reading, List.copyOf(command), context))), at);
    }

    void script(List<Word> parts, int at) {
        step.runsDownload |= parts.stream().anyMatch(reading::mayBeDownloaded);
        // What is filled in may hold a separator and any command after it.
        if (!parts.stream().allMatch(Word::isReadable)
                || parts.stream()
                        .anyMatch(part -> part.marked(Word.NUMBER, Word.QUOTED).hasWildcard())) {
            step.add(EffectKind.CODE);
            reading.opaque = true;
        }
        for (Step each : read(parts)) {
            each.at = at;
            step.inner.add(each);
        }
    }

    void hook(Word command, int at) {
        if (command.isLiteral() && command.value().equals("true")) {
            return;
        }
        code(command);
        guessScript(List.of(command), at);
    }

    void code(Word code) {
        step.add(EffectKind.CODE);
        step.runsDownload |= reading.mayBeDownloaded(code);
        reading.unread(code, step.folders());
    }

    /** Code that comes through a stream, or from a file that the call itself wrote. */
    void input(Output input, boolean shell) {
        step.add(EffectKind.CODE);
        reading.opaque |= shell && input.unseen();
        step.runsDownload |= input.downloaded();
        for (Word text : input.texts()) {
            if (shell) {
                script(List.of(text), words.size());
            } else {
                code(text);
            }
        }
    }

    void file(Word file, boolean shell, int at) {
        step.runsDownload |= at > 0 && reading.mayBeDownloaded(file);
        if (at > 0 && STANDARD_INPUT.contains(file.value())) {
            input(context.inputOrUnseen(), shell);
        } else if (at > 0
                && (file.value().startsWith("/dev/")
                        || (file.splits() && !file.outline().contains("/")))) {
            input(Output.UNSEEN, shell);
        } else {
            if (!reading.written.isEmpty()) {
                new PathReader(reading, step)
                        .contentOf(reading.places.of(file, step.folders()))
                        .ifPresent(content -> input(content, shell));
            }
            for (Word name : at == 0
                    ? List.<Word>of()
                    : file.value().startsWith("./")
                            ? List.of(file, file.slice(2, file.value().length()))
                            : file.value().startsWith("/")
                                    ? List.of(file)
                                    : List.of(Word.literal("./").plus(file))) {
                step.spellings.add(Stream.concat(Stream.of(name), words.stream().skip(at + 1L))
                        .toList());
            }
        }
    }

    private void guessScript(List<Word> parts, int at) {
        adopt(reading.guessing(() -> read(parts)), at);
    }

    private List<Step> read(List<Word> parts) {
        var text = new StringJoiner(" ");
        parts.forEach(part -> text.add(part.asCode()));
        if (!reading.afford(parts, context.depth())) {
            return List.of();
        }
        Script script = Script.read(text.toString());
        if (script.flaw() != null) {
            step.block(Effects.describe(script.flaw()));
        }
        return ScriptReader.read(reading, script, context);
    }

    /** Only the dangers of a guess count. Where it writes says nothing, since it may not run here. */
    private void adopt(List<Step> guesses, int at) {
        for (Step guess : guesses) {
            guess.at = at;
            step.guesses.add(guess);
            for (Step each : guess.withInner()) {
                each.effects.stream()
                        .filter(effect -> effect.kind().isDanger() && effect.kind() != EffectKind.OUTSIDE)
                        .forEach(effect -> step.effects.add(effect.doubted()));
            }
        }
    }

    private Step add(List<Word> command, int at, Context where) {
        Step inner = ProgramReader.read(reading, List.copyOf(command), where);
        inner.at = at;
        step.inner.add(inner);
        return inner;
    }

    /** The command with what the placeholder stands for. */
    private List<Word> filled(List<Word> command, String placeholder, List<Word> lines) {
        List<Word> filled = new ArrayList<>();
        for (Word word : command) {
            if (placeholder.isEmpty() || placeholder.length() > word.value().length()) {
                filled.add(word);
            } else if (placeholder.length() > MAX_PLACEHOLDER) {
                filled.add(Word.of(word.span(), word.value(), Word.UNKNOWN));
            } else if (word.value().equals(placeholder) && !lines.isEmpty()) {
                filled.addAll(lines);
            } else {
                filled.add(filled(
                        word,
                        placeholder,
                        lines.size() == 1 ? lines.getFirst() : Word.of(word.span(), placeholder, Word.UNKNOWN)));
            }
        }
        return filled;
    }

    private static Word filled(Word word, String placeholder, Word line) {
        var value = new StringBuilder();
        var marks = new StringBuilder();
        int from = 0;
        for (int at = word.value().indexOf(placeholder);
                at >= 0 && value.length() < Script.MAX_LENGTH;
                at = word.value().indexOf(placeholder, from)) {
            value.append(word.value(), from, at).append(line.value());
            marks.append(word.marks(), from, at).append(line.marks());
            from = at + placeholder.length();
        }
        return new Word(
                word.span(),
                word.source(),
                value + word.value().substring(from),
                marks + word.marks().substring(from));
    }

    private static Word unknown() {
        return Word.of(new Span(0, 0), "…", Word.SPLIT);
    }
}
