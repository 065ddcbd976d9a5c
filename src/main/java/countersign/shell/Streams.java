package countersign.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text that a script's commands pass to each other, as far as the script spells it out. */
final class Streams {
    private final Script script;
    private @Nullable Map<Span, Command> bySpan;
    private @Nullable Map<String, List<Word>> byFile;

    Streams(Script script) {
        this.script = script;
    }

    /** What the command may read. An unknown word stands for text that cannot be seen. */
    List<Word> input(Command command) {
        return input(command, 0);
    }

    /** What the script itself writes to a file of this name. */
    List<Word> written(Word file) {
        if (byFile == null) {
            byFile = new HashMap<>();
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
            byFile = files;
        }
        // Each text is handed out once: a second reading would find nothing new.
        return requireNonNullElse(byFile.remove(file.name()), List.of());
    }

    private List<Word> input(Command command, int depth) {
        List<Word> texts = new ArrayList<>();
        boolean redirected = false;
        for (Redirection redirection : command.redirections()) {
            if (redirection.input() != null) {
                texts.add(redirection.input());
            } else if (redirection.operator().equals("<")
                    && redirection.target().isLiteral()) {
                redirected = true;
                texts.addAll(depth == 0 ? written(redirection.target()) : List.of(unseen(command)));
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
            return input(command, depth + 1);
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
