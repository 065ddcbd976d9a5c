package countersign.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Picks out of a program's words the command or the code that it runs. */
final class Arguments {
    private static final Set<String> FIND_ACTIONS = Programs.names("-exec -execdir -ok -okdir");

    private Arguments() {}

    /** {@code git.exe push} and {@code git-push} are {@code git push}. Empty for a name that is the usual one. */
    static List<Word> underUsualName(String program, List<Word> words) {
        Stream<String> name = program.endsWith(".exe")
                ? Stream.of(program.substring(0, program.length() - 4))
                : program.startsWith("git-") ? Stream.of(program.split("-", 2)) : null;
        return name == null || !words.getFirst().isLiteral()
                ? List.of()
                : Stream.concat(
                                name.map(each -> Word.of(words.getFirst().span(), each, Word.QUOTED)),
                                words.stream().skip(1))
                        .toList();
    }

    static List<Word> afterOptions(List<Word> arguments) {
        return !arguments.isEmpty() && arguments.getFirst().value().equals("--")
                ? arguments.subList(1, arguments.size())
                : arguments;
    }

    static List<List<Word>> findActions(List<Word> arguments) {
        List<List<Word>> actions = new ArrayList<>();
        int start = -1;
        for (int i = 0; i <= arguments.size(); i++) {
            String word = i < arguments.size() ? arguments.get(i).value() : ";";
            if (start < 0 && FIND_ACTIONS.contains(word)) {
                start = i + 1;
            } else if (start >= 0
                    && (word.equals(";")
                            || (word.equals("+") && arguments.get(i - 1).value().equals("{}")))) {
                actions.add(Placeholder.BRACES.markedIn(arguments.subList(start, i)));
                start = -1;
            }
        }
        return actions;
    }

    /** The value of an option such as {@code su -c}, if given. That of {@code env -S} goes on with the other words. */
    static List<Word> optionCode(List<Word> arguments, char letter, String name) {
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
                return letter == 'S' ? code : code.subList(0, Math.min(1, code.size()));
            }
        }
        return List.of();
    }
}
