package countersign.shell;

import static java.util.stream.Collectors.joining;

import countersign.shell.Streams.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a script's commands through the programs that run other commands. */
final class Unwrapping {
    private static final int MAX_CHARS = 4 * Script.MAX_LENGTH;
    private static final Set<String> FIND_ACTIONS = Programs.names("-exec -execdir -ok -okdir");
    private static final Set<String> STANDARD_INPUT = Programs.names("- /dev/stdin /dev/fd/0 /proc/self/fd/0");
    private static final Wrapper GIT = new Wrapper("Cc", List.of("git-dir", "work-tree", "namespace", "config-env"), 0);
    private static final Pattern COMMAND_VARIABLE = Pattern.compile("\\w*(COMMAND|PAGER|EDITOR)=");

    private final List<Script> scripts = new ArrayList<>();
    private final List<Invocation> invocations = new ArrayList<>();
    private final List<String> mentions = new ArrayList<>();
    private boolean opaque;
    private boolean pastLimit;
    private long chars;

    /** Where a command stands: in which script, under which command of the outermost one, and how deep. */
    private record Place(Streams streams, Command command, Span outer, int depth) {
        List<Word> input(Use use) {
            return streams.input(command, use);
        }

        Place deeper() {
            return new Place(streams, command, outer, depth + 1);
        }
    }

    Reach of(Script script) {
        follow(script, null, 0);
        return new Reach(scripts, invocations, mentions, opaque || pastLimit, pastLimit);
    }

    private void follow(Script script, @Nullable Span outer, int depth) {
        scripts.add(script);
        opaque |= script.flaw() != null;
        pastLimit |= script.flaw() != null && script.flaw() != Script.Flaw.SYNTAX;
        var streams = new Streams(script);
        for (Command command : script.commands()) {
            for (Word assignment : command.assignments()) {
                if (COMMAND_VARIABLE.matcher(assignment.value()).lookingAt()) {
                    mention(Mentions.inArguments(List.of(assignment)));
                }
            }
            run(
                    Braces.expand(command.words()),
                    new Place(streams, command, outer == null ? command.span() : outer, depth));
        }
    }

    private void run(List<Word> words, Place from) {
        if (words.isEmpty()
                || !afford(
                        words.stream()
                                .mapToInt(word -> word.value().length() + 1)
                                .sum(),
                        from)) {
            return;
        }
        invocations.add(new Invocation(from.outer, words));
        Place place = from.deeper();
        String program = words.getFirst().name().toLowerCase(Locale.ROOT);
        List<Word> arguments = words.subList(1, words.size());
        switch (program) {
            case "eval" -> code(afterOptions(arguments), place);
            case "trap" -> afterOptions(arguments).stream().limit(1).forEach(word -> code(List.of(word), place));
            case "alias" -> arguments.forEach(word -> alias(word, place));
            case "source", "." -> file(afterOptions(arguments), place);
            case "hash" -> opaque |= has(arguments, "-p");
            case "find" -> find(arguments, place);
            case "git" -> git(words, place);
            case "su", "sg", "script", "runuser", "flock" -> optionCode(arguments, 'c', "--command", place);
            case "env" -> optionCode(arguments, 'S', "--split-string", place);
            case "mapfile", "readarray", "compgen" -> optionCode(arguments, 'C', "-C", place);
            default -> {}
        }
        Wrapper wrapper = Wrapper.named(program);
        if (wrapper != null) {
            wrapped(program, words, wrapper.commandAt(words), place);
        } else if (Programs.isShell(program)) {
            shell(arguments, place);
        } else if (Programs.isInterpreter(program)) {
            arguments.forEach(word -> mention(Mentions.inCode(word.value())));
            place.input(Use.OTHER_CODE).forEach(word -> mention(Mentions.inCode(word.value())));
        } else if (Programs.launcherLength(words) > 0) {
            mention(Mentions.inArguments(words.subList(Programs.launcherLength(words), words.size())));
        } else if (words.getFirst().isUnknown() || words.getFirst().hasWildcard()) {
            unnamed(arguments, place);
        } else if (words.getFirst().value().contains("/")) {
            place.streams.written(words.getFirst(), Use.SHELL_CODE).forEach(text -> code(List.of(text), place));
        }
    }

    /** A program whose name is not known may turn out to be a shell or a wrapper. */
    private void unnamed(List<Word> arguments, Place place) {
        optionCode(arguments, 'c', "-c", place);
        mention(Mentions.inArguments(arguments));
        boolean fed = place.command.pipedFrom() != null
                || place.command.redirections().stream().anyMatch(each -> each.input() != null);
        opaque |= fed && arguments.stream().allMatch(word -> word.value().startsWith("-"));
        mention(Mentions.inArguments(place.input(Use.UNKNOWN)));
    }

    private void wrapped(String program, List<Word> words, int at, Place place) {
        List<Word> own = words.subList(1, at);
        List<Word> inner = words.subList(at, words.size());
        if (program.equals("command") && (has(own, "-v") || has(own, "-V"))) {
            return;
        }
        if (own.stream().anyMatch(Word::splits)) {
            // The rest of the wrapper's words, and a command too, may come out of it.
            run(Stream.concat(Stream.of(unknown(place)), inner.stream()).toList(), place);
        }
        if (program.equals("watch")) {
            code(inner, place);
        } else if (inner.isEmpty() && (has(own, "-s") || has(own, "-i")) && !program.equals("env")) {
            standardInput(place);
        }
        run(inner, place);
        if (program.equals("xargs") && !inner.isEmpty()) {
            List<Word> fed = new ArrayList<>(Placeholder.ofXargs(own).markedIn(inner));
            fed.add(unknown(place));
            run(fed, place);
        }
    }

    private void shell(List<Word> arguments, Place place) {
        int at = 0;
        boolean fromArgument = false;
        boolean fromInput = false;
        while (at < arguments.size() && arguments.get(at).value().matches("(?s)[-+].*")) {
            Word option = arguments.get(at++);
            String letters = option.value().startsWith("--") ? "" : option.value();
            opaque |= !option.isLiteral();
            fromArgument |= letters.contains("c") || option.value().equals("--command");
            fromInput |= letters.contains("s");
            at += option.value().matches("--rcfile|--init-file")
                    ? 1
                    : (int) letters.chars().filter(c -> c == 'o' || c == 'O').count();
        }
        List<Word> operands = arguments.subList(Math.min(at, arguments.size()), arguments.size());
        if (fromArgument) {
            code(operands.subList(0, Math.min(1, operands.size())), place);
        } else if (fromInput || operands.isEmpty()) {
            if (!has(arguments, "--version") && !has(arguments, "--help")) {
                standardInput(place);
            }
        } else {
            file(operands, place);
        }
    }

    private void file(List<Word> words, Place place) {
        if (words.isEmpty()) {
            return;
        }
        Word file = words.getFirst();
        if (STANDARD_INPUT.contains(file.value())) {
            standardInput(place);
        } else if (file.splits()
                || file.value().startsWith("<(")
                || file.value().startsWith("/dev/fd/")) {
            opaque |= !file.outline().contains("/") || !file.splits();
            mention(Mentions.inArguments(words));
        } else {
            List<Word> asProgram = new ArrayList<>(words);
            asProgram.set(
                    0,
                    file.value().contains("/")
                            ? file
                            : Word.of(file.span(), "./", Word.QUOTED).plus(file));
            run(asProgram, place);
        }
    }

    private void alias(Word definition, Place place) {
        Word body = definition.slice(
                definition.value().indexOf('=') + 1, definition.value().length());
        code(List.of(body), place);
        code(List.of(body, Word.literal("\"$@\"")), place);
    }

    private void standardInput(Place place) {
        place.input(Use.SHELL_CODE).forEach(text -> code(List.of(text), place));
    }

    private void find(List<Word> arguments, Place place) {
        int start = -1;
        for (int i = 0; i <= arguments.size(); i++) {
            String word = i < arguments.size() ? arguments.get(i).value() : ";";
            if (start < 0 && FIND_ACTIONS.contains(word)) {
                start = i + 1;
            } else if (start >= 0
                    && (word.equals(";")
                            || (word.equals("+") && arguments.get(i - 1).value().equals("{}")))) {
                run(Placeholder.BRACES.markedIn(arguments.subList(start, i)), place);
                start = -1;
            }
        }
    }

    /** {@code git -C web push} is also {@code git push}. */
    private void git(List<Word> words, Place place) {
        int at = GIT.commandAt(words);
        if (at > 1 && at < words.size()) {
            run(
                    Stream.concat(Stream.of(words.getFirst()), words.stream().skip(at))
                            .toList(),
                    place);
        }
    }

    /** Reads the value of an option such as {@code su -c} as code. That of {@code env -S} goes on with the other words. */
    private void optionCode(List<Word> arguments, char letter, String name, Place place) {
        for (int i = 0; i < arguments.size(); i++) {
            Word word = arguments.get(i);
            String text = word.value();
            int end = text.startsWith(name) ? name.length() : text.matches("(?s)-\\w.*") ? text.indexOf(letter) + 1 : 0;
            if (end > 0 && (text.startsWith(name) || end <= 4)) {
                List<Word> code = new ArrayList<>(arguments.subList(i + 1, arguments.size()));
                if (end < text.length()) {
                    code.addFirst(word.slice(text.charAt(end) == '=' ? end + 1 : end, text.length()));
                }
                if (letter == 'S') {
                    code.addFirst(Word.of(word.span(), "env", Word.QUOTED));
                }
                code(letter == 'S' ? code : code.subList(0, Math.min(1, code.size())), place);
                return;
            }
        }
    }

    private void code(List<Word> words, Place place) {
        // What is filled in may hold a separator and any command after it.
        opaque |= words.stream().anyMatch(Word::isUnknown);
        String text = words.stream().map(Word::asCode).collect(joining(" "));
        if (afford(text.length(), place)) {
            follow(Script.read(text), place.outer, place.depth);
        }
    }

    private void mention(Stream<String> found) {
        found.takeWhile(text -> !pastLimit).forEach(text -> {
            mentions.add(text);
            pastLimit = mentions.size() > Script.MAX_TOKENS;
        });
    }

    private boolean afford(int length, Place place) {
        chars += length + 16;
        pastLimit |= chars > MAX_CHARS || place.depth > Script.MAX_DEPTH;
        return !pastLimit;
    }

    private static List<Word> afterOptions(List<Word> arguments) {
        return !arguments.isEmpty() && arguments.getFirst().value().equals("--")
                ? arguments.subList(1, arguments.size())
                : arguments;
    }

    private static Word unknown(Place place) {
        return Word.of(place.outer, "…", Word.SPLIT);
    }

    private static boolean has(List<Word> words, String value) {
        return words.stream().anyMatch(word -> word.value().equals(value));
    }
}
