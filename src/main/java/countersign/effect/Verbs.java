package countersign.effect;

import countersign.effect.program.NameList;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.shell.Word;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a program that has too many subcommands to list, or is not known at all, does by the words that it is given. */
public final class Verbs {

    private static final NameList LOOKS = new NameList("verbs that look");
    private static final NameList DESTROYS = new NameList("verbs that destroy");
    private static final NameList ALWAYS_DESTROYS = new NameList("verbs that destroy in any program");
    private static final NameList PUBLISHES = new NameList("verbs that publish");
    private static final NameList ALWAYS_PUBLISHES = new NameList("verbs that publish in any program");
    private static final NameList RUNS_CODE = new NameList("verbs that run code");
    private static final NameList ALWAYS_RUNS_CODE = new NameList("verbs that run code in any program");
    private static final NameList SECRETS = new NameList("nouns that are secret");
    private static final NameList LISTED_SECRETS = new NameList("nouns whose list is secret");
    private static final NameList WHOLE_BUILDS = new NameList("build tasks that stand alone");
    private static final Pattern TASK = Pattern.compile("[\\w:-]++");
    private static final NameList BUILDS = new NameList("build tasks");
    private static final NameList NO_BUILDS = new NameList("no build tasks");
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z0-9:_-]{0,49}");
    private static final Pattern JOINT = Pattern.compile("[-_:/.]|(?<=[a-z])(?=[A-Z])");
    private static final int MAX_WORDS = 8;

    private Verbs() {}

    static boolean isSubcommand(Word word) {
        return word.isLiteral() && SUBCOMMAND.matcher(word.value()).matches();
    }

    /** Of a service's client. The word after an unknown option may be its value or the verb, so a danger in either counts. */
    static EffectKind ofClient(Usage usage) {
        List<String> nouns = usage.path().subList(1, usage.path().size());
        EffectKind kind = ofWords(nouns, usage.operands(), usage::has);
        EffectKind other = ofWords(nouns, usage.possibleOperands(kind == EffectKind.RUN), usage::has);
        return other.isDanger() && kind != EffectKind.DESTROY ? other : kind;
    }

    /** It is a look-up only if the verb stands where no name of a resource could. */
    private static EffectKind ofWords(List<String> nouns, List<Word> operands, Predicate<Trait> has) {
        List<String> words = operands.stream()
                .limit(MAX_WORDS)
                .filter(Verbs::isSubcommand)
                .map(Word::value)
                .toList();
        int first = has.test(Trait.SERVICES) && nouns.isEmpty() ? 1 : 0;
        for (int i = first; i < words.size(); i++) {
            String word = words.get(i);
            List<String> parts = parts(word);
            List<String> before = Stream.concat(nouns.stream(), words.stream().limit(i + 1L))
                    .flatMap(each -> parts(each).stream())
                    .toList();
            String verb = parts.getFirst().equals("batch") && parts.size() > 1
                    ? parts.get(1)
                    : word.contains(":") ? parts.getLast() : parts.getFirst();
            List<String> later = words.stream()
                    .skip(i + 1L)
                    .map(each -> parts(each).getFirst())
                    .toList();
            if (DESTROYS.has(verb) || DESTROYS.has(word)) {
                return EffectKind.DESTROY;
            }
            if (RUNS_CODE.has(verb)) {
                return EffectKind.CODE;
            }
            if (LOOKS.has(verb) || verb.equals("print") || verb.equals("access")) {
                boolean onlyNames = verb.equals("list") && before.stream().noneMatch(LISTED_SECRETS::has);
                if (!onlyNames && before.stream().anyMatch(SECRETS::has)) {
                    return EffectKind.SECRET;
                }
                if (later.stream().noneMatch(each -> DESTROYS.has(each) || PUBLISHES.has(each))) {
                    int names = has.test(Trait.SERVICES) || (verb.startsWith("log") && has.test(Trait.GROUPS)) ? 0 : 1;
                    boolean placed = (i == first || has.test(Trait.GROUPS))
                            && operands.get(i).value().equals(word)
                            && operands.size() <= i + 1 + names;
                    return LOOKS.has(verb) && placed ? EffectKind.QUERY : EffectKind.RUN;
                }
            }
            if (PUBLISHES.has(verb) && later.stream().noneMatch(DESTROYS::has)) {
                return before.stream().anyMatch(SECRETS::has) ? EffectKind.SECRET : EffectKind.PUBLISH;
            }
        }
        return EffectKind.RUN;
    }

    /** What the name of a tool that is not known suggests, as in {@code get_issue} or {@code issueDelete}. */
    public static EffectKind ofToolName(String name) {
        List<String> parts = parts(name);
        EffectKind whole = ofWords(List.of(), List.of(Word.literal(String.join("-", parts))), _ -> false);
        return whole != EffectKind.RUN
                ? whole
                : ofWords(List.of(), parts.stream().map(Word::literal).toList(), Trait.GROUPS::equals);
    }

    /** The dangers that the first words of an unknown program suggest. */
    static Set<EffectKind> suggested(List<Word> arguments) {
        Set<EffectKind> found = EnumSet.noneOf(EffectKind.class);
        arguments.stream().limit(MAX_WORDS).filter(Verbs::isSubcommand).forEach(word -> {
            if (destroys(word.value())) {
                found.add(EffectKind.DESTROY);
            } else if (ALWAYS_PUBLISHES.has(word.value())) {
                found.add(EffectKind.PUBLISH);
            } else if (ALWAYS_RUNS_CODE.has(word.value())) {
                found.add(EffectKind.CODE);
            }
        });
        return found;
    }

    static boolean destroys(String name) {
        List<String> parts = parts(name);
        return !parts.isEmpty()
                && (ALWAYS_DESTROYS.has(parts.getFirst())
                        || (name.contains(":") && parts.stream().anyMatch(ALWAYS_DESTROYS::has)));
    }

    static boolean publishes(String task) {
        return parts(task).stream().limit(1).anyMatch(ALWAYS_PUBLISHES::has);
    }

    /** Whether one of the project's scripts is named like a build, a test, a linter or a formatter. */
    static boolean isBuildTask(String name) {
        List<String> parts = parts(name);
        if (WHOLE_BUILDS.has(name)) {
            return true;
        }
        // What comes before a final "test" may be the name of a package, or a verb of its own.
        return TASK.matcher(name).matches()
                && !parts.isEmpty()
                && parts.stream().noneMatch(NO_BUILDS::has)
                && (BUILDS.has(parts.getFirst())
                        || (BUILDS.has(parts.getLast())
                                && parts.stream().noneMatch(part -> DESTROYS.has(part) || PUBLISHES.has(part))));
    }

    private static List<String> parts(String name) {
        return JOINT.splitAsStream(name)
                .filter(part -> !part.isEmpty())
                .map(part -> part.toLowerCase(Locale.ROOT))
                .toList();
    }
}
