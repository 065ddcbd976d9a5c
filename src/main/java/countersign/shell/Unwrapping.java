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
            settings(command.assignments());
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
            case "eval" -> code(Arguments.afterOptions(arguments), place);
            case "trap" ->
                Arguments.afterOptions(arguments).stream().limit(1).forEach(word -> code(List.of(word), place));
            case "alias" -> arguments.forEach(word -> alias(word, place));
            case "source", "." -> file(Arguments.afterOptions(arguments), place);
            case "hash" -> opaque |= has(arguments, "-p");
            case "find" -> Arguments.findActions(arguments).forEach(action -> run(action, place));
            case "git" -> git(words, place);
            case "su", "sg", "script", "runuser" -> {
                code(Arguments.optionCode(arguments, 'c', "--command"), place);
                launched(arguments, place);
            }
            case "flock" -> code(Arguments.optionCode(arguments, 'c', "--command"), place);
            case "export", "declare" -> settings(arguments);
            case "env" -> code(Arguments.optionCode(arguments, 'S', "--split-string"), place);
            case "mapfile", "readarray", "compgen" -> code(Arguments.optionCode(arguments, 'C', "-C"), place);
            default -> {}
        }
        run(Arguments.underUsualName(program, words), place);
        Wrapper wrapper = Wrapper.named(program);
        if (wrapper != null) {
            wrapped(program, words, wrapper.commandAt(words), place);
        } else if (Programs.isShell(program)) {
            shell(arguments, place);
        } else if (Programs.isInterpreter(program)) {
            arguments.forEach(word -> mention(Mentions.inCode(word.value())));
            place.input(Use.OTHER_CODE).forEach(word -> mention(Mentions.inCode(word.value())));
        } else if (Programs.launchedAt(words) > 0) {
            launched(words.subList(Programs.launchedAt(words), words.size()), place);
        } else if (words.getFirst().isUnknown() || words.getFirst().hasWildcard()) {
            unnamed(arguments, place);
        } else if (words.getFirst().value().contains("/")) {
            place.streams.written(words.getFirst(), Use.SHELL_CODE).forEach(text -> code(List.of(text), place));
        }
    }

    /** Some variables hold a command for another program to run. */
    private void settings(List<Word> words) {
        for (Word word : words) {
            if (COMMAND_VARIABLE.matcher(word.value()).lookingAt()) {
                mention(Mentions.inArguments(List.of(word)));
            }
        }
    }

    /** A command may start anywhere among these words, or in what the program is fed. */
    private void launched(List<Word> arguments, Place place) {
        mention(Mentions.inArguments(arguments));
        mention(Mentions.inArguments(place.input(Use.UNKNOWN)));
    }

    /** A program whose name is not known may turn out to be a shell or a wrapper. */
    private void unnamed(List<Word> arguments, Place place) {
        code(Arguments.optionCode(arguments, 'c', "-c"), place);
        launched(arguments, place);
        boolean fed = place.command.pipedFrom() != null
                || place.command.redirections().stream().anyMatch(each -> each.input() != null);
        opaque |= fed && arguments.stream().allMatch(word -> word.value().startsWith("-"));
    }

    private void wrapped(String program, List<Word> words, int at, Place place) {
        List<Word> own = words.subList(1, at);
        List<Word> inner = words.subList(at, words.size());
        if (program.equals("command") && (has(own, "-v") || has(own, "-V"))) {
            return;
        }
        settings(own);
        if (own.stream().anyMatch(Word::splits)) {
            // The rest of the wrapper's words, and a command too, may come out of it.
            run(Stream.concat(Stream.of(unknown(place)), inner.stream()).toList(), place);
        }
        if (program.equals("watch")) {
            code(inner, place);
        } else if (inner.isEmpty() && (has(own, "-s") || has(own, "-i")) && !program.equals("env")) {
            standardInput(place);
        } else if (inner.isEmpty()) {
            // Given no command, some start a shell.
            launched(inner, place);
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

    /** {@code git -C web push} is also {@code git push}. */
    private void git(List<Word> words, Place place) {
        int at = GIT.commandAt(words);
        opaque |= words.subList(1, at).stream().anyMatch(word -> word.value().startsWith("alias."));
        if (at > 1 && at < words.size()) {
            run(
                    Stream.concat(Stream.of(words.getFirst()), words.stream().skip(at))
                            .toList(),
                    place);
        }
    }

    private void code(List<Word> words, Place place) {
        // What is filled in may hold a separator and any command after it.
        opaque |= words.stream().anyMatch(Word::isUnknown);
        String text = words.stream().map(Word::asCode).collect(joining(" "));
        if (!words.isEmpty() && afford(text.length(), place)) {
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

    private static Word unknown(Place place) {
        return Word.of(place.outer, "…", Word.SPLIT);
    }

    private static boolean has(List<Word> words, String value) {
        return words.stream().anyMatch(word -> word.value().equals(value));
    }
}
