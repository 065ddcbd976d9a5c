package countersign.effect;

import countersign.effect.program.NameList;
import countersign.shell.Word;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a program that has too many subcommands to list, or is not known at all, does by the words that it is given. */
public final class Verbs {

    private static final NameList LOOKS = new NameList("verbs that look");
    private static final NameList DESTROYS = new NameList("verbs that destroy");
    private static final NameList ALWAYS_DESTROYS = new NameList("verbs that destroy in any program");
    private static final NameList PUBLISHES = new NameList("verbs that publish");
    private static final NameList ALWAYS_PUBLISHES = new NameList("verbs that publish in any program");
    private static final NameList RUNS_CODE = new NameList("verbs that run code");
    private static final NameList SECRETS = new NameList("nouns that are secret");
    private static final NameList BUILDS = new NameList("build tasks");
    private static final NameList NO_BUILDS = new NameList("no build tasks");
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z0-9:_-]{0,49}");
    private static final Pattern JOINT = Pattern.compile("[-_:/.]|(?<=[a-z])(?=[A-Z])");
    private static final int MAX_WORDS = 8;

    private Verbs() {}

    static boolean isSubcommand(Word word) {
        return word.isLiteral() && SUBCOMMAND.matcher(word.value()).matches();
    }

    /** Of a service's client. It is a look-up only if the verb stands where no name of a resource could. */
    static EffectKind ofClient(List<Word> operands) {
        List<String> words = operands.stream()
                .limit(MAX_WORDS)
                .filter(Verbs::isSubcommand)
                .map(Word::value)
                .toList();
        for (int i = 0; i < words.size(); i++) {
            List<String> parts = parts(words.get(i));
            List<String> before = words.subList(0, i + 1).stream()
                    .flatMap(word -> parts(word).stream())
                    .toList();
            String verb = parts.getFirst().equals("batch") && parts.size() > 1
                    ? parts.get(1)
                    : words.get(i).contains(":") ? parts.getLast() : parts.getFirst();
            if (DESTROYS.has(verb)) {
                return EffectKind.DESTROY;
            }
            if (RUNS_CODE.has(verb)) {
                return EffectKind.CODE;
            }
            if (LOOKS.has(verb) || verb.equals("print") || verb.equals("access")) {
                boolean secret = before.stream().anyMatch(SECRETS::has)
                        && !(verb.equals("list") && !before.contains("keys") && !before.contains("appsettings"));
                boolean later = words.stream().skip(i + 1L).anyMatch(word -> DESTROYS.has(word) || PUBLISHES.has(word));
                boolean placed = LOOKS.has(verb) && operands.size() <= i + (parts.size() > 1 && i == 1 ? 1 : 2);
                if (secret || !later) {
                    return secret ? EffectKind.SECRET : placed ? EffectKind.QUERY : EffectKind.RUN;
                }
            }
            if (PUBLISHES.has(verb) && words.stream().skip(i + 1L).noneMatch(DESTROYS::has)) {
                return before.stream().anyMatch(SECRETS::has) ? EffectKind.SECRET : EffectKind.PUBLISH;
            }
        }
        return EffectKind.RUN;
    }

    /** What the name of a tool that is not known suggests, as in {@code get_issue} or {@code issueDelete}. */
    public static EffectKind ofToolName(String name) {
        List<String> parts = parts(name);
        EffectKind whole = ofClient(List.of(Word.literal(String.join("-", parts))));
        return whole != EffectKind.RUN
                ? whole
                : ofClient(parts.stream().map(Word::literal).toList());
    }

    /** The dangers that the first words of an unknown program suggest. */
    static Set<EffectKind> suggested(List<Word> arguments) {
        Set<EffectKind> found = EnumSet.noneOf(EffectKind.class);
        arguments.stream().limit(MAX_WORDS).filter(Verbs::isSubcommand).forEach(word -> {
            if (destroys(word.value())) {
                found.add(EffectKind.DESTROY);
            } else if (ALWAYS_PUBLISHES.has(word.value())) {
                found.add(EffectKind.PUBLISH);
            }
        });
        return found;
    }

    static boolean destroys(String name) {
        List<String> parts = parts(name);
        return !parts.isEmpty()
                && (ALWAYS_DESTROYS.has(parts.getFirst())
                        || (name.contains(":") && ALWAYS_DESTROYS.has(parts.getLast())));
    }

    /** Whether one of the project's scripts is named like a build, a test, a linter or a formatter. */
    static boolean isBuildTask(String name) {
        List<String> parts = parts(name);
        return !name.contains("/")
                && !name.contains(".")
                && !parts.isEmpty()
                && parts.stream().noneMatch(NO_BUILDS::has)
                && (BUILDS.has(parts.getFirst()) || BUILDS.has(parts.getLast()));
    }

    private static List<String> parts(String name) {
        return JOINT.splitAsStream(name)
                .filter(part -> !part.isEmpty())
                .map(part -> part.toLowerCase(Locale.ROOT))
                .toList();
    }
}
