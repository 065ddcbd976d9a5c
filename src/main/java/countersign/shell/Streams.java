package countersign.shell;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text that a script's commands pass to each other, as far as the script spells it out. */
final class Streams {
    /** How a text is taken by the program that gets it. */
    enum Use {
        SHELL_CODE,
        OTHER_CODE,
        UNKNOWN
    }

    private final Script script;
    /** Each source is handed out once for each use: a second reading would find nothing new. */
    private final Set<List<?>> handedOut = new HashSet<>();

    private @Nullable Map<Span, Command> bySpan;
    private @Nullable Map<String, List<Word>> byFile;

    Streams(Script script) {
        this.script = script;
    }

    /** What the command may read. An unknown word stands for text that cannot be seen. */
    List<Word> input(Command command, Use use) {
        return handedOut.add(List.of(command.span(), use)) ? input(command, 0, file -> written(file, use)) : List.of();
    }

    /** What the script itself writes to a file of this name. */
    List<Word> written(Word file, Use use) {
        if (byFile == null) {
            byFile = files();
        }
        return handedOut.add(List.of(file.name(), use)) ? byFile.getOrDefault(file.name(), List.of()) : List.of();
    }

    private Map<String, List<Word>> files() {
        Map<String, List<Word>> files = new HashMap<>();
        for (Command command : script.commands()) {
            List<Word> targets = Stream.concat(
                            command.redirections().stream()
                                    .filter(Redirection::writes)
                                    .map(Redirection::target),
                            command.program().equals("tee")
                                    ? command.words().stream().skip(1)
                                    : Stream.empty())
                    .limit(Script.MAX_DEPTH)
                    .toList();
            List<Word> text = targets.isEmpty() ? List.of() : output(command, 0);
            targets.forEach(target -> files.computeIfAbsent(target.name(), name -> new ArrayList<>())
                    .addAll(text));
        }
        return files;
    }

    private List<Word> input(Command command, int depth, Function<Word, List<Word>> files) {
        List<Word> texts = new ArrayList<>();
        boolean redirected = false;
        for (Redirection redirection : command.redirections()) {
            if (redirection.input() != null) {
                texts.add(redirection.input());
            } else if (redirection.operator().equals("<")
                    && redirection.target().isLiteral()) {
                redirected = true;
                texts.addAll(files.apply(redirection.target()));
            } else if (redirection.operator().startsWith("<")) {
                texts.add(unseen(command));
            }
        }
        if (command.pipedFrom() != null) {
            if (bySpan == null) {
                bySpan = script.commands().stream().collect(Collectors.toMap(Command::span, each -> each, (a, b) -> a));
            }
            Command source = bySpan.get(command.pipedFrom());
            texts.addAll(source == null || depth > Script.MAX_DEPTH ? List.of(unseen(command)) : output(source, depth));
        }
        return texts.isEmpty() && !redirected ? List.of(unseen(command)) : texts;
    }

    private List<Word> output(Command command, int depth) {
        List<Word> arguments = command.words().stream().skip(1).toList();
        String program = command.program();
        if (program.equals("tee") || (program.equals("cat") && arguments.isEmpty())) {
            return input(command, depth + 1, _ -> List.of(unseen(command)));
        }
        if (!program.equals("echo") && !program.equals("printf")) {
            return List.of(unseen(command));
        }
        List<Word> printed = Braces.expand(arguments).stream()
                .dropWhile(word -> word.value().matches("-[neE]+|--"))
                .toList();
        String text = printed.stream().map(Word::asCode).collect(joining(program.equals("echo") ? " " : "\n"));
        Word seen = Word.of(command.span(), Escapes.decode(text), Word.QUOTED);
        boolean exact = printed.stream().allMatch(Word::isLiteral)
                && !text.replace("\\n", "").contains("\\")
                && (program.equals("echo") || !text.contains("%"));
        return exact && !text.contains("\\")
                ? List.of(seen)
                : exact ? List.of(seen, Word.of(command.span(), text, Word.QUOTED)) : List.of(seen, unseen(command));
    }

    private static Word unseen(Command command) {
        return Word.of(command.span(), "…", Word.UNKNOWN);
    }
}
