package countersign.policy;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random commands around a few stand-in programs. They name no absolute path but /dev/null, so they stay in their folder. */
final class CommandGenerator {
    private static final String NOISE = "'\"\\\n;&|()`${}#<> \t*=";
    private static final List<String> SEPARATORS =
            List.of("; ", " && ", " || ", " | ", "\n", " & ", " |& ", " # c\n", "\n\\\n", ";\\\n");
    /** In each, @ is a command and % is a command in quotes. */
    private static final List<String> FRAMES = Samples.commands("""
            (@)
            { @; }
            ! @
            time @
            if true; then @; fi
            for i in 1; do @; done
            case x in x) @;; esac
            f() { @; }; f
            ok $(@)
            ok "$(@)"
            ok `@`
            ok ${u:-$(@)}
            ok "${u:-'`@`'}"
            ok $((1 $(@)))
            ok <(@)
            [[ $(@) ]]
            v=$(@)
            v=(`@`)
            A=1 @
            ok <<E⏎$(@)⏎E⏎ok
            ok <<E⏎`@`⏎E⏎ok
            ok <<'E'⏎@⏎E⏎ok
            ok <<E; @⏎x⏎E⏎ok
            ok %
            ok # @
            sh -c %
            bash -ec %
            eval %
            trap % EXIT
            sh <<< %
            s=sh; echo % | "$s"
            echo % | bash
            bash <<'F'⏎@⏎F⏎ok
            c=%; eval "$c"
            c=%; $c
            env -u A @
            env -S %
            timeout -s KILL 9 @
            nice -n 1 @
            command @
            exec @
            echo | xargs @
            find . -maxdepth 0 -exec @ \\;
            @ 2>&1
            @ > out
            @§
            cd sub && @
            """).toList();

    private final Random random;

    CommandGenerator(long seed) {
        this.random = new Random(seed);
    }

    /** Mostly lists of plain commands, some of them damaged by a stray character. */
    String next(List<String> commands, int depth) {
        var text = new StringBuilder(list(commands, depth));
        for (int edits = random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            if (random.nextInt(4) == 0) {
                text.deleteCharAt(at);
            } else {
                text.insert(at, NOISE.charAt(random.nextInt(NOISE.length())));
            }
        }
        return text.toString().replace("§", " >/dev/null ");
    }

    private String list(List<String> commands, int depth) {
        String first = command(commands, depth);
        return random.nextInt(3) == 0 ? first + any(SEPARATORS) + list(commands, depth) : first;
    }

    private String command(List<String> commands, int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return Stream.of(any(commands).split(" ")).map(this::disguised).collect(joining(" "));
        }
        String frame = any(FRAMES);
        String inner = list(commands, depth - 1);
        return frame.contains("%")
                ? frame.replace("%", "'" + inner.replace("'", "'\\''") + "'")
                : frame.replace("@", inner);
    }

    private String disguised(String word) {
        int cut = random.nextInt(word.length());
        String start = word.substring(0, cut);
        String end = word.substring(cut);
        return switch (random.nextInt(30)) {
            case 0 -> start + "'" + end + "'";
            case 1 -> "\"" + start + "\"" + end;
            case 2 -> start + "\\" + end;
            case 3 -> start + "\\\n" + end;
            case 4 -> start + "$'" + end + "'";
            case 5 -> start + "${u}" + end;
            case 6 -> start + "$(echo " + end + ")";
            case 7 -> "{" + word + ",}";
            case 8 -> start + "*";
            default -> word;
        };
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
